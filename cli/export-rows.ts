import { walkLog } from '../core/ledger/audit.ts';
import { publicMeters } from '../core/ledger/books.ts';
import { metersSince, type MeterSet, parseGameKey } from '../core/ledger/meters.ts';
import type { FinishedRound } from '../core/ledger/recall.ts';
import { heldAfter } from '../core/ledger/records.ts';
import { booksOf, type Stored } from './stored.ts';

export const COLUMNS = {
  rounds: [
    ...[
      'cabinet',
      'round',
      'record',
      'time',
      'outcome',
      'game',
      'payout',
      'denomination',
      'hands',
      'coins',
      'fee',
      'wager',
    ],
    ...['win', 'handpay', 'creditsBefore', 'creditsAfter', 'cards', 'held', 'multipliers', 'lines', 'rulesHash'],
  ],
  meters: ['cabinet', 'game', 'payout', 'denomination', 'meter', 'lifetime', 'period'],
};

function roundRow(cabinet: string, record: FinishedRound, isFlat: boolean): object {
  const { boost: _boost, onInterruption: _onInterruption, ...stake } = record.stake;
  const drawn = record.type === 'round' ? record : null;
  const [held, lines] = [heldAfter(record.actions), drawn?.lines ?? []];
  const row = {
    cabinet,
    record: record.n,
    time: record.time,
    outcome: drawn ? 'drawn' : 'refunded',
    ...stake,
    win: drawn?.win ?? 0,
    handpay: drawn?.handpay ?? false,
    creditsAfter: record.creditsAfter,
    held,
  };
  if (!isFlat) return { ...row, actions: record.actions, lines };
  return {
    ...row,
    handpay: String(row.handpay),
    cards: stake.cards.join(' '),
    held: held.join(' '),
    multipliers: stake.multipliers.join(' '),
    lines: lines.map(({ cards, category, win }) => `${cards.join(' ')} ${category ?? 'none'} ${win}`).join('; '),
  };
}

/** One row for each finished round. With `isFlat`, lists become text, for a spreadsheet. */
export async function* roundRows(stored: Stored, isFlat: boolean): AsyncGenerator<object> {
  for await (const { records } of walkLog(stored.snapshot, (await booksOf(stored)).books)) {
    for (const { record } of records) {
      if (record.type === 'round' || record.type === 'refund') yield roundRow(stored.id, record, isFlat);
    }
  }
}

/** One row for each meter of the machine, and of each game, tier and denomination. */
export async function* meterRows(stored: Stored): AsyncGenerator<object> {
  const { books } = await booksOf(stored);
  const [lifetime, period] = [books.meters, metersSince(books.meters, books.period.start)];
  const machine = (set: MeterSet): Record<string, number> => {
    const { bills, doorOpenings, ...totals } = publicMeters(books, set);
    const named = (prefix: string, counts: object): object =>
      Object.fromEntries(Object.entries(counts).map(([key, count]) => [`${prefix}.${key}`, count]));
    return { credits: books.credits, ...totals, ...named('bills', bills), ...named('doorOpenings', doorOpenings) };
  };
  function* rows(of: object, read: (set: MeterSet) => Readonly<Record<string, number>>): Generator<object> {
    for (const [meter, value] of Object.entries(read(lifetime))) {
      yield { cabinet: stored.id, ...of, meter, lifetime: value, period: read(period)[meter] };
    }
  }
  yield* rows({}, machine);
  for (const key of Object.keys(lifetime.games)) yield* rows(parseGameKey(key), ({ games }) => games[key]!);
}
