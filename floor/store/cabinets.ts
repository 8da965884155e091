// The stored form of what the floor has seen of each cabinet.
import { readRecord } from '../../core/ledger/formats/record.ts';
import { storeBooks } from '../../core/ledger/formats/v2/codec.ts';
import type { Books } from '../../core/ledger/model/books.ts';
import { NO_HISTORY } from '../../core/uplink/public.ts';
import { type StepListener, Witness, type WitnessState } from '../ingest/witness.ts';
import type { Database, Statement } from './database.ts';
import { type Figure, FIGURES } from './schema.ts';

const BOOKS_FORMAT = 2;
const STANDING = ['identity', 'epoch', 'setup', 'period', 'menu', 'numberedTables', 'rules', 'openTickets'] as const;
/** A statement's rows. PGlite holds up the service while it runs one, and keeps the memory that the largest took. */
const ROWS = 200;

/** The books of each cabinet's last commit. */
const saved = new WeakMap<Witness, Books | null>();

export async function loadWitnesses(db: Database, onStep: StepListener): Promise<Map<string, Witness>> {
  type Row = { cabinet: string; state: string; books: string | null; standing: string };
  const witnesses = new Map<string, Witness>();
  for (let last = ''; ;) {
    const rows = await db.query<Row>('select * from cabinets where cabinet > $1 order by cabinet limit $2', [
      last,
      ROWS,
    ]);
    for (const { cabinet, state, books, standing } of rows) {
      const stored = books && { ...(JSON.parse(books) as object), ...(JSON.parse(standing) as object) };
      const record =
        stored && readRecord({ n: 0, transaction: 0, time: '', type: 'checkpoint', books: stored }, BOOKS_FORMAT);
      const loaded = record ? (record as { books: Books }).books : null;
      witnesses.set(cabinet, new Witness(cabinet, onStep, loaded, JSON.parse(state) as WitnessState));
      saved.set(witnesses.get(cabinet)!, loaded);
    }
    if (rows.length < ROWS) return witnesses;
    last = rows.at(-1)!.cabinet;
  }
}

/** `standing` is null if it is as it was saved. Lists that are only for show are in the table of entries. */
function booksRow(witness: Witness): [books: string | null, standing: string | null] {
  if (!witness.books) return [null, null];
  const [{ cashless }, before] = [witness.books, saved.get(witness)];
  const books = { ...witness.books, history: NO_HISTORY, receipts: [], cashless: { ...cashless, history: [] } };
  saved.set(witness, (witness.books = books));
  const isSame = STANDING.every((key) => before?.[key] === books[key]);
  const stored: Record<string, unknown> = storeBooks(isSame ? { ...books, openTickets: {}, setup: {} } : books);
  const standing = isSame ? null : JSON.stringify(Object.fromEntries(STANDING.map((key) => [key, stored[key]])));
  for (const key of STANDING) stored[key] = undefined;
  return [JSON.stringify(stored), standing];
}

/** Rows go as one array to a column. */
function inserts(table: string, columns: readonly string[], rows: readonly unknown[][], rest = ''): Statement[] {
  const names = columns.map((column) => column.split(' ')[0]).join();
  const arrays = columns.map((column, index) => `$${index + 1}::${column.split(' ')[1] ?? 'text'}[]`).join();
  const sql = `insert into ${table} as old (${names}) select * from unnest(${arrays}) ${rest}`;
  return Array.from({ length: Math.ceil(rows.length / ROWS) }, (_, part) => {
    const some = rows.slice(part * ROWS, (part + 1) * ROWS);
    return [sql, columns.map((_, column) => some.map((row) => row[column]))];
  });
}

function additions(table: keyof typeof FIGURES, keys: readonly string[], rows: readonly unknown[][]): Statement[] {
  const figures = FIGURES[table];
  const sums = figures.map(({ column }) => `${column} = old.${column} + excluded.${column}`).join();
  const columns = [...keys, ...figures.map(({ column, type }) => `${column} ${type}`)];
  return inserts(table, columns, rows, `on conflict (${keys.join()}) do update set ${sums}`);
}

const cellsOf = (figures: readonly Figure[], sums: Readonly<Partial<Record<string, number>>>): number[] =>
  figures.map(({ key }) => sums[key] ?? 0);

/** Takes all that the witnesses have unsaved. If the statements then fail, they must be loaded again. */
export function statementsFor(witnesses: Iterable<Witness>): Statement[] {
  const [cabinets, days, games, entries, tickets]: unknown[][][] = [[], [], [], [], []];
  for (const witness of witnesses) {
    const { cabinet, state, unsaved } = witness;
    if (!unsaved) continue;
    witness.unsaved = null;
    for (const [day, tally] of unsaved.days()) {
      if (tally.days.size > 0) days!.push([day, cabinet, ...cellsOf(FIGURES.days, tally.total)]);
      for (const [game, play] of tally.games) {
        // A cabinet's own row lacks a round whose record it has lost, though the floor saw it.
        if (play.rounds >= 0 && play.coinIn >= 0)
          games!.push([day, cabinet, game, ...cellsOf(FIGURES.game_days, play)]);
      }
    }
    for (const { kind, day, body } of unsaved.entries) entries!.push([cabinet, kind, day, JSON.stringify(body)]);
    for (const { sequence, issued, credits, day, expires, expiry_day, closed } of unsaved.tickets.values())
      tickets!.push([cabinet, sequence, issued, credits, day, expires, expiry_day, closed]);
    cabinets!.push([cabinet, JSON.stringify(state), ...booksRow(witness)]);
  }
  return [
    ...inserts(
      'cabinets',
      ['cabinet', 'state', 'books', 'standing'],
      cabinets!,
      `on conflict (cabinet) do update
        set state = excluded.state, books = excluded.books, standing = coalesce(excluded.standing, old.standing)`,
    ),
    ...additions('days', ['day', 'cabinet'], days!),
    ...additions('game_days', ['day', 'cabinet', 'game'], games!),
    ...inserts('entries', ['cabinet', 'kind', 'day', 'body'], entries!),
    ...inserts(
      'tickets',
      ['cabinet', 'sequence bigint', 'issued', 'credits bigint', 'day', 'expires', 'expiry_day', 'closed'],
      tickets!,
      'on conflict (cabinet, sequence, issued) do update set closed = excluded.closed',
    ),
  ];
}
