import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Watchdog } from '../../electron/watchdog.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function watched() {
  const seen = { hangs: 0, late: [], answers: true };
  const watchdog = new Watchdog(4000, {
    ping: () => seen.answers && watchdog.answered(),
    hung: () => seen.hangs++,
    late: (isLate) => seen.late.push(isLate),
  });
  const pass = (ms, answers) => {
    seen.answers = answers;
    vi.advanceTimersByTime(ms);
  };
  return { seen, watchdog, pass };
}

test('a page that answers once and then takes 20 s over its first frame is left alone', () => {
  const { seen, watchdog, pass } = watched();
  watchdog.watch();
  pass(1000, true);
  pass(20_000, false);
  watchdog.started();
  pass(5000, true);
  expect(seen).toMatchObject({ hangs: 0, late: [] });
});

test.for([45, 200, 900])('a start that takes %i s ends in a game', (seconds) => {
  const { seen, watchdog, pass } = watched();
  let tries = 0;
  for (; tries === seen.hangs && tries < 10; tries++) {
    watchdog.watch();
    pass(seconds * 1000, false);
  }
  expect(tries).toBe(Math.ceil(Math.log2(seconds / 30)) + 1);
});

test('a hang is told within 1.5 s and ended at its limit, which a steady run brings back down', () => {
  const { seen, watchdog, pass } = watched();
  const hangsAfter = (steadyMs) => {
    const before = seen.hangs;
    watchdog.watch();
    watchdog.started();
    pass(steadyMs, true);
    pass(1500, false);
    expect(seen.late.at(-1)).toBe(true);
    let silentMs = 1500;
    for (; seen.hangs === before; silentMs += 500) pass(500, false);
    expect(seen.late.at(-1)).toBe(false);
    return Math.floor(silentMs / 1000);
  };
  expect([1000, 1000, 1000, 600_000].map(hangsAfter)).toEqual([4, 8, 16, 4]);
});
