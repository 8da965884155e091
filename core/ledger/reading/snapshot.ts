import { Damage } from '../formats/seal.ts';
import { isUnused, loadLog, matchWallet } from '../recovery/load.ts';
import { type DiskReader, exists } from '../storage/disk.ts';
import { walletDocument } from '../storage/documents.ts';
import { type Files, segmentNumbers } from '../storage/files.ts';
import { JOURNAL_HEADER_BYTES, parseJournal } from '../storage/journal.ts';
import { isOutdated } from '../storage/undo.ts';
import type { LogEnd } from '../storage/log.ts';

/** A cabinet's files as of one commit. It stays true while the cabinet goes on, because the log only grows. */
export interface Snapshot {
  readonly disk: DiskReader;
  readonly files: Files;
  /** The last transaction that the journal knows to be committed. */
  readonly committed: number;
}

const TRIES = 500;

async function tryFreeze(disk: DiskReader, files: Files): Promise<Snapshot | null> {
  const journalBytes = await disk.read(files.journal);
  const whole = new Map<string, Buffer | Error | null>();
  const lengths = new Map<string, number>();
  for (const path of [files.wallet, files.bank]) whole.set(path, await disk.read(path).catch((error: Error) => error));
  const logNames = await disk.list(files.logFolder);
  const newest = segmentNumbers(logNames).at(-1);
  if (newest !== undefined) lengths.set(files.segment(newest), (await disk.size(files.segment(newest))) ?? 0);
  const shelfBytes = await disk.size(files.shelf);
  if (shelfBytes === null) whole.set(files.shelf, null);
  else lengths.set(files.shelf, shelfBytes);

  const journal = parseJournal(files.journal, journalBytes);
  const isLive = journal.state === 'live' && !(await isOutdated(disk, files, journal));
  // No file changes without the journal changing first.
  const journalAfter = await disk.read(files.journal, 0, journalBytes?.length ?? JOURNAL_HEADER_BYTES);
  if (journalBytes?.toString('latin1') !== journalAfter?.toString('latin1')) return null;

  for (const undo of isLive ? journal.undos : []) {
    if ('length' in undo) lengths.set(undo.path, undo.length);
    else whole.set(undo.path, undo.before === null ? null : Buffer.from(undo.before));
  }

  const frozen: DiskReader = {
    async read(path, offset = 0, length = Infinity) {
      const contents = whole.get(path);
      if (contents instanceof Error) throw contents;
      if (contents !== undefined) return contents?.subarray(offset, offset + length) ?? null;
      return disk.read(path, offset, Math.min(length, Math.max(0, (lengths.get(path) ?? Infinity) - offset)));
    },
    async size(path) {
      if (whole.has(path)) return (await frozen.read(path))?.length ?? null;
      return lengths.get(path) ?? disk.size(path);
    },
    async list(folder) {
      const names = folder === files.logFolder ? logNames : await disk.list(folder);
      return names.filter((name) => whole.get(`${folder}/${name}`) !== null);
    },
  };
  return { disk: frozen, files, committed: journal.transaction - (isLive ? 1 : 0) };
}

/** Reads without writing, also beside a running cabinet. A half-done transaction is undone in memory. */
export async function takeSnapshot(disk: DiskReader, files: Files): Promise<Snapshot> {
  if (await exists(disk, files.incoming)) {
    throw new Damage(files.incoming, 'is a restore that was cut short. Start the cabinet, which finishes it');
  }
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const snapshot = await tryFreeze(disk, files);
    if (snapshot) return snapshot;
  }
  throw new Error(`${files.folder} keeps changing while it is read. Try again.`);
}

/** The books of a snapshot; null if the cabinet has no ledger. Throws `Damage`. */
export async function readBooks({
  disk,
  files,
  committed,
}: Snapshot): Promise<(LogEnd & { bankHash: string | null }) | null> {
  if (await isUnused(disk, files, committed)) return null;
  const end = await loadLog(disk, files, committed);
  return { ...end, bankHash: matchWallet(files, await walletDocument(disk, files).read(), end).bankHash };
}
