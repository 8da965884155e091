/** Paths are relative to the data folder, with `/` between their parts. The data folder itself is `.`. */
export interface DiskReader {
  /** Null if there is no such file. */
  read(path: string, offset?: number, length?: number): Promise<Buffer | null>;
  size(path: string): Promise<number | null>;
  /** Empty if there is no such folder. */
  list(folder: string): Promise<string[]>;
}

/** Any call may fail. Nothing is durable until its file, and for a new or changed name its folder, is synced. */
export interface Disk extends DiskReader {
  /** Creates the file if need be. Returns the number of bytes written, which may be fewer than given. */
  write(path: string, offset: number, bytes: Buffer): Promise<number>;
  truncate(path: string, length: number): Promise<void>;
  sync(path: string): Promise<void>;
  syncFolder(folder: string): Promise<void>;
  /** Does nothing if the folder exists. */
  makeFolder(folder: string): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  /** Does nothing if there is no such file. */
  remove(path: string): Promise<void>;
  /** With all that is in it. Does nothing if there is no such folder. */
  removeFolder(folder: string): Promise<void>;
  freeBytes(): Promise<number>;
}

export type DiskWriter = Pick<Disk, 'write' | 'truncate' | 'sync' | 'syncFolder'>;

/** The ledger holds unredeemed ticket numbers, so other users may not read it. */
export const FILE_MODE = 0o640;

export const folderOf = (path: string): string => (path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : '.');

export const exists = async (disk: DiskReader, path: string): Promise<boolean> =>
  (await disk.list(folderOf(path))).includes(path.slice(path.lastIndexOf('/') + 1));

export const isDiskFull = (error: unknown): boolean =>
  ['ENOSPC', 'EDQUOT'].includes((error as { code?: string }).code ?? '');

export async function writeAll(disk: DiskWriter, path: string, offset: number, bytes: Buffer): Promise<void> {
  for (let done = 0; done < bytes.length;) {
    const written = await disk.write(path, offset + done, bytes.subarray(done));
    if (written <= 0) throw new Error(`The disk takes no more bytes for ${path}.`);
    done += written;
  }
}

/** Like `Promise.all`, but a failure waits for the others: recovery must never race a write that is still running. */
export async function allFinished(jobs: readonly Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(jobs)) if (result.status === 'rejected') throw result.reason;
}

/** Puts a whole file in place, or leaves the old one. For files outside any transaction. */
export async function replaceFile(disk: Disk, path: string, bytes: Buffer): Promise<void> {
  const draft = `${path}.new`;
  await disk.remove(draft);
  await writeAll(disk, draft, 0, bytes);
  await disk.sync(draft);
  await disk.rename(draft, path);
  await disk.syncFolder(folderOf(path));
}
