import { joinBytes, NO_BYTES } from './bytes.ts';

/** Frames that open with a fixed byte, followed by their whole length. */
export interface Framing {
  readonly start: number;
  readonly leastLength: number;
  isWhole(frame: Uint8Array): boolean;
}

/** Finds frames in a stream with noise in it. It keeps less than one frame, so under 255 bytes. */
export class FrameReader {
  readonly #framing: Framing;
  #kept = NO_BYTES;

  constructor(framing: Framing) {
    this.#framing = framing;
  }

  get keptBytes(): number {
    return this.#kept.length;
  }

  read(chunk: Uint8Array): Uint8Array[] {
    const { start, leastLength } = this.#framing;
    const bytes = joinBytes(this.#kept, chunk);
    const frames: Uint8Array[] = [];
    let unfinishedAt = bytes.length;
    for (let at = 0; at < bytes.length; at++) {
      if (bytes[at] !== start) continue;
      const length = bytes[at + 1] ?? Infinity;
      if (length < leastLength) continue;
      if (at + length > bytes.length) {
        // This may be noise that claims a great length, so the search goes on behind it.
        unfinishedAt = Math.min(unfinishedAt, at);
        continue;
      }
      const frame = length === bytes.length ? bytes : bytes.slice(at, at + length);
      if (!this.#framing.isWhole(frame)) continue;
      frames.push(frame);
      at += length - 1;
      unfinishedAt = bytes.length;
    }
    this.#kept = unfinishedAt === bytes.length ? NO_BYTES : bytes.slice(unfinishedAt);
    return frames;
  }

  clear(): void {
    this.#kept = NO_BYTES;
  }
}
