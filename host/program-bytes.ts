import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../config/shipped.ts';
import { MANIFEST_FILE, readManifest } from './program.ts';

/** The files of the program and its tables as they are now, one after another in the order of their paths. */
export async function* programBytes(): AsyncGenerator<Uint8Array> {
  const manifest = await readManifest(packageRoot);
  if (!manifest) throw new Error(`${MANIFEST_FILE} is missing or damaged.`);
  for (const path of Object.keys(manifest.files)) yield* createReadStream(join(packageRoot, path));
}
