import type { Credits } from '../game/money.ts';
import { type Books, type Happening, type HistoryName, netOf, owedOf, sumCredits } from './books.ts';
import { add, type GameMeters, type Meters, NO_GAME_METERS } from './meters.ts';

/** A record that does not fit the books. In play this is a bug, and in a stored log it is damage. */
export class BooksError extends Error {}

export function expect(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new BooksError(problem);
}

const HISTORY_LENGTHS: Record<HistoryName, number> = { bills: 35, tickets: 35, handpays: 35, events: 100 };

export const remember = (books: Books, name: HistoryName, happening: Happening): Books => ({
  ...books,
  history: { ...books.history, [name]: [happening, ...books.history[name].slice(0, HISTORY_LENGTHS[name] - 1)] },
});

export const meter = (books: Books, changes: Partial<Meters>): Books => ({
  ...books,
  meters: { ...books.meters, totals: add(books.meters.totals, changes) },
});

export const meterGame = (books: Books, key: string, changes: Partial<GameMeters>): Books => ({
  ...books,
  meters: {
    ...books.meters,
    games: { ...books.meters.games, [key]: add(books.meters.games[key] ?? NO_GAME_METERS, changes) },
  },
});

export function without<T>(items: Readonly<Record<string, T>>, key: string): Record<string, T> {
  const { [key]: _removed, ...rest } = items;
  return rest;
}

/** Sets the credits and handpays to what an operator confirmed. What the meters cannot explain is an adjustment. */
export function adjustTo(books: Books, confirmed: { readonly credits: Credits; readonly handpays: Credits }): Books {
  const other =
    confirmed.handpays > 0 ? [{ credits: confirmed.handpays, reason: 'cash_out' as const, gameKey: null }] : [];
  const handpays = confirmed.handpays === sumCredits(books.handpays) ? books.handpays : other;
  const next = { ...books, credits: confirmed.credits, handpays };
  const gain = next.credits + owedOf(next) - netOf(next.meters.totals);
  return meter(next, gain > 0 ? { adjustedIn: gain } : { adjustedOut: Math.abs(gain) });
}
