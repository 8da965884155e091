import { apply } from './apply.ts';
import { type Books, EMPTY_SUMMARY, type Time } from './books.ts';
import type { Files } from './files.ts';
import { FORMAT_VERSION } from './format.ts';
import type { Change } from './journal.ts';
import { encodeRecord, type LogEnd, type LogPosition } from './log.ts';
import type { Entry, OpeningEntry, SegmentEntry } from './records.ts';

/** The records of one transaction, applied and chained in memory. Nothing here touches the disk. */
export class Draft {
  private readonly transaction: number;
  private text = '';
  private openingBytes: number;

  private constructor(
    private readonly start: LogPosition,
    private position: LogPosition,
    private books: Books | null,
    private readonly time: Time,
    openingBytes = 0,
  ) {
    this.transaction = start.transaction + 1;
    this.openingBytes = openingBytes;
  }

  /** Goes on from `end`, in a new segment if the present one is full. */
  static after(end: LogEnd, time: Time, segmentBytes: number): Draft {
    const draft = new Draft(end.position, end.position, end.books, time, end.openingBytes);
    if (end.position.bytes - end.openingBytes >= segmentBytes) draft.openSegment(null);
    return draft;
  }

  /** Starts a chain of its own, in the segment after `last`, and numbers its records on from there. */
  static opening(opening: OpeningEntry, last: Omit<LogPosition, 'hash' | 'bytes'>, time: Time): Draft {
    const start = { ...last, hash: '', bytes: 0 };
    const draft = new Draft(start, start, null, time);
    draft.openSegment(opening);
    return draft;
  }

  add(entry: Entry | SegmentEntry | OpeningEntry): void {
    const { position, transaction, time } = this;
    const record = { n: position.record + 1, transaction, time, ...entry };
    const { line, hash } = encodeRecord(record, position.hash);
    this.books = apply(this.books, record);
    this.text += line;
    const bytes = position.bytes + Buffer.byteLength(line);
    this.position = { segment: position.segment, bytes, record: record.n, transaction, hash };
  }

  get end(): LogEnd {
    return { books: this.books!, position: this.position, openingBytes: this.openingBytes };
  }

  logChange(files: Files): Change {
    const path = files.segment(this.position.segment);
    const isNew = this.position.segment !== this.start.segment;
    return { undo: isNew ? { path, before: null } : { path, length: this.start.bytes }, text: this.text };
  }

  private openSegment(opening: OpeningEntry | null): void {
    const { books, position } = this;
    const segment = position.segment + 1;
    const round = (opening?.type === 'epoch' ? opening.books : books)?.round ?? 0;
    const summary = books?.summary ?? EMPTY_SUMMARY;
    this.position = { ...position, segment, bytes: 0 };
    this.add({ type: 'segment', version: FORMAT_VERSION, segment, previous: position.hash, round, summary });
    this.add(opening ?? { type: 'checkpoint', books: this.books! });
    this.openingBytes = this.position.bytes;
  }
}
