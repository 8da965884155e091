import { expect, test } from 'vitest';
import { Table } from './support.ts';

async function onScreen(options = {}) {
  const table = await new Table({ kind: 'hot_roll', hasScreen: true, ...options }).start();
  table.cabinet.setScreenUp(true);
  return table;
}

test.each([
  ['dealt', (table) => table.round([1], 1)],
  [
    'only chosen',
    (table) =>
      table
        .round()
        .then(() => table.must('bet', { coins: 1 }))
        .then(() => table.wait(1100)),
  ],
  ['refunded', (table) => table.deal([1], 1)],
])('a one-coin bet that was %s is still the bet after a restart', async (_, choose) => {
  const table = await Table.with();
  await choose(table);
  await table.restart();
  expect(table.view.nextBet.coins).toBe(1);
});

test('the feature outlasts a refund, and not its occupant', async () => {
  const table = await Table.with({ kind: 'hot_roll' });
  await table.must('feature', { on: true });
  await table.deal();
  await table.restart();
  expect(table.view).toMatchObject({ feature: true, roundOpen: false });
  await table.cashOut();
  await table.insert(500);
  await table.restart();
  expect(table.view).toMatchObject({ feature: false, lastRound: null });
});

test('the next occupant sees nothing of the last one', async () => {
  const table = await Table.with();
  await table.round();
  const { occupant } = table.view;
  await table.cashOut();
  await table.insert(500);
  expect(table.view).toMatchObject({ occupant: occupant + 1, lastRound: null, win: 0, cards: [], lines: [] });
});

test('a touch keeps an occupant with no credits, and the staff menu', async () => {
  const table = await onScreen();
  await table.must('feature', { on: true });
  await table.turnKey('attendant');
  for (let touch = 0; touch < 4; touch++) {
    await table.wait(50_000);
    table.cabinet.touched();
  }
  expect(table.view).toMatchObject({ feature: true, staff: { page: 'home' } });
});

test('the word of a refund goes once it has been in sight, and a refusal on the screen speaks of money', async () => {
  const table = await onScreen();
  await table.insert(100);
  await table.deal();
  await table.restart();
  await table.wait(60_000);
  table.cabinet.setScreenUp(true);
  await table.wait(10_000);
  expect(table.view.message.code).toBe('bet_returned');
  await table.wait(6000);
  expect(table.view.message).toBeNull();

  await table.must('denomination', { credits: 50 });
  await table.press('bet_max');
  expect(table.view.message.text).toMatch(/^This bet costs \$7\.50, and you have \$1\.00\./);
});
