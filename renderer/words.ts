import { formatDollars, plural } from '../core/contract/format.ts';
import type { Category, Credits, Line, TableView } from '../core/contract/view.ts';
import type { Result } from './table/hand.ts';

/** In capitals, but for the plural of a rank: `FOUR 5s TO Ks`. */
export const capitals = (name: string): string => name.toUpperCase().replace(/(?<=\b[\dK])S\b/g, 's');

export const categoryName = ({ rows }: TableView, category: Category): string =>
  rows.find((row) => row.category === category)!.name;

export const denominationText = (credits: Credits): string =>
  credits < 100 ? `${credits}¢` : formatDollars(credits).replace(/\.00$/, '');

/** A part of a coin is shown, and never rounded up. */
export const coinsText = (credits: Credits, denomination: Credits): string =>
  (Math.floor((credits * 100) / denomination) / 100).toLocaleString('en-US');

/** How a bet is made up, in coins. */
export const betText = (coins: number, fee: number, hands: number): string =>
  (fee > 0 ? `(${plural(coins, 'coin')} + ${fee} fee)` : plural(coins, 'coin')) +
  (hands > 1 ? ` × ${hands} hands` : '');

export const handsText = (hands: number): string => (hands === 1 ? 'SINGLE HAND' : `${hands} PLAY`);

export const resultOf = (
  table: TableView,
  { category, win }: Line,
  amount: (credits: Credits) => string,
): Result | null => category && { category, words: `${capitals(categoryName(table, category))}   ${amount(win)}` };
