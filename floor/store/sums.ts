// Reads back what the floor has stored of some days.
import type { CabinetReport, TicketCount } from '../../core/ledger/reports/report.ts';
import type { Day } from '../../core/ledger/reports/span.ts';
import { NO_PLAY, NO_TAKINGS, type Play, type Takings } from '../../core/ledger/reports/takings.ts';
import { NO_CREDITS } from '../../core/money/units.ts';
import type { EntryKind } from '../ingest/unsaved.ts';
import type { Database } from './database.ts';
import { type Figure, FIGURES } from './schema.ts';

const NO_TICKETS: TicketCount = { count: 0, credits: NO_CREDITS };

export class StoredSums {
  readonly days: [Day, Takings][] = [];
  readonly games: [string, Play][] = [];
  readonly entries: Partial<Record<EntryKind, unknown[]>> = {};
  readonly tickets: { -readonly [Key in keyof NonNullable<CabinetReport['tickets']>]: TicketCount } = {
    outstanding: NO_TICKETS,
    expired: NO_TICKETS,
  };
}

export interface Selection {
  readonly from: Day;
  readonly to: Day;
  /** Null for all. */
  readonly cabinets: readonly string[] | null;
}

/** The figures come as one text, since a cell at a time takes several times as long. */
const joined = (cells: readonly string[]): string => `concat_ws(',', ${cells.join()}) as cells`;

function parsed<Sums extends object>(zeros: Sums, figures: readonly Figure[], cells: string): Sums {
  const [sums, values] = [{ ...zeros } as Record<string, number>, JSON.parse(`[${cells}]`) as number[]];
  figures.forEach(({ key }, index) => void ((key in zeros || values[index]) && (sums[key] = values[index]!)));
  return sums as Sums;
}

/** By cabinet. `now` says which tickets have expired. */
export async function sumsIn(
  db: Database,
  { from, to, cabinets }: Selection,
  now: string,
): Promise<Map<string, StoredSums>> {
  const isChosen = '($1::text[] is null or cabinet = any($1))';
  const [isWithin, span] = [`${isChosen} and day between $2 and $3`, [cabinets, from, to]];
  type Keyed = { cabinet: string; key: string; cells: string };
  type Entry = { cabinet: string; kind: EntryKind; body: string };
  const [days, games, entries, due, tickets] = (await db.transaction([
    [
      `select cabinet, day as key, ${joined(FIGURES.days.map(({ column }) => column))} from days where ${isWithin}`,
      span,
    ],
    [
      `select cabinet, game as key, ${joined(FIGURES.game_days.map(({ column }) => `sum(${column})`))}
        from game_days where ${isWithin} group by cabinet, game`,
      span,
    ],
    [
      `select cabinet, kind, body from entries where (kind in ('collection', 'handpay', 'gap') and ${isWithin})
        or (kind = 'gap' and ${isChosen} and day > $3 and body like '{"is":"starts_late"%') order by id`,
      span,
    ],
    [
      `select cabinet, kind, body from entries where id in
        (select max(id) from entries where kind = 'due' and ${isChosen} and day <= $2 group by cabinet) and kind = 'due'`,
      [cabinets, to],
    ],
    [
      `select cabinet, coalesce(expires < $3 and expiry_day <= $2, false) as expired, count(*) as count, sum(credits)::float8 as credits
        from tickets where ${isChosen} and day <= $2 and closed > $2 group by 1, 2`,
      [cabinets, to, now],
    ],
  ])) as [Keyed[], Keyed[], Entry[], Entry[], ({ cabinet: string; expired: boolean } & TicketCount)[]];

  const all = new Map<string, StoredSums>();
  const of = (cabinet: string): StoredSums => all.get(cabinet) ?? all.set(cabinet, new StoredSums()).get(cabinet)!;
  for (const { cabinet, key, cells } of days) of(cabinet).days.push([key, parsed(NO_TAKINGS, FIGURES.days, cells)]);
  for (const { cabinet, key, cells } of games) of(cabinet).games.push([key, parsed(NO_PLAY, FIGURES.game_days, cells)]);
  for (const { cabinet, kind, body } of [...entries, ...due]) (of(cabinet).entries[kind] ??= []).push(JSON.parse(body));
  for (const { cabinet, expired, count, credits } of tickets)
    of(cabinet).tickets[expired ? 'expired' : 'outstanding'] = { count, credits };
  return all;
}

/** Newest first. */
export async function latestEntries<Body>(
  db: Database,
  cabinet: string,
  kind: EntryKind,
  most: number,
): Promise<Body[]> {
  const sql = 'select body from entries where cabinet = $1 and kind = $2 order by id desc limit $3';
  return (await db.query<{ body: string }>(sql, [cabinet, kind, most])).map(({ body }) => JSON.parse(body) as Body);
}
