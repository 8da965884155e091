import { apply } from './apply.ts';
import type { Books } from './books.ts';
import { Damage, parseObject, refuseNewer, sha256 } from './format.ts';
import type { LogRecord } from './records.ts';

/** The end of the log. */
export interface LogPosition {
  readonly segment: number;
  /** The length of that segment. */
  readonly bytes: number;
  readonly record: number;
  readonly transaction: number;
  readonly hash: string;
}

const HASH_FIELD = ',"hash":"';
const HASH_SUFFIX_LENGTH = HASH_FIELD.length + 64 + '"}'.length;

/** A line is the record's JSON with one more field: the SHA-256 of the previous hash followed by that JSON. */
export function encodeRecord(record: LogRecord, previousHash: string): { line: string; hash: string } {
  const body = JSON.stringify(record);
  const hash = sha256(previousHash + body);
  return { line: `${body.slice(0, -1)}${HASH_FIELD}${hash}"}\n`, hash };
}

export interface ChainedRecord {
  readonly record: LogRecord;
  /** The end of the log just after this record. */
  readonly position: LogPosition;
}

/** Yields a segment's records while its chain holds, and throws `Damage` at the first that breaks it. */
export function* readChain(file: string, segment: number, contents: Buffer): Generator<ChainedRecord> {
  if (contents.length === 0) throw new Damage(file, 'is empty');
  let last: LogPosition | null = null;
  for (let start = 0, lineNumber = 1; start < contents.length; lineNumber++) {
    const end = contents.indexOf('\n', start);
    const where: string = last ? `record ${last.record + 1} (line ${lineNumber})` : 'its first record';
    if (end < 0) throw new Damage(file, `is cut short in ${where}`);
    const line = contents.toString('utf8', start, end);
    const body = `${line.slice(0, -HASH_SUFFIX_LENGTH)}}`;
    const record = parseObject(body) as LogRecord | null;
    if (!record) throw new Damage(file, `is damaged at ${where}`);

    let previous: string | undefined = last?.hash;
    if (!last && record.type === 'segment') {
      refuseNewer(file, record.version);
      if (record.segment === segment) previous = record.previous;
    }
    const hash = sha256(previous + body);
    const isChained = previous !== undefined && line.endsWith(`${HASH_FIELD}${hash}"}`);
    if (!isChained || (last && record.n !== last.record + 1))
      throw new Damage(file, `breaks the hash chain at ${where}`);

    start = end + 1;
    last = { segment, bytes: start, record: record.n, transaction: record.transaction, hash };
    yield { record, position: last };
  }
}

/** Runs `step`, and turns any failure of it into damage at that record. */
export function atRecord<T>(file: string, record: LogRecord, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new Damage(file, `is wrong at record ${record.n} (${record.type}): ${(error as Error).message}`);
  }
}

export interface LogEnd {
  readonly books: Books;
  readonly position: LogPosition;
  /** The length of the segment's first two records, which do not count towards its limit. */
  readonly openingBytes: number;
}

/** Yields the books after each record of one segment, from its second on. */
export function* replaySegment(file: string, segment: number, contents: Buffer): Generator<LogEnd> {
  let books: Books | null = null;
  let openingBytes = 0;
  for (const { record, position } of readChain(file, segment, contents)) {
    books = atRecord(file, record, () => apply(books, record));
    if (!books) continue;
    openingBytes ||= position.bytes;
    yield { books, position, openingBytes };
  }
  if (!books) throw new Damage(file, 'is cut short after its first record');
}
