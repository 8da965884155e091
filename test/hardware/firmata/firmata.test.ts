import { expect, test } from 'vitest';
import { BUTTONS, DOORS, LAMPS, STAFF_KEYS } from '../../../core/contract/deck.ts';
import { createFirmataDeck } from '../../../hardware/drivers.ts';
import { resolvePins } from '../../../hardware/firmata/pins.ts';
import { seededRandom } from '../../../core/game/random.ts';
import { bytes, Rig } from '../rig.ts';

const all = (names, value) => Object.fromEntries(names.map((name) => [name, value]));

async function deckRig(options = {}, prepare = () => {}) {
  const events = [];
  const rig = new Rig('deck', options, (port, surroundings) => {
    const driver = createFirmataDeck({ pins: options.pins }, port, surroundings);
    driver.start({ report: (event) => events.push(event) });
    return driver;
  });
  prepare(rig);
  rig.boot();
  await rig.clock.advance(10);
  const presses = () => events.filter((event) => event.down).map((event) => event.button);
  return Object.assign(rig, { events, presses, first: events.splice(0) });
}

test('the default map fills pins 22 to 50', () => {
  const { buttons, doors, keys, lamps } = resolvePins({ buttons: { hold2: null } });
  expect([buttons.get('hold1'), buttons.has('hold2'), buttons.get('service')]).toEqual([22, false, 32]);
  expect([doors.get('main'), keys.get('operator'), lamps.get('tower_alert')]).toEqual([33, 37, 50]);
});

test('doors and keys are reported before the deck is called good', async () => {
  const { first } = await deckRig({}, ({ simulator }) => simulator.setDoor('logic', true));
  expect(first).toEqual([
    ...DOORS.map((door) => ({ type: 'door', door, open: door === 'logic' })),
    ...STAFF_KEYS.map((key) => ({ type: 'key', key, turned: false })),
    { type: 'status', fault: null },
  ]);
});

test('a small board speaks the known bytes', async () => {
  const buttons = { ...all(BUTTONS, null), hold1: 2, hold2: 3, hold3: 4, hold4: 5, hold5: 6, deal_draw: 7 };
  const pins = {
    buttons,
    doors: { ...all(DOORS, null), main: 8 },
    keys: all(STAFF_KEYS, null),
    lamps: { ...all(LAMPS, null), deal_draw: 9 },
  };
  let sent;
  const rig = await deckRig({ pins, pinCount: 20 }, (early) => (sent = early.record('to_device')));
  rig.driver.setLamps(all(LAMPS, 'on'));
  expect(sent.join(' ')).toMatch(/^FF .*F4 02 0B .*F4 08 0B .*F4 09 01 .*D0 01 D1 01 F0 6D 02 F7 .*F5 09 01$/);
  const heard = rig.record('to_host');
  await rig.clock.resolve(rig.simulator.tap('hold1'));
  rig.simulator.press('deal_draw');
  rig.simulator.setDoor('main', true);
  expect(heard).toEqual(['90 78 01', '90 7C 01', '90 7C 00', '91 01 00']);
});

test('a bounce on Deal is one press, however long it chatters', async () => {
  const { simulator, clock, events } = await deckRig();
  for (let edge = 0; edge < 40; edge++) {
    simulator[edge % 2 ? 'release' : 'press']('deal_draw', 2);
    await clock.advance(20);
  }
  await clock.advance(100);
  expect(events.map((event) => event.down)).toEqual([true, false]);
});

test('a bounce that is read late, after a stall, is still one press', async () => {
  const { simulator, clock, presses, scope } = await deckRig();
  simulator.press('deal_draw');
  simulator.release('deal_draw');
  await clock.advance(0);
  scope.steadyMs = () => clock.now + 200;
  await clock.advance(55);
  simulator.press('deal_draw');
  await clock.advance(100);
  expect(presses()).toEqual(['deal_draw']);
});

test('all buttons at once, and quick taps of one, each count', async () => {
  const { simulator, clock, presses } = await deckRig();
  await clock.resolve(Promise.all([...BUTTONS, 'deal_draw'].map((button) => simulator.tap(button, 1))));
  expect(presses().sort()).toEqual([...BUTTONS, 'deal_draw'].sort());
});

test('a button found down is no press, is reported stuck, and leaves the others working', async () => {
  const { simulator, clock, events, presses } = await deckRig({}, (rig) => rig.simulator.press('bet_max'));
  await clock.advance(11_000);
  await clock.resolve(simulator.tap('hold3'));
  simulator.release('bet_max');
  await clock.advance(100);
  expect(presses()).toEqual(['hold3']);
  expect(events.filter((event) => event.button === 'bet_max').map((event) => event.stuck)).toEqual([true, false]);
});

test('lamps light, blink, come back after a restart, and go out at the end', async () => {
  const { simulator, clock, driver } = await deckRig({ bootMs: 2000 });
  driver.setLamps({ ...all(LAMPS, 'off'), hold1: 'on', tower_alert: 'blink' });
  simulator.restart();
  await clock.advance(3100);
  const seen = new Set();
  await clock.until(() => !seen.add(LAMPS.filter((lamp) => simulator.lamps[lamp]).join()), 2000);
  expect(seen).toEqual(new Set(['hold1', 'hold1,tower_alert']));
  await driver.stop();
  await clock.advance(0);
  expect([simulator.lamps, clock.pendingTimers]).toEqual([all(LAMPS, false), 0]);
});

