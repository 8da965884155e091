import { describe, expect, test } from 'vitest';
import { bill, bytes, TICKET } from '../rig.ts';
import { validatorRig } from './rig.ts';

describe.each([
  { protocol: 'id003' },
  { protocol: 'ebds' },
  { protocol: 'ebds', make: 'pyramid' },
  { protocol: 'ebds', make: 'minimal' },
])('%o', (firmware) => {
  test('every bill and a ticket are stacked and credited once', async () => {
    const { till, feed, simulator } = await validatorRig(firmware);
    const notes = [...[1, 5, 10, 20, 50, 100].map(bill), TICKET];
    for (const note of notes) expect(await feed(note)).toBe('stacked');
    expect(till.credited).toEqual(notes);
    expect(simulator.box).toEqual(notes);
    expect([till.faults, till.doubts, till.rejections]).toEqual([[null], [], []]);
  });

  test('$20 counts once while each save takes a second', async () => {
    const { till, feed } = await validatorRig(firmware);
    till.saveMs = 1000;
    await feed(bill(20));
    expect([till.credited, till.note, till.faults]).toEqual([[bill(20)], null, [null]]);
  });

  test('a ticket is held in escrow through 45 s of waiting', async () => {
    const { till, simulator, clock } = await validatorRig(firmware);
    till.saveMs = 45_000;
    const fate = simulator.insert(TICKET);
    await clock.advance(2000);
    till.saveMs = 0;
    expect(await clock.resolve(fate)).toBe('stacked');
  });

  test('a refused $100 goes back, and the $1 after it counts as $1', async () => {
    const { till, feed } = await validatorRig(firmware);
    till.answer = (event) => (event.note?.credits === 10_000 ? 'refused' : undefined);
    expect([await feed(bill(100)), await feed(bill(1))]).toEqual(['returned', 'stacked']);
    expect([till.credited, till.note]).toEqual([[bill(1)], null]);
  });

  test('a recorded $100 that slips back leaves nothing pending', async () => {
    const { till, feed, simulator } = await validatorRig(firmware);
    simulator.slipsNextNote = true;
    expect([await feed(bill(100)), till.note]).toEqual(['returned', null]);
    await feed(bill(1));
    expect([till.credited, till.doubts]).toEqual([[bill(1)], []]);
  });

  test('nothing is stacked or acknowledged while it cannot be stored', async () => {
    const { till, simulator, clock, reach } = await validatorRig(firmware);
    till.answer = () => 'retry';
    void simulator.insert(bill(20));
    await clock.advance(2000);
    expect(simulator.place).toBe('escrow');
    till.answer = (event) => (event.type === 'stacked' ? 'retry' : undefined);
    await clock.advance(20_000);
    expect([simulator.box, till.credited]).toEqual([[bill(20)], []]);
    till.answer = () => undefined;
    await reach(() => !till.note);
    expect(till.credited).toEqual([bill(20)]);
  });

  test('inhibited, it takes no note, but sees through the one on its way', async () => {
    const { till, simulator, clock, driver, feedTo } = await validatorRig(firmware);
    await feedTo(bill(5), 'transport');
    driver.setAccepting(false);
    await clock.advance(3000);
    expect([till.credited, await simulator.insert(bill(5))]).toEqual([[bill(5)], 'refused']);
  });

  test('an unknown note is reported as rejected, once', async () => {
    const { till, feed } = await validatorRig(firmware);
    expect(await feed(bill(3))).toBe('returned');
    expect(await feed({ kind: 'ticket', number: '1234' })).toBe('returned');
    expect([till.rejections.length, till.credited]).toEqual([2, []]);
  });

  test.each(['jam', 'box_full', 'box_removed', 'cheated', 'failure', 'silent'])('%s shows and clears', async (kind) => {
    const { till, simulator, clock, feed } = await validatorRig(firmware);
    simulator.fault(kind);
    await clock.advance(4000);
    expect(till.fault.kind).toBe(kind);
    await clock.advance(26_000);
    if (kind === 'silent') simulator.restart();
    simulator.clear();
    await feed(bill(10));
    expect(till.faults.map((fault) => fault?.kind)).toEqual([undefined, kind, undefined]);
    expect(till.credited).toEqual([bill(10)]);
  });

  test('a jam during stacking goes to the attendant', async () => {
    const { till, simulator, clock, feedTo } = await validatorRig(firmware);
    await feedTo(bill(50), 'stacker');
    simulator.fault('jam');
    await clock.advance(2000);
    simulator.clear();
    await clock.advance(2000);
    expect([till.doubts, till.credited, till.fault]).toEqual([[bill(50)], [], null]);
  });

  test.each([bill(100), TICKET])(
    '%o that reaches the box after the cabinet gave up is reported, once',
    async (note) => {
      const { till, simulator, clock, feedTo, feed } = await validatorRig(firmware);
      simulator.stallsNextNoteMs = 90_000;
      await feedTo(note, 'stacker');
      await clock.advance(60_000);
      till.giveUp();
      await clock.advance(40_000);
      expect([simulator.box, till.doubts, till.lateStacks]).toEqual([[note], [note], 1]);
      await feed(bill(1));
      expect([till.credited, till.doubts, till.lateStacks]).toEqual([[bill(1)], [note], 1]);
    },
  );

  test.each(['host', 'validator', 'both'])('a late note is not lost by a cut of %s at any step', async (who) => {
    for (let afterMs = 0; afterMs < 500; afterMs += 20) {
      const rig = await validatorRig(firmware);
      const { till, simulator, clock } = rig;
      simulator.stallsNextNoteMs = 62_000;
      await rig.feedTo(bill(100), 'stacker');
      await clock.advance(60_000);
      till.giveUp();
      till.saveMs = 100;
      await clock.advance(2200 + afterMs);
      if (who !== 'validator') rig.kill();
      if (who !== 'host') simulator.restart();
      if (who !== 'validator') rig.boot();
      await clock.advance(8000);
      expect([simulator.box.length, till.lateStacks + till.doubts.length], `after ${afterMs} ms`).toEqual([1, 2]);
    }
  });

  test('a bill that is not on the list to accept goes back, unrecorded', async () => {
    const { till, feed } = await validatorRig(firmware, { accept: [1, 5, 20] });
    expect([await feed(bill(100)), till.stored]).toEqual(['returned', null]);
    expect([await feed(bill(20)), await feed(TICKET)]).toEqual(['stacked', 'stacked']);
    expect(till.rejections).toEqual(['This cabinet takes only these bills: 1, 5, 20.']);
  });

  test('an unplugged adapter is opened again', async () => {
    const { till, wire, clock, feed } = await validatorRig(firmware);
    wire.unplug();
    await clock.advance(5000);
    expect(till.fault.cause).toMatch(/disconnected/);
    wire.plug();
    await clock.advance(3000);
    expect(await feed(bill(1))).toBe('stacked');
  });

  test.each(['FC FF 11', 'FC 00', '02 7F 20', '02 00'])('replies are read behind the noise %s', async (noise) => {
    const { till, wire, feed } = await validatorRig(firmware);
    const split = (chunk) => [...bytes(noise), ...chunk].map((byte) => Uint8Array.of(byte));
    wire.noise = (chunk, way) => (way === 'to_host' ? split(chunk) : [chunk]);
    await feed(bill(20));
    expect([till.credited, till.faults]).toEqual([[bill(20)], [null]]);
  });

  test('a validator for another currency is a fault, and takes nothing', async () => {
    const isPlain = firmware.make !== undefined;
    const { till, simulator } = await validatorRig(
      { ...firmware, currency: isPlain ? 'USD' : 'CAD' },
      { currency: isPlain ? 'CAD' : 'USD' },
    );
    expect(till.fault.cause).toMatch(/lists no (USD|CAD) notes/);
    expect(await simulator.insert(bill(20))).toBe('refused');
  });

  test('a trace masks the ticket, and stopping leaves no timer and no open mouth', async () => {
    const rig = await validatorRig(firmware, { trace: true });
    const frames = [];
    await rig.driver.stop();
    rig.log = { ...rig.log, debug: (fields) => frames.push(fields.bytes) };
    rig.boot();
    await rig.clock.advance(2000);
    await rig.feed(TICKET);
    expect(frames.join()).toMatch(/bytes masked/);
    expect(frames.join()).not.toMatch(/33 34 35/);
    await rig.driver.stop();
    await rig.clock.advance(0);
    expect([rig.clock.pendingTimers, rig.simulator.isAccepting]).toEqual([0, false]);
  });
});
