// A file that is moved out of the way must stay gone, also if the process died before that was on the disk.
import { expect, test } from 'vitest';
import { backUp, restoreOnto, spoilRecord } from '../cabinet/mishaps.ts';
import { junkRound, pairRound, Table } from '../cabinet/support.ts';

/** Its bank file is there, and holds no multiplier. */
async function withSpentBank(seed) {
  const table = await Table.with({ seed, kind: 'ultimate_x_single', deck: pairRound() + junkRound() });
  await table.must('feature', { on: true });
  for (let round = 0; round < 2; round++) await table.round();
  return table;
}

/** Settles when the process has been killed, at the first disk call after the bank file's rename. */
function killAfterRename(table) {
  let isRenamed = false;
  return new Promise((resolve) => {
    table.onDiskCall = (call, path) => {
      if (!isRenamed) return void (isRenamed = call === 'rename' && path === table.files.bank);
      table.onDiskCall = () => {};
      resolve(table.kill());
    };
  });
}

async function newEpoch(table) {
  await table.turnKey('operator');
  await table.send({ type: 'new_epoch', credits: 1985, handpays: 0 });
}

test.each([1, 2, 3, 4, 5, 6])(
  'a bank file that a killed epoch set aside does not come back (seed %i)',
  async (seed) => {
    const table = await withSpentBank(seed);
    await spoilRecord(table, 'stake');
    await Promise.all([killAfterRename(table), newEpoch(table)]);
    await newEpoch(await table.start());
    await table.restart();
    expect([table.books.epoch.number, table.locks]).toEqual([2, []]);
  },
);

test.each([1, 2, 3, 4, 5, 6])('nor does one that a killed restore set aside (seed %i)', async (seed) => {
  const table = await withSpentBank(seed);
  const { disk, files } = table;
  const bank = disk.calls.read(files.bank);
  await restoreOnto(table, await backUp(table));
  // As it was when the restore had been committed, and nothing had been moved yet.
  table.kill();
  disk.calls.rename(files.folder, files.incoming);
  disk.tamper(files.bank, bank);
  await Promise.all([killAfterRename(table), table.start()]);
  await table.start();
  await table.restart();
  expect(table.locks).toEqual(['unconfirmed']);
});