test('a board that restarts unannounced and answers with zeros presses nothing and shuts no door', async () => {
  const rig = await deckRig({}, ({ simulator }) => simulator.setDoor('main', true));
  rig.disturb(
    'to_host',
    () => true,
    () => [bytes('92 00 00 93 00 00 94 00 00')],
  );
  rig.simulator.restart();
  await rig.clock.advance(3000);
  expect(rig.events.filter((event) => event.down || event.turned || (event.door === 'main' && !event.open))).toEqual(
    [],
  );
  expect(rig.events.filter((event) => event.type === 'status').map(({ fault }) => fault?.kind)).toEqual([
    'lost',
    undefined,
  ]);
});

test('one damaged report does not turn a key', async () => {
  const rig = await deckRig();
  rig.disturb(
    'to_host',
    (chunk) => chunk[0] === 0x94,
    (chunk) => [chunk.with(1, chunk[1] ^ 0x20)],
  );
  await rig.clock.advance(3000);
  expect(rig.events).toEqual([]);
});

test('a silent board is lost within seconds, lets go of buttons and keys, and comes back', async () => {
  const { simulator, clock, events } = await deckRig();
  simulator.setKey('operator', true);
  simulator.press('hold1');
  await clock.advance(100);
  events.length = 0;
  simulator.fault('silent');
  await clock.advance(5000);
  expect(events).toMatchObject([{ down: false }, { turned: false }, { fault: { kind: 'lost' } }]);
  await clock.advance(25_000);
  simulator.clear();
  await clock.advance(6000);
  expect(events.slice(-2)).toEqual([
    { type: 'key', key: 'operator', turned: true },
    { type: 'status', fault: null },
  ]);
});

test('the default map on an Uno names the pin that is missing', async () => {
  const { first } = await deckRig({ pinCount: 20 });
  expect(first).toMatchObject([{ fault: { cause: 'The button board cannot use pin 22.' } }]);
});

test('nothing is sent to a board that may be in its boot loader, and one that was not reset is asked after 4 s', async () => {
  let sent;
  const { clock, simulator, events } = await deckRig({}, (rig) => {
    sent = rig.record('to_device');
    rig.simulator.fault('silent');
  });
  simulator.clear();
  await clock.advance(3900);
  expect(sent).toEqual([]);
  await clock.advance(200);
  expect(events.at(-1)).toEqual({ type: 'status', fault: null });
});

const pour = (rig, chunk) => rig.simulator.send(chunk);
const counts = (event) => event.down || event.turned || event.open === false;

test.each([1, 6, 64])('random bytes at full speed, %i at a time, press, turn and shut nothing', async (size) => {
  for (let seed = 0; seed < 5; seed++) {
    const random = seededRandom(seed);
    const rig = await deckRig({}, ({ simulator }) => simulator.setDoor('main', true));
    for (let sent = 0; sent < 30_000; sent += size) {
      pour(
        rig,
        Uint8Array.from({ length: size }, () => random(0x100)),
      );
      if (sent % 192 === 0) await rig.clock.advance(192 / 5.76);
    }
    await rig.clock.advance(1900);
    expect(rig.events.splice(0)).toMatchObject([{ fault: { cause: expect.stringContaining('noise') } }]);
    await rig.clock.advance(200);
    await rig.clock.resolve(rig.simulator.tap('hold1'));
    expect([rig.presses(), rig.events[0]]).toEqual([['hold1'], { type: 'door', door: 'main', open: true }]);
  }
});

test.each([
  ['stray data', '05'],
  ['half a message', '92 40'],
  ['an unknown message', 'A0 01 02'],
  ['an analog value', 'E0 01 02'],
  ['a port with no inputs', '97 00 00'],
  ['a pin that is no input', '92 41 01'],
])('after %s, a real press, key and shut door wait for a clean line', async (_name, noise) => {
  const rig = await deckRig({}, ({ simulator }) => simulator.setDoor('main', true));
  pour(rig, bytes(noise));
  rig.simulator.press('cash_out');
  rig.simulator.setKey('operator', true);
  rig.simulator.setDoor('main', false);
  await rig.clock.advance(1900);
  expect(rig.events.filter(counts)).toEqual([]);
  await rig.clock.advance(200);
  expect(rig.presses()).toEqual([]);
  expect(rig.events).toEqual(expect.arrayContaining([{ type: 'key', key: 'operator', turned: true }]));
});

test('a line that keeps going bad is believed ever more slowly, so its faults are few', async () => {
  const rig = await deckRig();
  for (let burst = 0; burst < 200; burst++) {
    pour(rig, bytes('05'));
    await rig.clock.advance(3000);
  }
  expect(rig.events.filter((event) => event.type === 'status')).toHaveLength(3);
  await rig.clock.advance(80_000);
  pour(rig, bytes('05'));
  await rig.clock.advance(2100);
  expect(rig.events.at(-1)).toEqual({ type: 'status', fault: null });
});

test('an unkind deck never makes a press that nobody made', async () => {
  let faults = 0;
  for (let seed = 0; seed < 10; seed++) {
    const rig = await deckRig({ unkind: seededRandom(seed) });
    for (let tap = 0; tap < 100; tap++) await rig.clock.resolve(rig.simulator.tap('hold1'));
    expect(new Set(rig.presses())).not.toContainEqual(expect.not.stringMatching('hold1'));
    expect(rig.presses().length).toBeLessThanOrEqual(100);
    faults += rig.events.filter((event) => event.fault).length;
  }
  expect(faults).toBeGreaterThan(0);
});
