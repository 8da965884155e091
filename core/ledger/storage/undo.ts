import { walletTransaction } from '../formats/wallet.ts';
import { allFinished, type Disk, type DiskReader, folderOf, writeAll } from './disk.ts';
import type { Files } from './files.ts';
import { clearJournal, type Journal, parseJournal, type Undo } from './journal.ts';

/** An old copy of a live journal must not undo transactions that came after it. */
export async function isOutdated(
  disk: DiskReader,
  files: Files,
  journal: Journal & { state: 'live' },
): Promise<boolean> {
  if (walletTransaction(files.wallet, await disk.read(files.wallet)) > journal.transaction) return true;
  for (const undo of journal.undos) {
    if (!undo.path.startsWith(files.logFolder)) continue;
    const added = await disk.read(undo.path, 'length' in undo ? undo.length : 0);
    if (added?.includes(`,"transaction":${journal.transaction + 1},"time":`)) return true;
  }
  return false;
}

async function revert(disk: Disk, undo: Undo): Promise<void> {
  const { path } = undo;
  if ('length' in undo) {
    // A log that is shorter than it was is damaged. It stays as it is, for the checks at boot to name.
    if (((await disk.size(path)) ?? -1) < undo.length) return;
    await disk.truncate(path, undo.length);
    await disk.sync(path);
  } else if (undo.before === null) {
    await disk.remove(path);
    await disk.syncFolder(folderOf(path));
  } else {
    const existed = (await disk.size(path)) !== null;
    const bytes = Buffer.from(undo.before);
    await writeAll(disk, path, 0, bytes);
    await disk.truncate(path, bytes.length);
    await disk.sync(path);
    if (!existed) await disk.syncFolder(folderOf(path));
  }
}

/**
 * Undoes a half-done transaction, and returns the number of the last that the journal knows to be committed. The
 * decision is always written again: what was read may have come from a cache that never reached the disk. It is never
 * below `seen`, the last that this process saw committed, so that a loss of files is still known after a restart.
 */
export async function recoverFiles(disk: Disk, files: Files, seen = 0): Promise<number> {
  const journal = parseJournal(files.journal, await disk.read(files.journal));
  let committed = journal.transaction;
  if (journal.state === 'live' && !(await isOutdated(disk, files, journal))) {
    await allFinished(journal.undos.map((undo) => revert(disk, undo)));
    committed--;
  }
  committed = Math.max(committed, seen);
  await clearJournal(disk, files.journal, committed);
  return committed;
}
