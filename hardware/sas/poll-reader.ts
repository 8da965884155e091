import { crc16 } from '../link/bytes.ts';
import { BROADCAST, CRC_BYTES, Poll, POLL_BIT } from './codec.ts';

/** Above the 5 ms that a host may leave between bytes, and below the 20 ms that it waits for a reply. */
const SILENCE_MS = 15;
const HEADER_BYTES = 2;
const TRUST_AFTER_POLLS = 3;
const DISTRUST_AFTER_BYTES = 16;

/** `bare`: no data and no CRC. `counted`: a length byte leads the data. A number: that many bytes of data. */
type Shape = 'bare' | 'counted' | number;

const range = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, n) => first + n);
const shaped = (shape: Shape, ...commands: number[]): [number, Shape][] => commands.map((command) => [command, shape]);

const SHAPES = new Map<number, Shape>([
  ...shaped('bare', ...range(0x0f, 0x1c), ...range(0x1e, 0x20), ...range(0x31, 0x37), 0x46, 0x48, 0x51),
  ...shaped('bare', ...range(0x54, 0x57), 0x70, 0x7e),
  ...shaped('counted', 0x2f, 0x71, 0x7b, 0x7d),
  ...shaped(0, ...range(0x01, 0x07), 0x94),
  ...shaped(1, 0x0e, 0x4d),
  ...shaped(2, 0x52, 0x53, 0xa0),
  [0x8a, 5],
  [0x7f, 7],
  [0x58, 9],
]);

export interface HostPoll {
  readonly address: number;
  /** Null for a general poll. */
  readonly command: number | null;
  readonly data: Uint8Array;
  readonly frame: Uint8Array;
  readonly isDamaged: boolean;
  /** False for a command whose length is not known. `frame` then holds only its first two bytes. */
  readonly isKnown: boolean;
}

/**
 * Finds a host's polls. A poll's length follows from its command, and a silence ends one that is unfinished or unknown.
 * Many hosts and adapters get the wake-up bit wrong, so it starts a poll only once it has been right several times.
 */
export class PollReader {
  #bytes: number[] = [];
  #heardAtMs = 0;
  #skips: 'nothing' | 'a_zero' | 'all' = 'nothing';
  /** Whether the poll so far has the wake-up bit on its first byte alone. */
  #isWellMarked = false;
  /** Long polls in a row that were well marked. */
  #wellMarkedPolls = 0;
  /** Bytes that the wake-up bit has thrown away since the last good long poll. */
  #misfits = 0;

  get keptBytes(): number {
    return this.#bytes.length;
  }

  /** `marked` has the places of the bytes with the wake-up bit, if the port can tell. */
  read(chunk: Uint8Array, nowMs: number, marked?: readonly number[]): HostPoll[] {
    if (!marked) this.#wellMarkedPolls = 0;
    if (!this.#trustsMarks && nowMs - this.#heardAtMs >= SILENCE_MS) this.#startOver();
    this.#heardAtMs = nowMs;
    const polls: HostPoll[] = [];
    for (const [index, byte] of chunk.entries()) {
      const isMarked = marked?.includes(index) ?? false;
      if (this.#trustsMarks && isMarked) {
        this.#discard(this.#bytes.length);
        this.#startOver();
      }
      if (this.#skips === 'all') continue;
      const isStray = this.#skips === 'a_zero' && byte === 0;
      this.#skips = 'nothing';
      if (isStray) continue;
      if (this.#trustsMarks && !isMarked && this.#bytes.length === 0) {
        this.#discard(1);
        continue;
      }
      this.#isWellMarked = this.#bytes.length === 0 ? isMarked : this.#isWellMarked && !isMarked;
      if (this.#bytes.push(byte) === this.#wantedLength()) polls.push(this.#take());
    }
    return polls;
  }

  get #trustsMarks(): boolean {
    return this.#wellMarkedPolls >= TRUST_AFTER_POLLS;
  }

  #startOver(): void {
    this.#bytes = [];
    this.#skips = 'nothing';
  }

  #discard(byteCount: number): void {
    this.#misfits += byteCount;
    if (this.#misfits >= DISTRUST_AFTER_BYTES) this.#wellMarkedPolls = 0;
  }

  #wantedLength(): number {
    const [first = 0, command, count] = this.#bytes;
    if (first & POLL_BIT) return 1;
    const shape = SHAPES.get(command ?? -1) ?? 'bare';
    if (shape === 'bare') return HEADER_BYTES;
    return HEADER_BYTES + (shape === 'counted' ? 1 + (count ?? 0) : shape) + CRC_BYTES;
  }

  #take(): HostPoll {
    const frame = Uint8Array.from(this.#bytes);
    const [first = 0, command = null] = frame;
    this.#bytes = [];
    const isKnown = command === null || SHAPES.has(command);
    const isDamaged = frame.length > HEADER_BYTES && crc16(frame) !== 0;
    // What follows is the rest of this poll, and would read as polls of its own.
    if (!isKnown || isDamaged) this.#skips = 'all';
    else if (command !== null) {
      this.#wellMarkedPolls = this.#isWellMarked ? this.#wellMarkedPolls + 1 : 0;
      this.#misfits = 0;
    }
    // saspy follows this poll with a zero, which would otherwise open a broadcast.
    if (command === Poll.version && first !== BROADCAST) this.#skips = 'a_zero';
    const data = frame.subarray(HEADER_BYTES, -CRC_BYTES);
    return { address: first & ~POLL_BIT, command, data, frame, isDamaged, isKnown };
  }
}
