/** Time, passed in, so that the whole cabinet can run on a virtual clock. */
export interface Clock {
  /** Milliseconds since 1970. It can jump, so it dates records and measures nothing. */
  wallMs(): number;
  /** Milliseconds that only ever rise. */
  steadyMs(): number;
  /** Calls `run` once, after the delay. The function returned cancels that. */
  after(delayMs: number, run: () => void): () => void;
}

export const sleep = (clock: Clock, delayMs: number): Promise<void> =>
  new Promise((resolve) => clock.after(delayMs, resolve));
