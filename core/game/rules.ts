import { hash } from 'node:crypto';
import { asCoins, type Coins, times } from '../money/units.ts';
import type { Category } from './categories.ts';
import type { CabinetKind, GameId, Payout } from './names.ts';

export const MAX_COINS = asCoins(5);

export type Feature =
  /** A winning line banks `awards[category]` as its multiplier for the next round. */
  | { readonly kind: 'ultimate_x'; readonly feeCoins: Coins; readonly awards: readonly number[] }
  /** One round in `oneIn`, all lines get one of `multipliers`, drawn in proportion to `weights`. */
  | {
      readonly kind: 'super_times_pay';
      readonly feeCoins: Coins;
      readonly oneIn: number;
      readonly multipliers: readonly number[];
      readonly weights: readonly number[];
    }
  /** One round in `oneIn`, all lines get the sum of two dice. */
  | { readonly kind: 'hot_roll'; readonly feeCoins: Coins; readonly oneIn: number };

export const FEATURE_NAMES: Record<Feature['kind'], string> = {
  ultimate_x: 'Ultimate X',
  super_times_pay: 'Super Times Pay',
  hot_roll: 'Hot Roll',
};

export interface PayTable {
  readonly game: GameId;
  /** Best first. `pays`, and Ultimate X `awards`, follow this order. */
  readonly categories: readonly Category[];
  /** Per coin, at five coins. */
  readonly pays: readonly number[];
  /** What a natural royal pays per coin below five coins. */
  readonly shortCoinRoyal: number;
}

/** Everything that decides the pay of one edition. It is plain data, and is logged in full before it is used. */
export interface Rules extends PayTable {
  readonly cabinet: CabinetKind;
  readonly payout: Payout;
  readonly hands: number;
  readonly schedule: string;
  readonly feature: Feature | null;
}

/** The coins that one line wins in the category at `index`, before any multiplier. */
export function payCoins(table: PayTable, index: number, coins: Coins): Coins {
  const isShortRoyal = table.categories[index] === 'royal_flush' && coins < MAX_COINS;
  return times(coins, isShortRoyal ? table.shortCoinRoyal : table.pays[index]!);
}

/** The largest multiplier that one line can carry. */
export function topMultiplier({ feature }: Rules): number {
  switch (feature?.kind) {
    case undefined:
      return 1;
    case 'ultimate_x':
      return Math.max(...feature.awards);
    case 'super_times_pay':
      return Math.max(...feature.multipliers);
    case 'hot_roll':
      return 12;
  }
}

const sortKeys = (_key: string, value: unknown): unknown =>
  value === null || typeof value !== 'object' || Array.isArray(value)
    ? value
    : Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));

/** SHA-256 of the rules as JSON, with sorted keys and no white space. */
export const hashRules = (rules: Rules): string => hash('sha256', JSON.stringify(rules, sortKeys));

/** A short hash of any figures. */
export const fingerprintOf = (figures: unknown): string => hash('sha256', JSON.stringify(figures)).slice(0, 16);

/** The same for two tables that pay the same, whatever their names. */
export const paysKey = ({ game, categories, pays, shortCoinRoyal }: PayTable): string =>
  fingerprintOf([game, categories, pays, shortCoinRoyal]);

const payTableIds = new WeakMap<Rules, string>();

/** `9/6#1a2b3c4d`: the schedule's name and a hash of what it pays, the same at every hand count. Meters go by it. */
export function payTableId(rules: Rules): string {
  if (!payTableIds.has(rules)) {
    const pays = JSON.stringify([rules.categories, rules.pays, rules.shortCoinRoyal, rules.feature?.kind ?? null]);
    payTableIds.set(rules, `${rules.schedule}#${hash('sha256', pays).slice(0, 8)}`);
  }
  return payTableIds.get(rules)!;
}
