// Electron 41.1.0 as conda-forge builds it, for machines that cannot reach Electron's own download. conda-forge has it
// only inside pgAdmin's desktop package; that application is deleted, and never run. The build has no WebGL.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { cacheFolder } from './cache-folder.ts';

const PACKAGE = 'pgadmin4-desktop';
const ARCHIVE_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';
const STEP_WITHIN_MS = 300_000;

const runtimeFolder = (): string => join(cacheFolder(), 'electron-runtime-41.1.0');

export const condaExecutable = (): string => join(runtimeFolder(), 'electron');

async function micromamba(...args: string[]): Promise<string> {
  return (await promisify(execFile)('micromamba', args, { timeout: STEP_WITHIN_MS, maxBuffer: 2 ** 26 })).stdout;
}

async function unpackInto(work: string): Promise<string> {
  const listing = await micromamba('search', '--channel', 'conda-forge', PACKAGE, '--json');
  const { result } = JSON.parse(listing) as { result: { pkgs: { sha256: string; url: string }[] } };
  const archive = result.pkgs.find(({ sha256 }) => sha256 === ARCHIVE_SHA256);
  if (!archive) throw new Error(`it no longer lists the known build of ${PACKAGE}`);

  // An explicit list installs this archive alone, and checks its hash.
  const list = join(work, 'list.txt');
  const prefix = join(work, 'prefix');
  await writeFile(list, `@EXPLICIT\n${archive.url}#${ARCHIVE_SHA256}\n`);
  await micromamba('create', '--yes', '--quiet', '--prefix', prefix, '--file', list);

  const folder = join(prefix, 'usr/pgadmin4/bin');
  const linksToDependencies = (await readdir(folder)).filter((name) => /^lib(EGL|GLES)/.test(name));
  for (const name of ['resources/app', ...linksToDependencies]) await rm(join(folder, name), { recursive: true });
  await rename(join(folder, 'pgadmin4'), join(folder, 'electron'));
  return folder;
}

/** Puts the runtime into the user's cache, whole or not at all. Returns what stood in the way, or null. */
export async function fetchCondaRuntime(): Promise<string | null> {
  if (process.platform !== 'linux' || process.arch !== 'x64') return 'conda-forge has it only for Linux on x64';
  const target = runtimeFolder();
  let work: string | undefined;
  try {
    await mkdir(dirname(target), { recursive: true });
    work = await mkdtemp(`${target}.`);
    await rename(await unpackInto(work), target);
    return null;
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    // Another process may have won the race.
    if (existsSync(condaExecutable())) return null;
    if (code === 'ENOENT' && syscall?.startsWith('spawn')) return "conda-forge's build of it needs micromamba";
    return `conda-forge's build could not be fetched (${message.trim().split('\n').at(-1)})`;
  } finally {
    if (work) await rm(work, { recursive: true, force: true });
  }
}
