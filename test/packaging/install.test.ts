// Installs vpcab the ways that users do, outside the checkout, and runs it.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../config/shipped.ts';
import { scratchFolder } from '../support/cli.ts';
import { cabinetFor } from '../support/kiosk.ts';
import { needs, needsProgram } from '../support/programs.ts';
import { eventually } from '../support/pty.ts';

// Without what `npm test` sets, npm behaves as it does for a user.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local_)?prefix)|INIT_CWD)/.test(name),
  ),
);
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** The project's files as they are now, with nothing installed or built. */
function copyOfSource(context) {
  needsProgram(context, 'git');
  needs(context, existsSync(join(packageRoot, '.git')), 'Needs a git checkout.');
  const folder = scratchFolder();
  const files = run(packageRoot, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((name) => name && existsSync(join(packageRoot, name)))) {
    cpSync(join(packageRoot, file), join(folder, file));
  }
  return folder;
}

const SOURCES = {
  'the npm pack tarball': (source) => {
    symlinkSync(join(packageRoot, 'node_modules'), join(source, 'node_modules'));
    return join(source, run(source, 'npm', 'pack', '--silent').trim().split('\n').at(-1));
  },
  'a git URL': (source) => {
    run(source, 'git', 'init', '--quiet');
    run(source, 'git', 'add', '--all');
    run(
      source,
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.invalid',
      'commit',
      '--quiet',
      '-m',
      'Test',
    );
    return `git+file://${source}`;
  },
};

test.for(Object.keys(SOURCES))(
  'installed from %s, the console and the kiosk run',
  { timeout: 600_000 },
  async (name, context) => {
    const { display } = await cabinetFor(context);
    const cwd = join(scratchFolder(), 'a user');
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'package.json'), '{}');
    run(cwd, 'npm', 'install', '--prefer-offline', SOURCES[name](copyOfSource(context)));

    const vpcab = join(cwd, 'node_modules/.bin/vpcab');
    const json = (args, input) =>
      spawnSync(vpcab, [...args, '--json'], { cwd, env, input, encoding: 'utf8' })
        .stdout.trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    const answers = json(['console'], 'play classic\ninsert 20\nbet max\ndeal\ndraw\nstop\n');
    expect(answers.map(({ ok }) => ok)).toEqual(new Array(6).fill(true));
    expect(json(['verify', '--program'])[0].problems).toEqual([]);

    const kiosk = spawn(vpcab, ['start', '--cabinet', 'hot_roll'], { cwd, env: { ...env, DISPLAY: display } });
    onTestFinished(() => void kiosk.kill('SIGKILL'));
    let said = '';
    kiosk.stderr.on('data', (text) => (said += text));
    await eventually(() => json(['status'])[0].cabinets.find(({ id }) => id === 'hot_roll')?.running).toBe(true);
    kiosk.kill('SIGTERM');
    expect([(await once(kiosk, 'close'))[0], said]).toEqual([0, expect.not.stringContaining('console opens')]);
    expect(json(['audit'])[0]).toMatchObject({
      ok: true,
      cabinets: [{ meters: { gamesPlayed: 1, ticketOutCount: 1 } }, { id: 'hot_roll' }],
    });
  },
);
