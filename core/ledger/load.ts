import type { Identity } from './books.ts';
import type { DiskReader } from './disk.ts';
import { StoredDocument } from './document.ts';
import { type Files, KEPT_MARK, segmentNumbers, storedName } from './files.ts';
import { Damage } from './format.ts';
import { type LogEnd, replaySegment } from './log.ts';
import { parseWallet, renderWallet, type Wallet, walletOf } from './wallet.ts';

const READ_TRIES = 3;

/** A file that cannot be read, on a disk that otherwise works, is damaged: unlike failed storage, that has a remedy. */
export const blamingFiles = (disk: DiskReader, files: Files): DiskReader => ({
  size: (path) => disk.size(path),
  list: (folder) => disk.list(folder),
  async read(path, offset, length) {
    for (let attempt = 1; ; attempt++) {
      try {
        return await disk.read(path, offset, length);
      } catch (error) {
        await disk.read(files.journal, 0, 1);
        if (attempt === READ_TRIES) throw new Damage(path, `is unreadable (${(error as Error).message})`);
      }
    }
  },
});

export const walletDocument = (disk: DiskReader, files: Files): StoredDocument<Wallet> =>
  new StoredDocument(disk, files.wallet, { parse: (text) => parseWallet(files.wallet, text), render: renderWallet });

/** The kind may differ: a configuration can change it. */
export const isSameLedger = (a: Identity, b: Identity): boolean => storedName(a) === storedName(b) && a.mode === b.mode;

/** True only if nothing shows that this cabinet ever had a ledger. `witness` is the journal's last transaction. */
export async function isUnused(disk: DiskReader, files: Files, witness: number): Promise<boolean> {
  if (witness > 0 || (await disk.size(files.wallet)) !== null) return false;
  if (segmentNumbers(await disk.list(files.logFolder)).length > 0) return false;
  return !(await disk.list(files.folder)).some((name) => name.includes(KEPT_MARK));
}

/** Replays the newest segment, which costs the same however long the log is. Throws `Damage`. */
export async function loadLog(disk: DiskReader, files: Files, witness: number): Promise<LogEnd> {
  const segments = segmentNumbers(await disk.list(files.logFolder));
  const newest = segments.at(-1);
  const contents = newest === undefined ? null : await disk.read(files.segment(newest));
  if (newest === undefined || !contents) throw new Damage(files.logFolder, 'is missing or empty');

  let end!: LogEnd;
  for (end of replaySegment(files.segment(newest), newest, contents));

  const present = new Set(segments);
  for (let segment = end.books.firstSegment; segment < newest; segment++) {
    if (!present.has(segment)) throw new Damage(files.segment(segment), 'is missing');
  }
  if (end.position.transaction < witness) {
    const problem = `is an older copy: it ends at transaction ${end.position.transaction}, not ${witness}`;
    throw new Damage(files.segment(newest), problem);
  }
  return end;
}

/** Throws `Damage` unless the wallet says just what the log does. */
export function matchWallet(files: Files, wallet: Wallet | null, end: LogEnd): Wallet {
  if (!wallet) throw new Damage(files.wallet, 'is missing');
  const [walletAt, logAt] = [wallet.log.record, end.position.record];
  if (walletAt < logAt) throw new Damage(files.wallet, `is an older copy: it ends at record ${walletAt}, not ${logAt}`);
  if (walletAt > logAt) {
    throw new Damage(
      files.segment(wallet.log.segment),
      `is an older copy, or missing: record ${walletAt} is not in it`,
    );
  }
  if (JSON.stringify(wallet) !== JSON.stringify(walletOf(end, wallet.bankHash))) {
    throw new Damage(files.wallet, `differs from the log at record ${logAt}`);
  }
  return wallet;
}
