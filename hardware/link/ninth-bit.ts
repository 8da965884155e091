import type { Connection, PortListener } from './port.ts';

const ESCAPE = 0xff;

/** Reads what Linux gives with space parity, INPCK and PARMRK: `FF 00 x` is x with its ninth bit set, `FF FF` is FF. */
export class MarkReader {
  #escapedBytes: 0 | 1 | 2 = 0;

  read(chunk: Uint8Array): { readonly bytes: Uint8Array; readonly marked: number[] } {
    const bytes: number[] = [];
    const marked: number[] = [];
    for (const byte of chunk) {
      if (this.#escapedBytes === 0 && byte === ESCAPE) this.#escapedBytes = 1;
      else if (this.#escapedBytes === 1 && byte === 0x00) this.#escapedBytes = 2;
      else {
        if (this.#escapedBytes === 2) marked.push(bytes.length);
        bytes.push(byte);
        this.#escapedBytes = 0;
      }
    }
    return { bytes: Uint8Array.from(bytes), marked };
  }
}

/**
 * Gives a port with space parity a ninth bit. Changing the parity takes some milliseconds, so the port stays at mark
 * from one marked write to the next, and goes back to space as soon as it hears anything.
 */
export function withNinthBit(
  connect: (listener: PortListener) => Connection,
  setParity: (isMark: boolean) => Promise<unknown>,
  listener: PortListener,
): Connection {
  const reader = new MarkReader();
  let isMark = false;
  /** The change that is under way, and the writes behind it. */
  let turn: Promise<unknown> | null = null;
  const inTurn = (work: () => unknown): void => {
    // A port that cannot be changed has gone, and says so by itself.
    const mine: Promise<unknown> = (turn ?? Promise.resolve())
      .then(work)
      .catch(() => {})
      .then(() => turn === mine && (turn = null));
    turn = mine;
  };
  const change = (toMark: boolean): void => {
    if (toMark !== isMark) inTurn(() => setParity(toMark));
    isMark = toMark;
  };
  const connection = connect({
    closed: (problem) => listener.closed(problem),
    data(chunk) {
      const { bytes, marked } = reader.read(chunk);
      const isSpace = !isMark && !turn;
      change(false);
      listener.data(bytes, isSpace ? marked : undefined);
    },
  });
  return {
    write(bytes, isMarked = false) {
      change(isMarked);
      if (turn) inTurn(() => connection.write(bytes));
      else connection.write(bytes);
    },
    async close() {
      await turn;
      await connection.close();
    },
  };
}
