import { type Disk, exists } from '../storage/disk.ts';
import { CABINETS_FOLDER, type Files } from '../storage/files.ts';
import { setAside } from '../storage/keep.ts';

/** Puts a restored ledger in its place, if one waits. It may be cut and run again at any point. */
export async function finishRestore(disk: Disk, files: Files): Promise<void> {
  if (!(await exists(disk, files.incoming))) return;
  // Its name may exist only in the cache, and the old ledger must not go before the new one is sure to stay.
  await disk.syncFolder(CABINETS_FOLDER);
  await setAside(disk, files.bank);
  await setAside(disk, files.folder);
  await disk.rename(files.incoming, files.folder);
  await disk.syncFolder(CABINETS_FOLDER);
}
