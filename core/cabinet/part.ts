// What a part of the cabinet gives, and the little that it may ask of the rest.
import type { LockCause, Refusal, Result } from '../contract/phrases.ts';
import type { Activity } from '../contract/view.ts';
import type { Books } from '../ledger/model/books.ts';
import type { Entry } from '../ledger/model/records.ts';
import type { Outcome } from './outcome.ts';

/** Work that nobody asked for. It may fail, and is tried again each second for as long as it is due. */
export interface Task {
  /** It is also done before the next command. */
  readonly isUrgent?: true;
  isDue(): boolean;
  run(): Promise<unknown>;
}

export interface Part {
  /** Never stored: each follows from its cause, and ends with it. */
  locks?(): LockCause[];
  /** What this part is in the middle of that the activity must wait for. */
  obstacleTo?(activity: Activity): Refusal | null;
  readonly tasks?: readonly Task[];
}

export interface Committer {
  /** As last committed. They are blank while the ledger cannot be read, and everything is locked then. */
  readonly books: Books;
  readonly isReady: boolean;
  /** `done`, with the result given, once the entries are durable. */
  commit(entries: readonly Entry[], result?: Result): Promise<Outcome>;
}

export interface Turns {
  /** Queues work for a device or a timer, and publishes what it changed. */
  run<T>(work: () => Promise<T>): Promise<T>;
  /** Builds a new view, and gives the devices their orders. */
  publish(): void;
  /** An urgent task has come due. */
  wantUpkeep(): void;
}

/** Why the activity cannot happen now; null if it can. */
export type Gate = (activity: Activity) => Refusal | null;

/** How money coming in or going out begins and ends an occupancy. */
export interface Seat {
  take(): void;
  leave(): void;
}

/** A list of the items if the condition holds, and else an empty one. */
export const when = <T>(condition: unknown, ...items: T[]): T[] => (condition ? items : []);
