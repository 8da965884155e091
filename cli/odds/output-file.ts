import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Refused, UsageError } from '../failure.ts';

/** Writes to a new file, or with `-` to standard output. False if the reader left before the end. */
export async function writeChunks(
  file: string,
  chunks: Iterable<Buffer | string>,
  wantsJson: boolean,
): Promise<boolean> {
  if (file === '-' && wantsJson)
    throw new UsageError('--json cannot share standard output with the data. Name a file.');
  try {
    await pipeline(chunks, file === '-' ? process.stdout : createWriteStream(file, { flags: 'wx' }));
    return true;
  } catch (error) {
    // A suite closes the pipe once it has read enough.
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return false;
    throw new Refused(`The raw output cannot be written: ${(error as Error).message}`);
  }
}
