import type { SlotBooks } from '../../core/contract/slot-host.ts';

/** Runs when the host's next poll shows that it has the reply. Only then may anything count as read. */
type Delivered = () => void;

export type Reply =
  | { readonly kind: 'data'; readonly data: readonly number[]; readonly delivered?: Delivered }
  | { readonly kind: 'exception'; readonly code: number; readonly delivered?: Delivered }
  | { readonly kind: 'ack' | 'nack' | 'busy' | 'silence'; readonly delivered?: Delivered };

export const ACK: Reply = { kind: 'ack' };
export const NACK: Reply = { kind: 'nack' };
export const BUSY: Reply = { kind: 'busy' };
export const SILENCE: Reply = { kind: 'silence' };

export const data = (bytes: readonly number[], delivered?: Delivered): Reply => ({
  kind: 'data',
  data: bytes,
  delivered,
});

/** Answers one long poll, at once. `request` is what lies between its command and its CRC. */
export type Handler = (request: Uint8Array, books: SlotBooks) => Reply;
export type Handlers = readonly (readonly [command: number, handler: Handler])[];

/** An exception that is a state: it goes before the queue, and comes again for as long as the state lasts. */
export interface Priority {
  readonly code: number;
  /** Tells one occasion from the next. */
  readonly occasion: string | number;
  readonly repeatMs: number;
  readonly delivered?: Delivered;
}

export const SLOW_REPEAT_MS = 15_000;
