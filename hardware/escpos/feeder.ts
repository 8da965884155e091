import type { Clock } from '../../core/contract/clock.ts';
import { joinBytes, NO_BYTES } from '../link/bytes.ts';
import { Timer } from '../link/timer.ts';
import { sendingMs, XOFF, XON } from './codec.ts';
import { wholeCommands } from './commands.ts';

const PIECE_BYTES = 32;

/**
 * XON/XOFF for print data alone. The system's own would also hold back the status questions, just when the printer
 * has gone offline. Data goes out at the line's speed, in pieces that end between commands, so a question fits in.
 */
export class Feeder {
  readonly #timer: Timer;
  readonly #baud: number;
  readonly #write: (bytes: Uint8Array) => void;
  #unsent = NO_BYTES;
  #isHeld = false;

  constructor(clock: Clock, baud: number, write: (bytes: Uint8Array) => void) {
    this.#timer = new Timer(clock);
    this.#baud = baud;
    this.#write = write;
  }

  send(bytes: Uint8Array): void {
    this.#unsent = joinBytes(this.#unsent, bytes);
    this.#feed();
  }

  /** Takes all that the printer sends. */
  hear(bytes: Uint8Array): void {
    const last = bytes.findLast((byte) => byte === XON || byte === XOFF);
    if (last === XOFF) this.#isHeld = true;
    else if (last === XON) this.release();
  }

  /** For a printer that is found well and idle, in case its XON was lost. */
  release(): void {
    this.#isHeld = false;
    this.#feed();
  }

  discard(): void {
    this.#unsent = NO_BYTES;
    this.#timer.clear();
  }

  readonly #feed = (): void => {
    if (this.#isHeld || this.#timer.isSet || this.#unsent.length === 0) return;
    const piece = this.#unsent.subarray(0, wholeCommands(this.#unsent, PIECE_BYTES));
    this.#unsent = this.#unsent.subarray(piece.length);
    this.#timer.set(sendingMs(piece.length, this.#baud), this.#feed);
    this.#write(piece);
  };
}
