import type { Reply } from '../contract/command.ts';
import type { NoticeBody } from '../contract/slot-host.ts';
import type { View } from '../contract/view.ts';
import type { Tier } from '../game/names.ts';
import { type Books, newBooks } from '../ledger/books.ts';
import { HoldStore } from '../ledger/holds.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Entry } from '../ledger/records.ts';
import { Live } from './live.ts';
import { noticeEntry } from './notices.ts';
import { Queue } from './queue.ts';
import type { Setup } from './setup.ts';
import { Store } from './store.ts';

export const DONE: Reply = { ok: true };
export const done = (message: string): Reply => ({ ok: true, message });
export const refuse = (error: string): Reply => ({ ok: false, error });
export const NOT_SAVED = refuse('That could not be saved, so nothing has changed. Try again.');
export const CLOSING = refuse('The cabinet is shutting down.');

const MAX_UNLOGGED = 200;

export interface Hooks {
  /** Builds a new view, and gives the devices their orders. */
  publish(): void;
  /** Has the outstanding chores done soon. */
  wantChores(): void;
  /** An invariant is broken, and the program must stop. */
  onBug(error: unknown): void;
}

/** What the parts of the cabinet share. */
export class Context {
  readonly live: Live;
  readonly store: Store;
  readonly ledger: Ledger;
  readonly queue: Queue;
  readonly holds: HoldStore;
  private readonly blankBooks: Books;

  constructor(
    readonly setup: Setup,
    readonly hooks: Hooks,
  ) {
    this.live = new Live(setup);
    this.queue = new Queue((error) => hooks.onBug(error));
    this.store = new Store(setup, () => {
      hooks.publish();
      this.queue.stall();
    });
    this.ledger = this.store.ledger;
    this.holds = new HoldStore(setup.disk, this.ledger.files);
    this.blankBooks = newBooks(setup.identity, new Date(setup.clock.wallMs()).toISOString());
  }

  /** The last committed books. They are blank while the ledger cannot be read, and everything is locked then. */
  get books(): Books {
    return this.ledger.books ?? this.blankBooks;
  }

  get tier(): Tier {
    return this.books.tier ?? this.live.settings.authoredTier;
  }

  get isFloor(): boolean {
    return this.setup.identity.mode === 'floor';
  }

  /** Commits the entries, and answers with `success` if they stand. */
  async transact(entries: readonly Entry[], success: Reply = DONE): Promise<Reply> {
    return (await this.store.commit(entries)) ? success : NOT_SAVED;
  }

  /** Queues work for a device or a timer, and publishes its result. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.queue.run(async () => {
      const result = await work();
      this.hooks.publish();
      return result;
    });
  }

  say(kind: NonNullable<View['message']>['kind'], text: string): void {
    this.live.message = { id: ++this.live.lastId, kind, text };
  }

  /** Logs something that moves no money, without making its cause wait for the disk. */
  logSoon(entry: Entry): void {
    if (this.live.unlogged.length < MAX_UNLOGGED) this.live.unlogged.push(entry);
    this.hooks.wantChores();
  }

  logEvent(what: string, detail = ''): void {
    this.logSoon({ type: 'event', what, detail });
  }

  tellSlotHost(body: NoticeBody): void {
    if (this.setup.devices.slotHost) this.logSoon(noticeEntry(body));
  }
}
