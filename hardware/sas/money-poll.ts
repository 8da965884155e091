import type { SlotAnswer, SlotBooks, SlotMemo } from '../../core/contract/slot-host.ts';
import { toHex } from '../link/bytes.ts';
import type { Parts } from './parts.ts';
import { BUSY, type Reply } from './reply.ts';

const REFUSAL_STANDS_MS = 2000;

/** The poll that was acted on. `serial` tells it from an earlier one with the same data. */
type Identity = { readonly request: string; readonly serial: number } | null;

/**
 * One kind of poll that moves money, made to act exactly once. Its identity is committed with its effect, and kept
 * until the host has the reply. Until the commit it is answered busy.
 */
export class MoneyPoll {
  readonly #parts: Parts;
  readonly #key: string;
  readonly #done: Reply;
  readonly #refused: Reply;
  #deliveredSerial = 0;
  #isUnderWay = false;
  #refusal: { readonly request: string; readonly atMs: number } | null = null;

  constructor(parts: Parts, key: string, done: Reply, refused: Reply) {
    this.#parts = parts;
    this.#key = key;
    this.#done = done;
    this.#refused = refused;
  }

  /** The reply to a poll that has been, or is being, acted on. Null if the poll is a new one. */
  recall(bytes: Uint8Array, books: SlotBooks): Reply | null {
    const request = toHex(bytes);
    const identity = this.#identityIn(books);
    if (this.#isUnderWay) return BUSY;
    if (identity?.request === request && identity.serial > this.#deliveredSerial) {
      return { ...this.#done, delivered: () => this.#forget(identity.serial) };
    }
    const isRefused =
      this.#refusal?.request === request && this.#parts.nowMs() - this.#refusal.atMs < REFUSAL_STANDS_MS;
    return isRefused ? this.#refused : null;
  }

  begin(bytes: Uint8Array, books: SlotBooks, act: (memo: SlotMemo) => Promise<SlotAnswer>): Reply {
    const request = toHex(bytes);
    const serial = Math.max(this.#deliveredSerial, this.#identityIn(books)?.serial ?? 0) + 1;
    this.#isUnderWay = true;
    this.#parts.memory.inTurn(async () => {
      const answer = await act({ set: { [this.#key]: { request, serial } } });
      this.#isUnderWay = false;
      this.#refusal = answer === 'refused' ? { request, atMs: this.#parts.nowMs() } : null;
    });
    return BUSY;
  }

  /** Read from the committed books each time: they alone know whether the money moved. */
  #identityIn(books: SlotBooks): Identity {
    return (books.memory[this.#key] ?? null) as Identity;
  }

  #forget(serial: number): void {
    const { memory, owner } = this.#parts;
    this.#deliveredSerial = serial;
    // This goes round `Memory`'s cells, whose retry after a failed save could wipe the identity of a later poll.
    memory.inTurn(() => owner.remember({ set: { [this.#key]: null } }));
  }
}
