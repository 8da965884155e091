import { seal, sha256, unseal } from '../formats/seal.ts';
import { PLAIN_FORMAT } from '../formats/versions.ts';
import { allFinished, type DiskWriter, folderOf, writeAll } from './disk.ts';

/** How to put one file back. */
export type Undo =
  /** `before` is null if the file did not exist. */
  { readonly path: string; readonly before: string | null } | { readonly path: string; readonly length: number };

export interface Change {
  readonly undo: Undo;
  /** The whole new file; or, if `undo` gives a length, what to append. */
  readonly text: string;
}

/** All the writing of one transaction. It is plain data, so that another thread can carry it out. */
export interface Commit {
  readonly journal: string;
  readonly transaction: number;
  readonly changes: readonly Change[];
}

/** `live`: the transaction may be half done. `clear`: all up to the transaction is committed. */
export type Journal =
  | { readonly state: 'live'; readonly transaction: number; readonly undos: readonly Undo[] }
  | { readonly state: 'clear'; readonly transaction: number };

type Header =
  { state: 'live'; transaction: number; bodyBytes: number; bodyHash: string } | { state: 'clear'; transaction: number };

/** The file is kept and overwritten in place, so that a commit needs no folder sync. The header fills one sector. */
export const JOURNAL_HEADER_BYTES = 512;

const headerText = (header: Header): string => `${seal(PLAIN_FORMAT, header).padEnd(JOURNAL_HEADER_BYTES - 1)}\n`;

/** A torn journal was being opened, with no file touched yet, or cleared, with every file synced. Both are safe. */
const TORN: Journal = { state: 'clear', transaction: 0 };

export function parseJournal(file: string, contents: Buffer | null): Journal {
  const header = contents && unseal<Header>(file, contents.toString('utf8', 0, JOURNAL_HEADER_BYTES), PLAIN_FORMAT);
  if (!header) return TORN;
  if (header.state === 'clear') return header;
  const body = contents.subarray(JOURNAL_HEADER_BYTES, JOURNAL_HEADER_BYTES + header.bodyBytes);
  if (sha256(body) !== header.bodyHash) return { state: 'clear', transaction: header.transaction - 1 };
  return { state: 'live', transaction: header.transaction, undos: JSON.parse(body.toString()) as Undo[] };
}

export async function clearJournal(disk: DiskWriter, journal: string, transaction: number): Promise<void> {
  await writeAll(disk, journal, 0, Buffer.from(headerText({ state: 'clear', transaction })));
  await disk.sync(journal);
}

async function change(disk: DiskWriter, { undo, text }: Change): Promise<void> {
  const bytes = Buffer.from(text);
  await writeAll(disk, undo.path, 'length' in undo ? undo.length : 0, bytes);
  const before = 'before' in undo ? undo.before : '';
  if (before && Buffer.byteLength(before) > bytes.length) await disk.truncate(undo.path, bytes.length);
  await disk.sync(undo.path);
  if (before === null) await disk.syncFolder(folderOf(undo.path));
}

/** Changes all the files or none. If it throws, the outcome is unknown until `recoverFiles` has run. */
export async function commitFiles(disk: DiskWriter, { journal, transaction, changes }: Commit): Promise<void> {
  const body = `${JSON.stringify(changes.map(({ undo }) => undo))}\n`;
  const header = headerText({ state: 'live', transaction, bodyBytes: Buffer.byteLength(body), bodyHash: sha256(body) });
  await writeAll(disk, journal, 0, Buffer.from(header + body));
  await disk.sync(journal);
  await allFinished(changes.map((one) => change(disk, one)));
  await clearJournal(disk, journal, transaction);
}
