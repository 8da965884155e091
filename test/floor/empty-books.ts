// PGlite takes many seconds to make a database. Most tests start from a copy of one that is made once.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageRoot } from '../../config/shipped.ts';
import { openPglite } from '../../floor/store/pglite.ts';

const modules = join(packageRoot, 'node_modules');
const { version } = JSON.parse(readFileSync(join(modules, '@electric-sql/pglite/package.json'), 'utf8'));
const EMPTY = join(modules, `.cache/vpcab/pglite-${version}`);

async function make() {
  mkdirSync(dirname(EMPTY), { recursive: true });
  const draft = mkdtempSync(`${EMPTY}-`);
  await (await openPglite(join(draft, 'books'))).close();
  // Another test may have made one meanwhile.
  if (!existsSync(EMPTY)) renameSync(join(draft, 'books'), EMPTY);
  rmSync(draft, { recursive: true });
}

/** Gives a floor's folder a database with no tables. */
export async function addEmptyBooks(data) {
  if (!existsSync(EMPTY)) await make();
  mkdirSync(data, { recursive: true, mode: 0o700 });
  cpSync(EMPTY, join(data, 'books'), { recursive: true });
}
