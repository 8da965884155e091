import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { vpcabArguments } from './programs.ts';

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'vpcab-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs `vpcab` to its end. `options` are those of `spawnSync`, such as `input`, `cwd` and `env`. */
export function vpcab(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...vpcabArguments, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 110_000,
    ...options,
  });
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}
