import type { Books } from '../model/books.ts';
import type { LogRecord } from '../model/records.ts';
import { agrees } from './agrees.ts';
import { check } from './fields.ts';
import { recordV1 } from './v1/schema.ts';
import { upgradeRecord } from './v1/upgrade.ts';
import { loadRecord, storeBooks, storeRecord } from './v2/codec.ts';
import { recordV2, type RecordV2 } from './v2/schema.ts';

const inNewestFormat = (json: unknown, format: number): RecordV2 =>
  format === 1 ? upgradeRecord(check(recordV1, json)) : check(recordV2, json);

/** A log line's JSON, of the format that its segment names, as the record in use. Throws if it does not fit. */
export const readRecord = (json: unknown, format: number): LogRecord => loadRecord(inNewestFormat(json, format));

export const writeRecord = (record: LogRecord): string => JSON.stringify(storeRecord(record));

/** Whether a checkpoint's JSON says what the books do. The histories are only for show, and their wording may change. */
export function checkpointAgrees(json: unknown, format: number, books: Books): boolean {
  const stored = inNewestFormat(json, format);
  return stored.type === 'checkpoint' && agrees({ ...stored.books, history: undefined }, storeBooks(books));
}
