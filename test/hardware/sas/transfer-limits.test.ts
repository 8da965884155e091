// Transfers at the edges of the limits, and what they do to the seat and the screen.
import { expect, test } from 'vitest';
import { junkRound, ROYAL } from '../../core/cabinet/support.ts';
import { enrolled, lockOf } from './enrolled.ts';

const limited = (credits, options) =>
  enrolled({ settings: { limits: { handpay: 1000, credits: 2500 } }, ...options }, credits);
const lockFor = (table, conditions) => lockOf(table, `74 00 ${conditions} 30 00`);

test('a transfer may fill the meter to its limit, and not a credit more', async () => {
  const table = await limited(2000);
  const statusOf = async (credits) => (await table.transfer({ amounts: [credits] })).status;
  expect([await statusOf(501), await statusOf(500), table.view.credits]).toEqual(['84', '00', 2500]);
});

test.each([
  [2000, 500, false],
  [2000, 501, true],
  [0, 999, false],
  [0, 1000, true],
])('with %i on the meter, whether a bonus of %i is a handpay is %s', async (before, credits, isHandpay) => {
  const table = await limited(before);
  await table.transfer({ type: '10', amounts: [credits] });
  expect([table.view.credits - before, table.view.handpay?.credits]).toEqual(
    isHandpay ? [0, credits] : [credits, undefined],
  );
  expect(table.view.message?.code === 'bonus_paid').toBe(!isHandpay);
  expect(table.books.history.handpays).toMatchObject(isHandpay ? [{ what: 'bonus_due', credits }] : []);
});

test('a bonus of nothing calls no attendant and takes no seat, and is in the history', async () => {
  const table = await limited(0);
  expect(await table.transfer({ type: '11' })).toMatchObject({ status: '00', position: '01' });
  expect(table.view).toMatchObject({ handpay: null, occupied: false, message: null });
});

test('money that comes in takes the seat, and the seat is left with the last credit', async () => {
  const table = await limited(0);
  const isOccupiedAfter = async (type, credits) => (
    await table.transfer({ type, amounts: [credits] }),
    table.view.occupied
  );
  expect([await isOccupiedAfter('00', 500), await isOccupiedAfter('80', 499), await isOccupiedAfter('80', 1)]).toEqual([
    true,
    true,
    false,
  ]);
});

test('an older ID may bring back the money that it took', async () => {
  const table = await limited(2000);
  await table.transfer({ id: 'a', type: '80', amounts: [100] });
  await table.transfer({ id: 'b', amounts: [1] });
  expect([(await table.transfer({ id: 'a', amounts: [100] })).status, table.view.credits]).toEqual(['00', 2001]);
});

test('the lock is held if any of the transfers that it is for could be made', async () => {
  const table = await limited(2000);
  await table.ask('01 ');
  expect([await lockFor(table, '01'), await lockFor(table, '03')]).toEqual(['FF', '00']);
});

test('a lock for a bonus does not wait behind a handpay', async () => {
  const table = await limited(2000, { deck: ROYAL });
  await table.round([1, 2, 3, 4, 5]);
  expect([await lockFor(table, '08'), table.locks]).toEqual(['FF', ['handpay']]);
});

test('a lock that waits for the hand outlasts a transfer that waits too, and ends with it', async () => {
  const table = await limited(2000, { deck: junkRound() });
  await table.deal();
  await lockFor(table, '03');
  expect((await table.transfer({ amounts: [100] })).status).toBe('40');
  expect([await lockOf(table), table.view.message]).toEqual(['40', null]);
  await table.must('draw');
  expect([table.view.credits, table.locks]).toEqual([2095, []]);
});
