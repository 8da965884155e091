import type { Snapshot } from '../reading/snapshot.ts';
import { type Disk, type DiskReader, folderOf, replaceFile } from '../storage/disk.ts';
import { BANKS_FOLDER, CABINETS_FOLDER, type Files, segmentNumbers } from '../storage/files.ts';
import { commitFiles } from '../storage/journal.ts';

/** Makes a ledger's folders, durably. */
export async function makeFolders(disk: Disk, files: Files): Promise<void> {
  for (const folder of [CABINETS_FOLDER, files.folder, files.logFolder, folderOf(BANKS_FOLDER), BANKS_FOLDER]) {
    await disk.makeFolder(folder);
    await disk.syncFolder(folderOf(folder));
  }
}

/** Copies a file durably, if there is one. */
export async function copyFile(from: DiskReader, path: string, to: Disk, newPath: string = path): Promise<void> {
  const contents = await from.read(path);
  if (contents) await replaceFile(to, newPath, contents);
}

/** Copies a ledger's log and wallet. The shelf and the bank file are the caller's choice. */
export async function copyLedger({ disk, files, committed }: Snapshot, to: Disk, copy: Files): Promise<void> {
  await makeFolders(to, copy);
  for (const segment of segmentNumbers(await disk.list(files.logFolder))) {
    await copyFile(disk, files.segment(segment), to, copy.segment(segment));
  }
  // A journal of its own, at rest: the source's may be in mid-transaction.
  await commitFiles(to, { journal: copy.journal, transaction: committed, changes: [] });
  await copyFile(disk, files.wallet, to, copy.wallet);
}

/** Copies all of a ledger, as of one commit, into another data folder. */
export async function backUpLedger(snapshot: Snapshot, to: Disk): Promise<void> {
  const { disk, files } = snapshot;
  await copyLedger(snapshot, to, files);
  for (const path of [files.shelf, files.bank]) await copyFile(disk, path, to);
}
