import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/cli.ts';
import { oneTable, ScratchRoom } from '../support/console.ts';
import { LoopDisk, needsLoopDisk } from '../support/loop-disk.ts';
import { needs, vpcabArguments } from '../support/programs.ts';
import { cutRealPower } from './real-cuts.ts';

function loopDisk(context) {
  needsLoopDisk(context);
  const folder = scratchFolder();
  const disk = new LoopDisk(folder, 128);
  onTestFinished(() => disk.unmount());
  return { disk, folder };
}

test('a cut on ext4 really loses what was not synced', (context) => {
  const { disk } = loopDisk(context);
  const file = join(disk.path, 'file');
  writeFileSync(file, 'old');
  spawnSync('sync', ['-f', file]);
  writeFileSync(file, 'new', { flag: 'r+' });
  disk.cutPower();
  disk.unmount();
  disk.mount();
  expect(readFileSync(file, 'utf8')).toBe('old');
});

test('all that was shown outlasts power cuts on ext4', async (context) => {
  const { disk, folder } = loopDisk(context);
  expect((await cutRealPower(disk, folder, 8)).rounds).toBeGreaterThan(0);
});

test('on a file system that is really full, the cabinet locks, names it, and settles and cashes out', async (context) => {
  const { disk } = loopDisk(context);
  const room = new ScratchRoom(oneTable());
  room.flags[3] = join(disk.path, 'data');
  const console = room.open();
  await console.ask('play one;insert 100;hands 100');
  // A round that ends a little way into a block leaves the next record room there, which proves nothing.
  const logBytes = () => readFileSync(join(room.flags[3], 'cabinets/6192_one/log/00000001.jsonl')).length;
  for (await console.ask('bet 1;deal'); logBytes() % 4096 < 3300;) await console.ask('draw;bet 1;deal');
  disk.fill();
  expect(statfsSync(disk.path).bavail).toBe(0);

  const drawn = await console.ask('draw');
  expect(drawn).toMatchObject({
    ok: true,
    view: { locks: [{ kind: 'disk_full', cause: expect.stringContaining(room.flags[3]) }] },
  });
  disk.fill();
  expect(await console.ask('stop')).toMatchObject({
    ok: true,
    code: 'take_ticket',
    parameters: { credits: drawn.view.credits },
  });
  await console.signal('SIGKILL');
  disk.fill();
  expect(room.type('play one')[0].view).toMatchObject({ credits: 0, locks: [{ kind: 'disk_full' }] });

  rmSync(join(disk.path, 'filler'));
  expect(room.type('play one;insert 5').at(-1).view).toMatchObject({ credits: 500, locks: [] });
  expect(room.run('audit').status).toBe(0);
});

test('a second writer is refused, also from another network namespace', async (context) => {
  needs(context, spawnSync('unshare', ['--net', 'true']).status === 0, 'Needs root, for unshare --net.');
  const room = new ScratchRoom(oneTable());
  await room.open().ask('play one;insert 5');
  const run = (...args) =>
    spawnSync('unshare', ['--net', process.execPath, ...vpcabArguments, ...args, ...room.flags, '--json'], {
      input: 'play one\nstop\n',
      encoding: 'utf8',
    }).stdout;
  expect(run('console')).toContain('is in use');
  expect(JSON.parse(run('status')).cabinets).toMatchObject([{ running: true, credits: 500 }]);
});
