// The floor, as a cabinet with a linked jackpot knows it.
import type { JackpotTerms } from '../game/jackpot.ts';
import type { Credits } from '../money/units.ts';

/** With no news of a pool for this long, nothing is dealt on it. */
export const POOL_SILENCE_MS = 10_000;

export interface PoolNews {
  readonly terms: JackpotTerms;
  readonly credits: Credits;
  /** How many hits it has had. */
  readonly cycle: number;
}

/** With its cabinet, this names one hit for good. */
export interface ClaimId {
  readonly epoch: number;
  readonly round: number;
  readonly time: string;
}

export interface PoolLink {
  /** The floor tells of its pools at each change, and every few seconds. */
  listen(listener: (pools: readonly PoolNews[]) => void): void;
  /** What the hit has won, which is the same however often it is asked. Rejects if there is no answer. */
  claim(id: ClaimId): Promise<Credits>;
}
