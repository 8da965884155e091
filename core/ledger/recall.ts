import type { Credits } from '../game/money.ts';
import type { Rules } from '../game/rules.ts';
import type { Books, SegmentSummary, Time } from './books.ts';
import type { DiskReader } from './disk.ts';
import type { Files } from './files.ts';
import { Damage, parseObject, sha256 } from './format.ts';
import type { LogPosition } from './log.ts';
import type { LogRecord, RecordStamp, RefundEntry, RoundEntry, SegmentEntry } from './records.ts';

export type FinishedRound = RecordStamp & (RoundEntry | RefundEntry);

/** The newest finished round that meets every condition given. */
export interface RoundQuery {
  readonly atMostRound?: number;
  readonly atOrBefore?: Time;
  readonly leastWin?: Credits;
  /** Passes over refunded rounds. */
  readonly drawnOnly?: boolean;
}

export interface RecallSource {
  readonly disk: DiskReader;
  readonly files: Files;
  readonly books: Books;
  /** Nothing past the last commit is read. */
  readonly position: LogPosition;
}

const CHUNK_BYTES = 1 << 15;
const HEADER_BYTES = 1024;

/** A segment's lines, last first, each with the line before it. The newest round is found without reading the rest. */
async function* linesBackwards(source: RecallSource, segment: number): AsyncGenerator<[line: string, before: string]> {
  const { disk, files, position } = source;
  const file = files.segment(segment);
  let start = segment === position.segment ? position.bytes : ((await disk.size(file)) ?? 0);
  let unfinished: Buffer = Buffer.alloc(0);
  let later: string | null = null;
  while (start > 0) {
    const length = Math.min(start, CHUNK_BYTES);
    start -= length;
    const chunk = Buffer.concat([(await disk.read(file, start, length)) ?? Buffer.alloc(0), unfinished]);
    const firstWhole = start === 0 ? 0 : chunk.indexOf('\n') + 1;
    unfinished = chunk.subarray(0, firstWhole);
    for (const line of chunk.toString('utf8', firstWhole).split('\n').slice(0, -1).reverse()) {
      if (later !== null) yield [later, line];
      later = line;
    }
  }
}

/** Parses a line if it is of one of the types, after checking its link to the line before it. */
function recordOf(file: string, line: string, before: string, types: RegExp): LogRecord | null {
  if (!types.test(line.slice(0, 128))) return null;
  const body = `${line.slice(0, line.lastIndexOf(',"hash":"'))}}`;
  const hashOf = (text: string): string => text.slice(-66, -2);
  if (sha256(hashOf(before) + body) !== hashOf(line)) throw new Damage(file, 'is damaged; run vpcab audit');
  return JSON.parse(body) as LogRecord;
}

async function headerOf({ disk, files }: RecallSource, segment: number): Promise<SegmentEntry | null> {
  const start = await disk.read(files.segment(segment), 0, HEADER_BYTES);
  return parseObject(start?.toString().split('\n')[0] ?? '') as SegmentEntry | null;
}

/** The last segment that can hold the end of the round. */
async function segmentOfRound(source: RecallSource, round: number): Promise<number> {
  let [low, high] = [1, source.position.segment];
  if (round >= source.books.round - 1) return high;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (((await headerOf(source, middle))?.round ?? 0) <= round) low = middle;
    else high = middle - 1;
  }
  return low;
}

const mayHold = ({ earliest, bestWin }: SegmentSummary, query: RoundQuery): boolean =>
  earliest !== null && earliest <= (query.atOrBefore ?? earliest) && bestWin >= (query.leastWin ?? 0);

const meets = (record: FinishedRound, query: RoundQuery): boolean =>
  record.stake.round <= (query.atMostRound ?? Infinity) &&
  record.time <= (query.atOrBefore ?? record.time) &&
  (record.type === 'round' ? record.win >= (query.leastWin ?? 0) : !query.leastWin && !query.drawnOnly);

/** Finds a round, and the segment that it is in. Null if there is none, or its segment is archived. */
export async function findRound(
  source: RecallSource,
  query: RoundQuery,
): Promise<{ record: FinishedRound; segment: number } | null> {
  const newest = await segmentOfRound(source, query.atMostRound ?? Infinity);
  let summary: SegmentSummary | null = newest === source.position.segment ? source.books.summary : null;
  for (let segment = newest; segment >= 1; segment--) {
    if (!summary || mayHold(summary, query)) {
      for await (const [line, before] of linesBackwards(source, segment)) {
        const record = recordOf(source.files.segment(segment), line, before, /"type":"(round|refund)"/);
        if (record && meets(record as FinishedRound, query)) return { record: record as FinishedRound, segment };
      }
    }
    const header = await headerOf(source, segment);
    if (!header) break;
    // The first segment of an epoch knows nothing of the one before it.
    summary = header.previous === '' ? null : header.summary;
  }
  return null;
}

/** The rules with this hash, as they were logged. A segment always holds those of its own rounds. */
export async function findRules(source: RecallSource, segment: number, rulesHash: string): Promise<Rules> {
  if (source.books.rules?.rulesHash === rulesHash) return source.books.rules.rules;
  const file = source.files.segment(segment);
  for await (const [line, before] of linesBackwards(source, segment)) {
    const record = recordOf(file, line, before, /"type":"(rules|checkpoint|epoch)"/);
    const logged = record?.type === 'rules' ? record : record && 'books' in record ? record.books.rules : null;
    if (logged?.rulesHash === rulesHash) return logged.rules;
  }
  throw new Damage(file, `lacks the rules ${rulesHash}`);
}
