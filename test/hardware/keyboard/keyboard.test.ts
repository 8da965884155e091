import { expect, test } from 'vitest';
import { createKeyboardDeck } from '../../../hardware/drivers.ts';
import { silentLog, VirtualClock } from '../../support/virtual-clock.ts';

function keyboard(keys) {
  const clock = new VirtualClock();
  const events = [];
  const deck = createKeyboardDeck({ keys }, { clock, log: silentLog });
  deck.start({ report: (event) => events.push(event) });
  return { clock, deck, events, first: events.splice(0) };
}

test('auto-repeat and bounce make one press', async () => {
  const { clock, deck, events } = keyboard();
  for (const down of [true, true, false, true, true, false]) deck.key('Space', down);
  await clock.advance(100);
  expect(events).toEqual([true, false].map((down) => ({ type: 'button', button: 'deal_draw', down })));
});

test('a key map moves buttons, and wires doors and keys', async () => {
  const { clock, deck, events, first } = keyboard({ hold1: 'KeyS', door_main: 'F1', key_operator: 'F2' });
  expect(first).toMatchObject([{ door: 'main', open: false }, { key: 'operator', turned: false }, { fault: null }]);
  expect(['Digit1', 'KeyS', 'F1', 'F2'].map((code) => deck.key(code, true))).toEqual([false, true, true, true]);
  await clock.advance(100);
  expect(events).toMatchObject([{ button: 'hold1' }, { open: true }, { turned: true }]);
  await deck.stop();
  expect([events.length, clock.pendingTimers]).toEqual([3, 0]);
});

test('losing the keyboard lets go of buttons and staff keys, and leaves an open door open', async () => {
  const { clock, deck, events } = keyboard({ door_main: 'F1', key_operator: 'F2' });
  for (const code of ['Space', 'F1', 'F2']) deck.key(code, true);
  await clock.advance(100);
  events.length = 0;
  deck.releaseAll();
  await clock.advance(1000);
  expect(events.splice(0)).toMatchObject([{ turned: false }, { button: 'deal_draw', down: false }]);
  deck.key('F1', false);
  await clock.advance(100);
  expect(events).toEqual([{ type: 'door', door: 'main', open: false }]);
});
