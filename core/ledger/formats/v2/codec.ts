// Between format 2 and the types in use. Where the two have one shape a record passes through, as the compiler checks.
import { NO_CREDITS } from '../../../money/units.ts';
import type { Books } from '../../model/books.ts';
import { NO_CASHLESS } from '../../model/cashless.ts';
import { type GameMeters, type Meters, type MeterSet, NO_GAME_METERS, NO_METERS } from '../../model/meters.ts';
import { NO_NUMBERING } from '../../model/numbering.ts';
import type { LogRecord } from '../../model/records.ts';
import { EMPTY_SHELF } from '../../model/tickets.ts';
import type { Time } from '../../model/time.ts';
import {
  packActions,
  packLines,
  packOnes,
  packStake,
  unpackActions,
  unpackLines,
  unpackOnes,
  unpackStake,
} from './rounds.ts';
import type { BooksV2, MeterSetV2, RecordV2 } from './schema.ts';

export const loadMeters = (stored: Readonly<Record<string, number>>): Meters => ({ ...NO_METERS, ...stored });

const storeMeterSet = ({ totals, bills, doorOpenings, kinds, games }: MeterSet): MeterSetV2 => ({
  totals,
  bills: Object.entries(bills),
  doorOpenings: Object.entries(doorOpenings),
  kinds: Object.entries(kinds),
  games: Object.entries(games),
});

const loadMeterSet = ({ totals, bills, doorOpenings, kinds = [], games }: MeterSetV2): MeterSet => ({
  totals: loadMeters(totals),
  bills: Object.fromEntries(bills),
  doorOpenings: Object.fromEntries(doorOpenings),
  kinds: Object.fromEntries(kinds),
  games: Object.fromEntries(games.map(([key, row]): [string, GameMeters] => [key, { ...NO_GAME_METERS, ...row }])),
});

export const storeJackpots = ({ jackpots, claim }: Books): { [Key in 'jackpots' | 'claim']: BooksV2[Key] } => ({
  jackpots: jackpots[0] && jackpots,
  claim: claim ?? undefined,
});

export const storeBooks = (books: Books): BooksV2 => ({
  ...books,
  ...storeJackpots(books),
  lastProgressiveWin: books.lastProgressiveWin || undefined,
  setup: Object.entries(books.setup),
  meters: storeMeterSet(books.meters),
  period: { ...books.period, start: storeMeterSet(books.period.start) },
  stake: books.stake && packStake(books.stake),
  banks: Object.entries(books.banks),
  openTickets: Object.values(books.openTickets),
  slotMemory: Object.entries(books.slotMemory),
});

/** Books of format 1 have no trusted time. The latest that they mention is the best that is known. */
const latestTime = ({ history, period }: BooksV2, time: Time): Time =>
  [time, period.since, ...history.events.map((event) => event.time)].sort().at(-1)!;

const loadBooks = (stored: BooksV2, time: Time): Books => ({
  created: stored.epoch.number === 1 ? stored.epoch.time : null,
  restore: null,
  lastBet: null,
  session: null,
  menu: null,
  numberedTables: [],
  lastNote: null,
  heldBonuses: [],
  cashless: NO_CASHLESS,
  numbering: NO_NUMBERING,
  shelf: EMPTY_SHELF,
  voidedNumbers: [],
  receipts: [],
  ...stored,
  jackpots: stored.jackpots ?? [],
  claim: stored.claim ?? null,
  lastProgressiveWin: stored.lastProgressiveWin ?? NO_CREDITS,
  trustedTime: stored.trustedTime ?? latestTime(stored, time),
  setup: Object.fromEntries(stored.setup ?? []),
  meters: loadMeterSet(stored.meters),
  period: {
    unpaidWins: NO_CREDITS,
    beforeRestore: NO_CREDITS,
    ...stored.period,
    start: loadMeterSet(stored.period.start),
  },
  stake: stored.stake && unpackStake(stored.stake),
  banks: Object.fromEntries(stored.banks),
  openTickets: Object.fromEntries(stored.openTickets.map((ticket) => [ticket.number, ticket])),
  slotMemory: Object.fromEntries(stored.slotMemory),
});

export function storeRecord(record: LogRecord): RecordV2 {
  switch (record.type) {
    case 'checkpoint':
    case 'epoch':
      return { ...record, books: storeBooks(record.books) };
    case 'restored':
      return { ...record, books: record.books && storeBooks(record.books) };
    case 'stake':
    case 'progressive_hit':
      return { ...record, stake: packStake(record.stake) };
    case 'refund':
      return { ...record, stake: packStake(record.stake), actions: packActions(record.actions) };
    case 'round':
      return {
        ...record,
        stake: packStake(record.stake),
        actions: packActions(record.actions),
        lines: packLines(record.lines),
        awards: packOnes(record.awards),
      };
    default:
      return record;
  }
}

export function loadRecord(stored: RecordV2): LogRecord {
  switch (stored.type) {
    case 'checkpoint':
    case 'epoch':
      return { ...stored, books: loadBooks(stored.books, stored.time) };
    case 'restored':
      return { ...stored, books: stored.books && loadBooks(stored.books, stored.time) };
    case 'stake':
    case 'progressive_hit':
      return { ...stored, stake: unpackStake(stored.stake) };
    case 'refund':
      return { ...stored, stake: unpackStake(stored.stake), actions: unpackActions(stored.actions) };
    case 'round': {
      const stake = unpackStake(stored.stake);
      return Object.assign({}, stored, {
        stake,
        actions: unpackActions(stored.actions),
        lines: unpackLines(stored.lines, stake.multipliers),
        awards: unpackOnes(stored.awards, stake.hands),
      });
    }
    default:
      return stored;
  }
}
