import { apply } from './apply.ts';
import { bankFileOf, judgeBank, parseBankFile } from './bank-file.ts';
import type { Books } from './books.ts';
import { segmentNumbers } from './files.ts';
import { Damage } from './format.ts';
import { loadLog, matchWallet, walletDocument } from './load.ts';
import { atRecord, type ChainedRecord, type LogEnd, type LogPosition, readChain } from './log.ts';
import { rescore } from './rescore.ts';
import type { Snapshot } from './snapshot.ts';

export type Progress = (segmentsDone: number, segments: number) => void;

export interface AuditReport {
  /** Rebuilt from the log, as far as it could be followed. */
  readonly books: Books | null;
  readonly records: number;
  readonly problems: readonly string[];
  /** Not faults, but limits to what was proved: a new epoch, archived segments. */
  readonly notes: readonly string[];
}

/** The segments of the present epoch that are on disk in one unbroken run up to the newest, and any that must be. */
async function segmentsToRead({ disk, files }: Snapshot, books: Books | null): Promise<number[]> {
  const present = segmentNumbers(await disk.list(files.logFolder));
  if (!books) return present;
  let first = books.firstSegment;
  while (first > books.epoch.segment && present.includes(first - 1)) first--;
  return Array.from({ length: present.at(-1)! - first + 1 }, (_, index) => first + index);
}

/** Yields each segment's records, oldest first, in flat memory. The consumer must drain one before the next. */
export async function* walkLog(
  snapshot: Snapshot,
  books: Books | null,
  onProgress?: Progress,
): AsyncGenerator<{ file: string; records: Iterable<ChainedRecord> }> {
  const segments = await segmentsToRead(snapshot, books);
  for (const [index, segment] of segments.entries()) {
    const file = snapshot.files.segment(segment);
    const contents = await snapshot.disk.read(file);
    if (!contents) throw new Damage(file, 'is missing');
    yield { file, records: readChain(file, segment, contents) };
    onProgress?.(index + 1, segments.length);
  }
}

async function checkWalletAndBank({ disk, files }: Snapshot, end: LogEnd): Promise<void> {
  const { bankHash } = matchWallet(files, await walletDocument(disk, files).read(), end);
  const verdict = await judgeBank(disk, files, end.books, bankHash);
  if (verdict.state === 'missing')
    throw new Damage(files.bank, 'is missing; the next start resets the banks and logs it');
  if (verdict.state === 'damaged') throw new Error(verdict.cause);
  const stored = verdict.text === null ? undefined : parseBankFile(verdict.text).banks;
  if (JSON.stringify(stored) !== JSON.stringify(bankFileOf(files, end.books)?.banks)) {
    throw new Damage(files.bank, `differs from the banks that the log gives at record ${end.position.record}`);
  }
}

/** Follows the chain, scores every round again, rebuilds the books, and compares the wallet and bank file with them. */
export async function audit(snapshot: Snapshot, onProgress?: Progress): Promise<AuditReport> {
  const problems = new Set<string>();
  const note = (error: unknown): null => (problems.add((error as Error).message), null);
  const notes: string[] = [];
  const end = await loadLog(snapshot.disk, snapshot.files, snapshot.witness).catch((error: Error) => error);
  const latest = end instanceof Error ? null : end;

  let books = null as Books | null;
  let last: LogPosition | null = null;
  let count = 0;
  try {
    for await (const { file, records } of walkLog(snapshot, latest?.books ?? null, onProgress)) {
      for (const { record, position } of records) {
        if (record.type === 'segment' && last && (record.previous !== last.hash || record.n !== last.record + 1)) {
          throw new Damage(file, `does not follow on from record ${last.record}`);
        }
        if (record.type === 'checkpoint' && !books) {
          notes.push(`Records before ${record.n - 1} are archived; the audit starts from the checkpoint after them.`);
        }
        books = atRecord(file, record, () => {
          if (books) rescore(books, record);
          return apply(books, record);
        });
        last = position;
        count++;
      }
    }
  } catch (error) {
    note(error);
  }

  if (latest) await checkWalletAndBank(snapshot, latest).catch(note);
  else note(end);
  if (books && books.epoch.number > 1) {
    const { number, time, reason } = books.epoch;
    notes.push(`The chain has a break: an operator opened epoch ${number} at ${time}, because ${reason}.`);
  }
  return { books, records: count, problems: [...problems], notes };
}
