// What readers work out from the meters.
import { type Credits, minus, most, NO_CREDITS } from '../../money/units.ts';
import { type Books, owedOf, unpaidWinsOf } from '../model/books.ts';
import { type GameMeters, type Meters, type MeterSet, metersSince } from '../model/meters.ts';

export type PublicMeters = Meters & {
  readonly owed: Credits;
  readonly bills: MeterSet['bills'];
  readonly doorOpenings: MeterSet['doorOpenings'];
  readonly kinds: MeterSet['kinds'];
};

/** The `meters` object of every command's JSON. */
export const publicMeters = (books: Books, meters: MeterSet = books.meters): PublicMeters => ({
  ...meters.totals,
  owed: owedOf(books),
  bills: meters.bills,
  doorOpenings: meters.doorOpenings,
  kinds: meters.kinds,
});

export const periodMeters = ({ meters, period }: Books): MeterSet => metersSince(meters, period.start);

/** Wins that went to the credit meter. One that is due counts only once it is paid there, so this never falls. */
export const coinOutOf = ({ wins, jackpots }: Meters | GameMeters, unpaid: Credits): Credits =>
  minus(wins, jackpots, unpaid);

export function coinOutsOf(books: Books): { readonly lifetime: Credits; readonly period: Credits } {
  const lifetime = coinOutOf(books.meters.totals, unpaidWinsOf(books));
  // A period that began in format 1 does not know what was due at its start.
  return {
    lifetime,
    period: most(minus(lifetime, coinOutOf(books.period.start.totals, books.period.unpaidWins)), NO_CREDITS),
  };
}

export interface ReturnCheck {
  readonly actual: number;
  readonly theoretical: number;
  /** The range in which 95% of such runs of best play would end, by the normal approximation. */
  readonly low: number;
  readonly high: number;
}

/** Null until a round with known odds has been finished. `openWager` is that of a round that is still running. */
export function checkReturn(meters: GameMeters, openWager: Credits): ReturnCheck | null {
  const settledWagers = meters.wagers - meters.refunds - openWager;
  if (meters.ratedWagers <= 0 || settledWagers <= 0) return null;
  const theoretical = meters.expectedWins / meters.ratedWagers;
  const margin = (1.96 * Math.sqrt(Math.max(0, meters.winVariance))) / meters.ratedWagers;
  return {
    actual: meters.wins / settledWagers,
    theoretical,
    low: Math.max(0, theoretical - margin),
    high: theoretical + margin,
  };
}
