import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '../../config/shipped.ts';
import { condaExecutable, fetchCondaRuntime } from './conda-runtime.ts';

const DOWNLOAD_WITHIN_MS = 180_000;
const EXECUTABLE =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform as string] ?? 'electron';

export interface ElectronRuntime {
  readonly path: string;
  readonly source: 'override' | 'installed' | 'npm' | 'conda-forge';
  /** True if the app lies in the runtime's resources, so that it takes no path to one. */
  readonly holdsApp: boolean;
}

export type Found = { readonly electron: ElectronRuntime } | { readonly problem: string };

function npmFolder(): string | null {
  try {
    return dirname(createRequire(join(packageRoot, 'package.json')).resolve('electron/package.json'));
  } catch {
    return null;
  }
}

function npmExecutable(): string | null {
  const folder = npmFolder();
  if (!folder || !existsSync(join(folder, 'path.txt'))) return null;
  return join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
}

function findPresent(): Found | null {
  const places: [ElectronRuntime['source'], string | null][] = [
    ['installed', resolve(packageRoot, '../../vpcab-kiosk')],
    ['npm', npmExecutable()],
    ['conda-forge', condaExecutable()],
  ];
  const [source, path] = places.find(([, place]) => place && existsSync(place)) ?? [];
  return source && path ? { electron: { path, source, holdsApp: source === 'installed' } } : null;
}

/** The `electron` package fetches its own binary. Offline that fails, which is no news. */
async function download(): Promise<void> {
  const folder = npmFolder();
  if (!folder) return;
  const options = { timeout: DOWNLOAD_WITHIN_MS, killSignal: 'SIGKILL' } as const;
  await promisify(execFile)(process.execPath, [join(folder, 'install.js')], options).catch(() => {});
}

/** Finds an Electron to run. Only with `fetch` does it download one, and `onFetch` is told before it does. */
export async function findElectron(options: { fetch: boolean; onFetch?: (news: string) => void }): Promise<Found> {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const path = resolve(override, EXECUTABLE);
    if (existsSync(path)) return { electron: { path, source: 'override', holdsApp: false } };
    return { problem: `There is no Electron at ${path}, where ELECTRON_OVERRIDE_DIST_PATH points.` };
  }
  const present = findPresent();
  if (present || !options.fetch) return present ?? { problem: 'Electron is not installed: vpcab start fetches it.' };

  options.onFetch?.('Fetching Electron. This happens once.');
  await download();
  const obstacle = findPresent() ? null : await fetchCondaRuntime();
  return findPresent() ?? { problem: `Electron could not be downloaded, and ${obstacle}.` };
}
