import { expect, test } from 'vitest';
import { parseFromScreen } from '../../core/contract/screen.ts';
import { DeckInputs } from '../../hardware/deck/inputs.ts';
import { ContactQueue } from '../../host/kiosk/keyboard.ts';
import { VirtualClock } from '../support/virtual-clock.ts';

test("taps with no pause between them all pass the driver's debounce, in order", async () => {
  const clock = new VirtualClock();
  const heard = [];
  const inputs = new DeckInputs(clock, ({ down, button }) => down && heard.push(button));
  const taps = ['deal_draw', 'deal_draw', 'hold1', 'hold1', 'hold2', 'hold1', 'deal_draw'];
  for (const button of taps) inputs.button(button, false);
  const queue = new ContactQueue(clock, (button, down) => inputs.button(button, down));
  for (const button of taps) for (const down of [true, true, false]) queue.set(button, down);
  expect(heard).toEqual(['deal_draw']);
  await clock.advance(1000);
  expect(heard).toEqual(taps);
});

test("the host takes only the screen's own messages, whole and small", () => {
  const request = { type: 'command', command: { type: 'deal' }, moment: { round: 0, roundOpen: false } };
  const good = { type: 'request', id: 1, request };
  expect(parseFromScreen(JSON.stringify(good))).toEqual(good);
  const bad = [
    { ...good, request: { ...request, moment: undefined } },
    { ...good, request: { ...request, key: 'operator' } },
    { ...good, request: { ...request, command: 'x'.repeat(5000) } },
    { type: 'shown', round: -1, roundOpen: true },
    null,
  ];
  for (const text of [...bad.map((one) => JSON.stringify(one)), '{', good]) expect(parseFromScreen(text)).toBeNull();
});
