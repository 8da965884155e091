import { describe, expect, test } from 'vitest';
import { junkRound, pairRound, Table } from './support.ts';

/** An Ultimate X cabinet whose three lines have each banked the award of a pair. */
async function banked(deck = '', options = {}) {
  const table = await Table.with({ kind: 'ultimate_x_multi', deck: pairRound(3) + deck, ...options });
  await table.must('feature', { on: true });
  await table.round();
  table.banked = new Array(3).fill(table.award('jacks_or_better'));
  expect(table.view.multipliers).toEqual(table.banked);
  return table;
}

test('the next occupant inherits the bank, which pays once, even with the feature off and one coin', async () => {
  const table = await banked(pairRound(3));
  await table.cashOut();
  await table.restart();
  await table.insert(100);
  await table.round([1, 2], 1);
  expect(table.view.win).toBe(3 * table.pay('jacks_or_better') * table.banked[0]);
  expect(table.view.multipliers).toEqual([1, 1, 1]);
  expect(table.disk.text(table.files.bank)).toMatch(/banks: \{\}/);
});

test('an award replaces, and a loss uses the bank up', async () => {
  const table = await banked(pairRound(3) + junkRound(3));
  await table.round();
  expect(table.view.multipliers).toEqual(table.banked);
  await table.round();
  expect(table.view).toMatchObject({ win: 0, multipliers: [1, 1, 1] });
});

test.each([
  ['game', { game: 'ddb' }, { game: 'jacks' }],
  ['payout', { tier: 'low' }, { tier: 'full' }],
  ['denomination', { credits: 50 }, { credits: 1 }],
  ['hands', { hands: 5 }, { hands: 3 }],
])('a switch of %s does not carry the bank, and does not lose it', async (type, away, back) => {
  const table = await banked();
  await table.must(type, away);
  expect(new Set(table.view.multipliers)).toEqual(new Set([1]));
  await table.round();
  await table.must(type, back);
  expect(table.view.multipliers).toEqual(table.banked);
});

test('a missing bank file is a logged reset, and the earlier copy is then an older one', async () => {
  const table = await banked(junkRound(3));
  const copy = table.disk.text(table.files.bank);
  table.disk.tamper(table.files.bank, null);
  await table.round();
  expect(table.view.lastRound.multipliers).toEqual([1, 1, 1]);
  expect(table.events).toContain('banks_reset');
  await table.expectSound();
  table.disk.tamper(table.files.bank, copy);
  await table.restart();
  expect(table.view.locks).toMatchObject([{ kind: 'bank', cause: expect.stringContaining('older copy') }]);
});

test('a reset stands even if the deletion had not reached the disk', async () => {
  for (let seed = 1; seed <= 8; seed++) {
    const table = await banked(junkRound(3), { seed });
    table.disk.calls.remove(table.files.bank);
    await table.round();
    await table.restart();
    expect(table.locks).toEqual([]);
  }
});

describe.each([
  ['is corrupt', () => '\0\0\0: ['],
  ['is corrupt', () => ''],
  ['has been edited', (text) => text.replace('[2,', '[12,')],
  ['is an older copy', (_, older) => older],
  ['has format version 2', (text) => text.replace('version: 1', 'version: 2')],
])('a bank file that %s', (cause, spoil) => {
  test.each(['at boot', 'while running'])('blocks deals and bills, not cash-out, %s', async (when) => {
    const table = await banked(pairRound(3));
    const { disk, files } = table;
    const older = disk.text(files.bank);
    await table.round();
    const spoilt = spoil(disk.text(files.bank), older);
    disk.tamper(files.bank, spoilt);
    if (when === 'at boot') await table.restart();

    await table.must('bet', { coins: 5 });
    expect((await table.send({ type: 'deal' })).error).toContain(`${files.bank} ${cause}`);
    expect((await table.audit()).problems).toEqual([expect.stringContaining(cause)]);
    await table.wait(500);
    expect(await table.insert(100)).toBe('refused');
    expect((await table.cashOut()).barcode).toHaveLength(18);
    expect(disk.text(files.bank)).toBe(spoilt);

    await table.turnKey('attendant');
    expect(await table.refusal('set_bank_aside')).toMatch(/operator key/);
    await table.turnKey('operator');
    await table.must('set_bank_aside');
    expect([table.locks, table.view.multipliers, disk.text(`${files.bank}.kept-1`)]).toEqual([[], [1, 1, 1], spoilt]);
    await table.expectSound();
  });
});

test('an unreadable bank file blocks deals until it can be read', async () => {
  const table = await banked();
  table.onDiskCall = (_call, path) => (path === table.files.bank ? 'EIO' : undefined);
  await table.must('bet', { coins: 5 });
  expect((await table.send({ type: 'deal' })).error).toMatch(/unreadable/);
  table.onDiskCall = () => {};
  await table.wait(2000);
  expect([table.locks, table.view.multipliers]).toEqual([[], table.banked]);
});

test('damage during a round is set aside, and the round settles from its stake', async () => {
  const table = await banked(pairRound(3));
  await table.deal();
  table.disk.tamper(table.files.bank, 'junk');
  await table.must('draw');
  expect(table.view.win).toBe(3 * 5 * table.pay('jacks_or_better') * table.banked[0]);
  expect(table.disk.text(`${table.files.bank}.kept-1`)).toBe('junk');
  expect([table.locks, table.events]).toEqual([[], expect.arrayContaining(['banks_reset'])]);
  await table.expectSound();
});
