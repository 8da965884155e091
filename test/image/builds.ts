import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildImage } from '../../packaging/image/image.ts';

/** Version 1 is the image, and 2 its update. Version 3 boots and opens the ledger, but its screen draws nothing. */
export async function build({ folder }) {
  const [out, key, breakage] = ['builds', 'key', 'breakage'].map((name) => join(folder, name));
  const screen = join(breakage, 'opt/vpcab/resources/app/dist/screen');
  rmSync(out, { recursive: true, force: true });
  mkdirSync(screen, { recursive: true });
  writeFileSync(join(screen, 'index.html'), '<!doctype html>');
  for (const [version, add] of [['1'], ['2'], ['3', breakage]]) await buildImage({ version, add, key, out });
}
