import { readdir, readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { packageRoot } from '../config/shipped.ts';
import type { ProgramCheck } from '../core/cabinet/setup.ts';
import { FORMAT_VERSION, parseObject, sha256 } from '../core/ledger/format.ts';

export const MANIFEST_FILE = 'dist/manifest.json';

/** The SHA-256 of each file of the program and its tables. Configurations are outside it. */
export interface ProgramManifest {
  readonly version: number;
  /** Every file in these folders is covered, so that an added one is found too. */
  readonly folders: readonly string[];
  readonly files: Readonly<Record<string, string>>;
}

async function hashFiles(root: string, folders: readonly string[]): Promise<Record<string, string>> {
  const paths: string[] = [];
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { recursive: true, withFileTypes: true }).catch(() => []);
    for (const entry of entries.filter((one) => !one.isDirectory())) {
      const path = relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, '/');
      // In a checkout, config/ also holds source and sample configurations.
      if (path !== MANIFEST_FILE && (folder !== 'config' || path.endsWith('.json'))) paths.push(path);
    }
  }
  const hashes: Record<string, string> = {};
  for (const path of paths.sort()) hashes[path] = await readFile(join(root, path)).then(sha256, () => 'unreadable');
  return hashes;
}

export async function buildManifest(
  root: string,
  folders: readonly string[] = ['config', 'dist'],
): Promise<ProgramManifest> {
  return { version: FORMAT_VERSION, folders, files: await hashFiles(root, folders) };
}

/** The digest is the SHA-256 of what `sha256sum` prints for the files as they are now, sorted by path. */
export async function checkProgram(root: string = packageRoot): Promise<ProgramCheck> {
  const text = await readFile(join(root, MANIFEST_FILE), 'utf8').catch(() => '');
  const manifest = parseObject(text) as Partial<ProgramManifest> | null;
  if (manifest?.version !== FORMAT_VERSION || !Array.isArray(manifest.folders) || !manifest.files) {
    return { digest: null, problem: `The program fails its check: ${MANIFEST_FILE} is missing or damaged.` };
  }
  const [expected, found] = [manifest.files, await hashFiles(root, manifest.folders as string[])];
  const lines = Object.entries(found).map(([path, hash]) => `${hash}  ${path}\n`);
  const wrong = Object.keys({ ...expected, ...found })
    .filter((path) => expected[path] !== found[path])
    .map((path) => `${path} ${!found[path] ? 'is missing' : !expected[path] ? 'was added' : 'has changed'}`);
  const more = wrong.length > 3 ? `, and ${wrong.length - 3} more` : '';
  const problem = wrong.length > 0 ? `The program fails its check: ${wrong.slice(0, 3).join(', ')}${more}.` : null;
  return { digest: sha256(lines.join('')), problem };
}
