import { withOffset } from '../core/contract/local-time.ts';
import { walkLog } from '../core/ledger/reading/audit.ts';
import { creditsOf, fundsOf } from '../core/ledger/model/books.ts';
import { publicMeters } from '../core/ledger/reading/figures.ts';
import { metersSince, type MeterSet, parseGameKey } from '../core/ledger/model/meters.ts';
import type { FinishedRound } from '../core/ledger/reading/recall.ts';
import { heldAfter } from '../core/ledger/model/records.ts';
import { DEFAULT_CURRENCY } from '../core/money/currency.ts';
import { booksOf, type Stored } from './stored.ts';

const ROUND_COLUMNS = [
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
  ...[
    'win',
    'handpay',
    'creditsBefore',
    'creditsAfter',
    'cards',
    'held',
    'multipliers',
    'lines',
    'rulesHash',
    'payTable',
  ],
];
const METER_COLUMNS = ['cabinet', 'game', 'payout', 'denomination', 'meter', 'lifetime', 'period'];

/** The meters keep their seven columns for as long as a game and tier name one pay table. */
async function meterColumnsOf(cabinets: readonly Stored[]): Promise<string[]> {
  for (const stored of cabinets) {
    const rows = Object.keys((await booksOf(stored)).books.meters.games).map(parseGameKey);
    const tables = new Map(rows.map(({ game, payout, payTable }) => [`${game}/${payout}`, payTable]));
    const isAmbiguous = rows.some(({ game, payout, payTable }) => tables.get(`${game}/${payout}`) !== payTable);
    if (isAmbiguous || rows.some(({ payout }) => payout === 'custom'))
      return [...METER_COLUMNS, 'schedule', 'payTable'];
  }
  return METER_COLUMNS;
}

export async function columnsOf(what: 'rounds' | 'meters', cabinets: readonly Stored[]): Promise<string[]> {
  const columns = what === 'rounds' ? ROUND_COLUMNS : await meterColumnsOf(cabinets);
  const further = {
    assetNumber: cabinets.some(({ assetNumber }) => assetNumber),
    currency: cabinets.some(({ words }) => words.locale.currency !== DEFAULT_CURRENCY),
    localTime: what === 'rounds' && cabinets.some(({ words }) => words.locale.timeZone),
  };
  return [...columns, ...Object.entries(further).flatMap(([name, isWanted]) => (isWanted ? [name] : []))];
}

function roundRow({ id: cabinet, assetNumber, words }: Stored, record: FinishedRound, isFlat: boolean): object {
  const { boost: _boost, onInterruption: _onInterruption, balanceBefore: _balanceBefore, ...stake } = record.stake;
  const drawn = record.type === 'round' ? record : null;
  const [held, lines] = [heldAfter(record.actions), drawn?.lines ?? []];
  const { currency, timeZone } = words.locale;
  const row = {
    cabinet,
    assetNumber,
    currency,
    record: record.n,
    time: record.time,
    ...(timeZone && { localTime: withOffset(record.time, timeZone) }),
    outcome: drawn ? 'drawn' : 'refunded',
    ...stake,
    win: drawn?.win ?? 0,
    handpay: drawn?.handpay ?? false,
    creditsAfter: record.creditsAfter,
    held,
  };
  if (!isFlat) return { ...row, staked: fundsOf(record.stake), actions: record.actions, lines };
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
      if (record.type === 'round' || record.type === 'refund') yield roundRow(stored, record, isFlat);
    }
  }
}

/** One row for each meter of the machine, and of each game, tier and denomination. */
export async function* meterRows(stored: Stored): AsyncGenerator<object> {
  const { books } = await booksOf(stored);
  const [lifetime, period] = [books.meters, metersSince(books.meters, books.period.start)];
  const machine = (set: MeterSet): Record<string, number> => {
    const { bills, doorOpenings, kinds, ...totals } = publicMeters(books, set);
    const named = (prefix: string, counts: object): object =>
      Object.fromEntries(Object.entries(counts).map(([key, count]) => [`${prefix}.${key}`, count]));
    return {
      credits: creditsOf(books),
      ...totals,
      ...named('bills', bills),
      ...named('doorOpenings', doorOpenings),
      ...kinds,
    };
  };
  function* rows(of: object, read: (set: MeterSet) => Readonly<Record<string, number>>): Generator<object> {
    for (const [meter, value] of Object.entries(read(lifetime))) {
      yield {
        cabinet: stored.id,
        assetNumber: stored.assetNumber,
        currency: stored.words.locale.currency,
        ...of,
        meter,
        lifetime: value,
        period: read(period)[meter],
      };
    }
  }
  yield* rows({}, machine);
  for (const key of Object.keys(lifetime.games)) yield* rows(parseGameKey(key), ({ games }) => games[key]!);
}
