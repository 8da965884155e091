import { PLAIN_FORMAT } from '../formats/versions.ts';
import { type Disk, writeAll } from './disk.ts';
import type { Files } from './files.ts';

/** It is given up a slice at a time, since whatever filled the disk may take the room too. */
const SLICES = 16;

const HEADING = `{"version":${PLAIN_FORMAT},"purpose":"Room for the last commits on a full disk."}\n`;

/** A file that only takes up room, so that a round can be settled and cashed out after the disk has filled. */
export class Reserve {
  constructor(
    private readonly disk: Disk,
    private readonly files: Files,
    private readonly bytes: number,
  ) {}

  /** Throws if the disk has no room for it. */
  async fill(): Promise<void> {
    const { disk, files, bytes } = this;
    if (((await disk.size(files.reserve)) ?? 0) >= bytes) return;
    await writeAll(disk, files.reserve, 0, Buffer.from(HEADING.padEnd(bytes)));
    await disk.sync(files.reserve);
  }

  /** Frees one slice, if at least that share of the whole then remains. Says whether it did. May throw. */
  async release(shareToKeep: number): Promise<boolean> {
    const { disk, files, bytes } = this;
    const size = (await disk.size(files.reserve)) ?? 0;
    const rest = Math.max(HEADING.length, size - Math.ceil(bytes / SLICES));
    if (rest >= size || rest < bytes * shareToKeep) return false;
    await disk.truncate(files.reserve, rest);
    // A journalling file system hands the blocks out again only once that is durable.
    await disk.sync(files.reserve);
    return true;
  }
}
