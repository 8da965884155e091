import { expect, test } from 'vitest';
import { BENCH_FAULT_NAMES, parseBenchAction } from '../../hardware/bench-actions.ts';
import { Bench } from '../../hardware/bench.ts';
import { createValidator } from '../../hardware/drivers.ts';
import { silentLog, VirtualClock } from '../support/virtual-clock.ts';
import { bill, FakeTill } from './rig.ts';

test.each([
  [' Insert  $20 ', { type: 'insert', dollars: 20 }],
  ['ticket 00-1234-5678-9012-3456', { type: 'ticket', number: '001234567890123456' }],
  ['door open', { type: 'door', door: 'main', open: true }],
  ['door cash-box close', { type: 'door', door: 'cash_box', open: false }],
  ['key operator', { type: 'key', key: 'operator', turned: true }],
  ['clear', { type: 'clear' }],
])('"%s" is understood', (text, action) => expect(parseBenchAction(text)).toEqual({ action }));

test.each(['', 'insert 3', 'ticket 12', 'fault constructor', 'press', 'clear jam now'])('"%s" is refused', (text) => {
  expect(parseBenchAction(text)).toEqual({ error: expect.any(String) });
});

test('faults, doors and keys show in the snapshot, and a missing device is named', async () => {
  const clock = new VirtualClock();
  const bench = new Bench(clock, { validator: { protocol: 'ebds' }, deck: {}, printer: {} });
  let changes = 0;
  bench.onChange(() => changes++);
  for (const fault of BENCH_FAULT_NAMES) await bench.act({ type: 'fault', fault });
  await bench.act({ type: 'door', door: 'logic', open: true });
  expect(bench.snapshot()).toMatchObject({ faults: BENCH_FAULT_NAMES, doors: { main: false, logic: true } });
  expect(changes).toBe(BENCH_FAULT_NAMES.length + 1);
  await bench.act({ type: 'clear' });
  expect(bench.snapshot().faults).toEqual([]);
  expect((await new Bench(clock, {}).act({ type: 'insert', dollars: 1 })).error).toBe(
    'The validator is not simulated.',
  );
});

test.each(['id003', 'ebds'])('a quick %s is ready in 100 ms and takes a bill in 200', async (protocol) => {
  const clock = new VirtualClock();
  const bench = new Bench(clock, { validator: { protocol } });
  const driver = createValidator({ protocol, pollMs: 20 }, bench.connectInMemory().validator.host, {
    clock,
    log: silentLog,
  });
  const till = new FakeTill();
  driver.start(till.owner(clock));
  driver.setAccepting(true);
  await clock.advance(100);
  const result = bench.act({ type: 'insert', dollars: 20 });
  await clock.advance(200);
  expect([till.credited, await result]).toEqual([[bill(20)], { ok: true, fate: 'stacked' }]);
});
