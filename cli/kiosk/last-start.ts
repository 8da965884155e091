// Remembers how the window was last opened, so that a restart does not wait for the configuration to be read twice.
// The host checks the configuration and the data folder at every start, whatever is remembered here.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configFileOf, packageRoot } from '../../config/shipped.ts';
import { cacheFolder } from './cache-folder.ts';
import type { CheckedStart, StartOptions } from './checks.ts';

interface LastStart {
  readonly key: string;
  readonly checked: CheckedStart;
}

const lastStartFile = (): string => join(cacheFolder(), 'vpcab', 'last-start.json');

/** Changes when a file is written or replaced, and when a folder gains or loses an entry. */
function versionOf(path: string): unknown[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  return [path, stats?.ino, stats?.size, stats?.ctimeMs];
}

/** The configuration's folder counts, since a change that awaits confirmation leaves a file there. */
function keyOf(given: StartOptions): string {
  const config = configFileOf(given.config);
  const versions = [config, dirname(config), join(packageRoot, 'dist/manifest.json')].map(versionOf);
  return hash('sha256', JSON.stringify([given, process.cwd(), versions]));
}

function recall(presentKey: string): CheckedStart | null {
  try {
    const { key, checked } = JSON.parse(readFileSync(lastStartFile(), 'utf8')) as LastStart;
    // The profile is in the data folder. If that is gone, only the checks may make another.
    return key === presentKey && existsSync(checked.opening.profileFolder) ? checked : null;
  } catch {
    return null;
  }
}

function remember(start: LastStart): void {
  try {
    mkdirSync(dirname(lastStartFile()), { recursive: true });
    writeFileSync(lastStartFile(), JSON.stringify(start));
  } catch {
    // The next start is only slower.
  }
}

/** Throws if the kiosk may not start. */
export async function checkUnlessRemembered(given: StartOptions): Promise<CheckedStart> {
  const key = keyOf(given);
  const remembered = recall(key);
  if (remembered) return remembered;
  const { checkStart } = await import('./checks.ts');
  const checked = await checkStart(given);
  const isOrdinary = checked.warnings.length === 0 && !checked.opening.options.setup;
  if (isOrdinary) remember({ key, checked });
  return checked;
}
