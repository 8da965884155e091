import { describe, expect, test } from 'vitest';
import { enrolled } from '../../hardware/sas/enrolled.ts';
import { backUp, restoreOnto, spoilRecord } from './mishaps.ts';
import { junkRound, pairRound } from './support.ts';

/** With $1.00 in cash, and 7 restricted and 6 nonrestricted credits. */
async function withFreePlay(options = {}) {
  const table = await enrolled({ ...options, slotHost: { validation: 'enhanced' } });
  await table.ask('4C 21 43 65 00 00 00');
  await table.transfer({ id: 'gift', amounts: [100, 7, 6] });
  await table.listen(1200);
  return table;
}

test('restricted credits are wagered first, then nonrestricted ones, and a win is cash', async () => {
  const table = await withFreePlay({ deck: pairRound() + junkRound() + junkRound() });
  await table.round();
  expect(table.kinds()).toEqual([105, 2, 6]);
  await table.round();
  expect(table.kinds()).toEqual([105, 0, 3]);
  await table.round();
  expect([table.kinds(), table.view.lastRound.freePlay]).toEqual([[103, 0, 0], 3]);
  expect([await table.meter('19'), await table.meter('1A'), await table.meter('00')]).toEqual([7, 6, 15]);
  await table.expectSound();
});

describe('restricted credits never become cash', () => {
  test('by a cash-out, which says that they stay', async () => {
    const table = await withFreePlay();
    await table.cashOut();
    expect([table.meters.ticketOut, table.kinds(), table.view.lamps.cash_out]).toEqual([106, [0, 7, 0], 'off']);
    await table.cashOut();
    expect([table.meters.ticketOut, table.view.message.text]).toEqual([
      106,
      'Free play cannot be cashed out. $0.07 stays on the machine.',
    ]);
  });

  test('by a handpay', async () => {
    const table = await withFreePlay({ printer: false });
    await table.cashOut();
    expect([table.view.handpay.credits, table.kinds()]).toEqual([106, [0, 7, 0]]);
  });

  test.each(['restart', 'evict'])('by the refund of a %s', async (how) => {
    const table = await withFreePlay({ deck: junkRound() });
    await table.round();
    await table.deal();
    await table.turnKey('attendant');
    await (how === 'evict' ? table.must('evict') : table.restart());
    await table.until(() => !table.view.busy);
    expect([table.kinds(), table.meters.ticketOut]).toEqual(how === 'evict' ? [[0, 2, 0], 106] : [[100, 2, 6], 0]);
    await table.expectSound();
  });

  test('but an operator can cancel them, which is metered', async () => {
    const table = await withFreePlay();
    await table.turnKey('attendant');
    expect(await table.refusal('cancel_free_play')).toContain('operator');
    await table.turnKey('operator');
    await table.must('cancel_free_play');
    expect([table.kinds(), table.meters.adjustedOut, table.events]).toEqual([
      [100, 0, 6],
      7,
      expect.arrayContaining(['free_play_cancelled']),
    ]);
    expect(await table.refusal('cancel_free_play')).toContain('no restricted credits');
    await table.expectSound();
  });

  test.each([
    ['transfer', 113, [100, 7, 6]],
    ['transfer', 500, [487, 7, 6]],
    ['stake', 113, [100, 7, 6]],
    ['stake', 5, [0, 5, 0]],
  ])('by a new epoch that has lost the %s, at %i credits', async (type, credits, kinds) => {
    const table = await withFreePlay();
    await table.deal();
    await spoilRecord(table, type);
    await table.turnKey('operator');
    const { message } = await table.must('new_epoch', { credits, handpays: 0 });
    expect([table.kinds(), message]).toEqual([kinds, expect.stringContaining(`$0.0${kinds[1]} stays restricted`)]);
    await table.listen(400);
    expect((await table.transfer({ id: 'gift', amounts: [100, 7, 6] })).status).toBe('81');
    await table.expectSound();
  });

  test('by a restore of a backup from before they came', async () => {
    const table = await enrolled({}, 2000);
    const backup = await backUp(table);
    await table.transfer({ amounts: [0, 700] });
    await restoreOnto(table, backup);
    await table.turnKey('operator');
    await table.must('confirm_books', { credits: 2700, handpays: 0 });
    expect(table.kinds()).toEqual([2000, 700, 0]);
    await table.expectSound();
  });
});

test('a transfer that was pending in a backup is not made again on a new disk', async () => {
  const table = await enrolled({ settings: { onInterruption: 'resume' } }, 2000);
  await table.deal();
  await table.transfer({ amounts: [500] });
  await restoreOnto(table, await backUp(table), { isNewDisk: true });
  await table.turnKey('operator');
  await table.must('confirm_books', { credits: 2000, handpays: 0 });
  await table.listen(1200);
  expect([table.view.credits, (await table.interrogate()).status]).toEqual([2000, 'FF']);
});
