import { InvalidArgumentError, Option } from 'commander';
import { withOffset } from '../../core/contract/local-time.ts';
import type { Day, Span } from '../../core/ledger/reports/span.ts';
import { UsageError } from '../failure.ts';

const HOUR_MS = 3_600_000;

export interface SpanOptions {
  readonly from?: Day;
  readonly to?: Day;
}

/** How a venue counts its days. A zone of null is this machine's own. */
export interface Calendar {
  readonly timeZone: string | null;
  readonly gamingDayHour: number;
}

function dayArgument(text: string): Day {
  const [, year, month = '', date = ''] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text.trim()) ?? [];
  if (!year) throw new InvalidArgumentError('Give a date with the year first, as in 2026-03-15.');
  const day = `${year}-${month.padStart(2, '0')}-${date.padStart(2, '0')}`;
  if (new Date(day).toJSON()?.startsWith(day)) return day;
  throw new InvalidArgumentError('There is no such day.');
}

export const spanOptions = (): Option[] => [
  new Option('--from <date>', 'the first gaming day, as in 2026-03-01').argParser(dayArgument),
  new Option('--to <date>', 'the last gaming day, which is included').argParser(dayArgument),
];

/** A gaming day has the date on which it begins. */
export function spanOf({ from = '0000-01-01', to = '9999-12-31' }: SpanOptions, calendar: Calendar): Span {
  if (from > to) throw new UsageError(`--from ${from} is after --to ${to}.`);
  let last = { minute: '', day: '' };
  const dayOf = (time: string): Day => {
    const minute = time.slice(0, 16);
    if (minute === last.minute) return last.day;
    // By the wall clock, so that the days on which it changes are an hour shorter and longer.
    const readingMs = Date.parse(`${withOffset(time, calendar.timeZone).slice(0, 19)}Z`);
    last = { minute, day: new Date(readingMs - calendar.gamingDayHour * HOUR_MS).toISOString().slice(0, 10) };
    return last.day;
  };
  return { from, to, dayOf };
}
