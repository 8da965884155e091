import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../../config/shipped.ts';

export const tsxLoader = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;

/** What to give `node` to run `vpcab`: the build, or the source if VPCAB_FROM_SOURCE is set. */
export const vpcabArguments = process.env.VPCAB_FROM_SOURCE
  ? ['--import', tsxLoader, join(packageRoot, 'cli/main.ts')]
  : [join(packageRoot, 'dist/cli.js')];

export const findProgram = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

/** Skips the test, with the remedy, unless `present`. In CI it fails instead. */
export function needs(context, present, remedy) {
  if (present) return;
  if (process.env.CI) throw new Error(`No test may skip in CI. ${remedy}`);
  context.skip(remedy);
}

export function needsProgram(context, name, debianPackage = name) {
  needs(context, findProgram(name), `Needs ${name}: apt install ${debianPackage}`);
}
