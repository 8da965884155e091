import { crc16 } from '../link/bytes.ts';
import { BROADCAST, CRC_BYTES, Poll, POLL_BIT } from './codec.ts';

/** Above the 5 ms that a host may leave between bytes, and below the 20 ms that it waits for a reply. */
const SILENCE_MS = 15;
const HEADER_BYTES = 2;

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
}

/**
 * Finds a host's polls without the wake-up bit, which `serialport` cannot see: a poll's length follows from its
 * command, and a silence ends one that is unfinished or unknown.
 */
export class PollReader {
  #bytes: number[] = [];
  #heardAtMs = 0;
  #skips: 'nothing' | 'a_zero' | 'all' = 'nothing';

  get keptBytes(): number {
    return this.#bytes.length;
  }

  read(chunk: Uint8Array, nowMs: number): HostPoll[] {
    if (nowMs - this.#heardAtMs >= SILENCE_MS) {
      this.#bytes = [];
      this.#skips = 'nothing';
    }
    this.#heardAtMs = nowMs;
    const polls: HostPoll[] = [];
    for (const byte of chunk) {
      if (this.#skips === 'all') break;
      const isStray = this.#skips === 'a_zero' && byte === 0;
      this.#skips = 'nothing';
      if (isStray) continue;
      if (this.#bytes.push(byte) === this.#wantedLength()) polls.push(this.#take());
    }
    return polls;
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
    if (command !== null && !SHAPES.has(command)) this.#skips = 'all';
    // saspy follows this poll with a zero, which would otherwise open a broadcast.
    if (command === Poll.version && first !== BROADCAST) this.#skips = 'a_zero';
    const data = frame.subarray(HEADER_BYTES, -CRC_BYTES);
    const isDamaged = frame.length > HEADER_BYTES && crc16(frame) !== 0;
    return { address: first & ~POLL_BIT, command, data, frame, isDamaged };
  }
}
