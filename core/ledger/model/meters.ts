import type { GameId, Payout } from '../../game/names.ts';
import { type Credits, NO_CREDITS } from '../../money/units.ts';

/** Lifetime totals, in the order in which staff see them. None ever falls. docs/money.md defines each. */
export const MONEY_METERS = [
  'wagers',
  'wins',
  'jackpots',
  'cancelledCredits',
  'handpaid',
  'refunds',
  'billIn',
  'ticketIn',
  'ticketOut',
  'ticketsRedeemedByStaff',
  'bonusIn',
  'transferIn',
  'transferOut',
  'adjustedIn',
  'adjustedOut',
] as const;
export const COUNT_METERS = [
  'gamesPlayed',
  'gamesWon',
  'gamesLost',
  'gamesRefunded',
  'ticketInCount',
  'ticketOutCount',
  'powerUps',
] as const;

/** Kept for the machine and for each game. One that has never moved is absent. */
export const PROGRESSIVE_METERS = ['progressiveIn', 'progressiveWins', 'progressiveOut', 'progressiveByHand'] as const;
export type ProgressiveMeters = Readonly<
  Partial<Record<(typeof PROGRESSIVE_METERS)[number], Credits> & Record<'progressiveHits', number>>
>;

export type Meters = Readonly<
  Record<(typeof MONEY_METERS)[number], Credits> & Record<(typeof COUNT_METERS)[number], number>
> &
  ProgressiveMeters;

export const NO_METERS = Object.fromEntries([...MONEY_METERS, ...COUNT_METERS].map((name) => [name, 0])) as Meters;

export const NO_GAME_METERS = {
  wagers: NO_CREDITS,
  wins: NO_CREDITS,
  refunds: NO_CREDITS,
  jackpots: NO_CREDITS,
  gamesPlayed: 0,
  gamesWon: 0,
  /** Of the finished rounds whose exact odds were known: their wagers, and the mean and variance of their wins. */
  ratedWagers: NO_CREDITS,
  expectedWins: 0,
  winVariance: 0,
};
export type GameMeters = Readonly<typeof NO_GAME_METERS> & ProgressiveMeters;

export type Counts = Readonly<Record<string, number>>;

export interface MeterSet {
  readonly totals: Meters;
  /** By the bill's value in credits. */
  readonly bills: Counts;
  readonly doorOpenings: Counts;
  /** By kind of credit and flow, as `kinds.ts` names them. One that has never moved is absent. */
  readonly kinds: Counts;
  /** By `gameKey`. */
  readonly games: Readonly<Record<string, GameMeters>>;
}

export const EMPTY_METER_SET: MeterSet = { totals: NO_METERS, bills: {}, doorOpenings: {}, kinds: {}, games: {} };

/** What one row of game meters counts. */
export interface GameRow {
  readonly game: GameId;
  readonly payout: Payout;
  readonly denomination: Credits;
  /** From `payTableId`. Null for rounds of format 1, which did not keep pay tables apart. */
  readonly payTable: string | null;
}

export const gameKey = ({ game, payout, denomination, payTable }: GameRow): string =>
  `${game}/${payout}/${denomination}${payTable === null ? '' : `/${payTable}`}`;

export function parseGameKey(key: string): GameRow & { readonly schedule: string | null } {
  const [game, payout, denomination, ...rest] = key.split('/');
  const payTable = rest.length > 0 ? rest.join('/') : null;
  const schedule = payTable && payTable.slice(0, payTable.lastIndexOf('#'));
  return { game, payout, denomination: Number(denomination), schedule, payTable } as ReturnType<typeof parseGameKey>;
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
  kinds: add(now.kinds, start.kinds, -1),
  games: Object.fromEntries(
    Object.entries(now.games).map(([key, meters]) => [key, add(meters, start.games[key] ?? {}, -1)]),
  ),
});

export const sumGames = (games: readonly GameMeters[]): GameMeters =>
  games.reduce<GameMeters>((sum, meters) => add(sum, meters), NO_GAME_METERS);
