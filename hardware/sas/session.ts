import { sameBytes, withCrc } from '../link/bytes.ts';
import { BROADCAST, Poll, POLL_BIT } from './codec.ts';
import type { HostPoll } from './poll-reader.ts';
import type { Reply } from './reply.ts';

const DOWN_AFTER_SILENCE_MS = 5000;
const DOWN_AFTER_NO_ACK_MS = 30_000;
const GIVES_UP_AT_POLL = 3;

/** A second one straight after the first is a repeat whatever its data. Others with new data are new questions. */
const MOVES_MONEY: readonly (number | null)[] = [Poll.bonus, Poll.validation];

interface Stored {
  readonly poll: HostPoll;
  readonly bytes: Uint8Array | null;
  readonly delivered: (() => void) | undefined;
  times: number;
}

/** The link's rules: synchronising, implied ACK and NACK, and when the link counts as down. */
export class Session {
  readonly #address: number;
  readonly #answer: (poll: HostPoll) => Reply;
  #state: 'unsynchronised' | 'synchronised' | 'up' = 'unsynchronised';
  #stored: Stored | null = null;
  #heardAtMs: number;
  #acknowledgedAtMs = 0;

  constructor(address: number, nowMs: number, answer: (poll: HostPoll) => Reply) {
    this.#address = address;
    this.#heardAtMs = nowMs;
    this.#answer = answer;
  }

  get isUp(): boolean {
    return this.#state === 'up';
  }

  /** The bytes to send back, if any. */
  hear(poll: HostPoll, nowMs: number): Uint8Array | null {
    this.#heardAtMs = nowMs;
    if (poll.address !== this.#address) {
      if (poll.isDamaged) return null;
      if (this.#state === 'unsynchronised') this.#state = 'synchronised';
      this.#acknowledge(nowMs);
      if (poll.address === BROADCAST && poll.command !== null) this.#answer(poll);
      return null;
    }
    if (this.#state === 'unsynchronised') return null;
    if (poll.isDamaged) return Uint8Array.of(this.#address | POLL_BIT);
    if (this.#state !== 'up') this.#acknowledgedAtMs = nowMs;
    this.#state = 'up';

    const stored = this.#stored;
    if (stored?.poll.command !== poll.command) {
      this.#acknowledge(nowMs);
    } else if (sameBytes(stored.poll.frame, poll.frame) || MOVES_MONEY.includes(poll.command)) {
      if (++stored.times < GIVES_UP_AT_POLL) return stored.bytes;
      // The host has given up, so what the reply told of stays unread. A reply that marks nothing is made anew.
      this.#stored = null;
      if (stored.delivered) return null;
    }
    const reply = this.#answer(poll);
    const bytes = this.#encode(reply, poll.command);
    this.#stored = reply.kind === 'busy' ? null : { poll, bytes, delivered: reply.delivered, times: 1 };
    return bytes;
  }

  /** Takes the link down if that is due. True if the host is silent, so that the machine should chirp. */
  watch(nowMs: number): boolean {
    const isSilent = nowMs - this.#heardAtMs >= DOWN_AFTER_SILENCE_MS;
    if (isSilent || (this.isUp && nowMs - this.#acknowledgedAtMs >= DOWN_AFTER_NO_ACK_MS)) this.drop();
    return isSilent;
  }

  drop(): void {
    this.#state = 'unsynchronised';
    this.#stored = null;
  }

  #acknowledge(nowMs: number): void {
    const stored = this.#stored;
    if (!stored) return;
    this.#stored = null;
    this.#acknowledgedAtMs = nowMs;
    stored.delivered?.();
  }

  #encode(reply: Reply, command: number | null): Uint8Array | null {
    switch (reply.kind) {
      case 'data':
        return withCrc([this.#address, command ?? 0, ...reply.data]);
      case 'exception':
        return Uint8Array.of(reply.code);
      case 'ack':
        return Uint8Array.of(this.#address);
      case 'nack':
        return Uint8Array.of(this.#address | POLL_BIT);
      case 'busy':
        return Uint8Array.of(this.#address, 0x00);
      case 'silence':
        return null;
    }
  }
}
