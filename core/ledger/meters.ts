import type { Credits } from '../game/money.ts';
import type { GameId, Tier } from '../game/names.ts';

/** Lifetime totals. None ever falls. docs/money.md defines each. */
export const NO_METERS = {
  billIn: 0,
  ticketIn: 0,
  bonusIn: 0,
  wins: 0,
  refunds: 0,
  wagers: 0,
  ticketOut: 0,
  handpaid: 0,
  jackpots: 0,
  cancelledCredits: 0,
  adjustedIn: 0,
  adjustedOut: 0,
  ticketsRedeemedByStaff: 0,
  ticketInCount: 0,
  ticketOutCount: 0,
  gamesPlayed: 0,
  gamesWon: 0,
  gamesLost: 0,
  gamesRefunded: 0,
  powerUps: 0,
};
export type Meters = Readonly<typeof NO_METERS>;

export const NO_GAME_METERS = {
  wagers: 0,
  wins: 0,
  refunds: 0,
  jackpots: 0,
  gamesPlayed: 0,
  gamesWon: 0,
  /** Of the finished rounds whose exact odds were known: their wagers, and the mean and variance of their wins. */
  ratedWagers: 0,
  expectedWins: 0,
  winVariance: 0,
};
export type GameMeters = Readonly<typeof NO_GAME_METERS>;

export type Counts = Readonly<Record<string, number>>;

export interface MeterSet {
  readonly totals: Meters;
  /** By the bill's value in credits. */
  readonly bills: Counts;
  readonly doorOpenings: Counts;
  /** By `gameKey`. */
  readonly games: Readonly<Record<string, GameMeters>>;
}

export const EMPTY_METER_SET: MeterSet = { totals: NO_METERS, bills: {}, doorOpenings: {}, games: {} };

export const gameKey = (of: { game: GameId; payout: Tier; denomination: Credits }): string =>
  `${of.game}/${of.payout}/${of.denomination}`;

export function parseGameKey(key: string): { game: GameId; payout: Tier; denomination: Credits } {
  const [game, payout, denomination] = key.split('/');
  return { game: game as GameId, payout: payout as Tier, denomination: Number(denomination) };
}

/** `counts`, with each of `changes` added `sign` times. */
export function add<T extends Counts>(counts: T, changes: Partial<T>, sign: 1 | -1 = 1): T {
  const sum: Record<string, number> = { ...counts };
  for (const name in changes) sum[name] = (sum[name] ?? 0) + sign * changes[name]!;
  return sum as T;
}

/** What the meters have gained since the `start` of a period. */
export const metersSince = (now: MeterSet, start: MeterSet): MeterSet => ({
  totals: add(now.totals, start.totals, -1),
  bills: add(now.bills, start.bills, -1),
  doorOpenings: add(now.doorOpenings, start.doorOpenings, -1),
  games: Object.fromEntries(
    Object.entries(now.games).map(([key, meters]) => [key, add(meters, start.games[key] ?? {}, -1)]),
  ),
});

export const sumGames = (games: readonly GameMeters[]): GameMeters =>
  games.reduce((sum, meters) => add(sum, meters), NO_GAME_METERS);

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
