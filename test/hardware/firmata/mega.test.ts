import { expect, test } from 'vitest';
import { DOORS, LAMPS } from '../../../core/contract/deck.ts';
import { createFirmataDeck } from '../../../hardware/drivers.ts';
import { MemoryWire } from '../../../hardware/link/memory-wire.ts';
import { probe } from '../../../hardware/probe.ts';
import { silentLog, VirtualClock } from '../../support/virtual-clock.ts';
import { megaOn } from './mega.ts';

const BACK_WITHIN_MS = 5000;
const PATIENCE = { timeout: 300_000 };
/** Pin 43. */
const DEAL_LAMP = 1 << 6;

async function board(context) {
  const clock = new VirtualClock();
  const wire = new MemoryWire(clock);
  return { clock, wire, mega: await megaOn(context, wire, clock) };
}

async function deckOnMega(context, prepare = () => {}) {
  const rig = await board(context);
  const { clock, wire, mega } = rig;
  const events = [];
  for (const door of DOORS) mega.setContact(door, true);
  const driver = createFirmataDeck({}, wire.host, { clock, log: silentLog });
  driver.start({ report: (event) => events.push(event) });
  driver.setLamps({ ...Object.fromEntries(LAMPS.map((lamp) => [lamp, 'off'])), deal_draw: 'on', hold1: 'blink' });
  await prepare(rig);
  const comesBack = (limitMs = BACK_WITHIN_MS) => mega.until(() => events.at(-1)?.fault === null, limitMs);
  return { ...rig, events, comesBack };
}

test('real StandardFirmata starts, and has buttons, doors, keys and lamps', PATIENCE, async (context) => {
  const { mega, events, comesBack } = await deckOnMega(context);
  expect(await comesBack()).toBe(true);
  expect(events.splice(0).filter((event) => event.open || event.turned || event.down || event.fault)).toEqual([]);
  for (const [contact, isClosed] of [
    ['deal_draw', true],
    ['deal_draw', false],
    ['main', false],
    ['operator', true],
  ]) {
    mega.setContact(contact, isClosed);
    await mega.run(100);
  }
  await mega.run(6000);
  expect(events).toEqual([
    { type: 'button', button: 'deal_draw', down: true },
    { type: 'button', button: 'deal_draw', down: false },
    { type: 'door', door: 'main', open: true },
    { type: 'key', key: 'operator', turned: true },
  ]);
  expect(mega.outputs).toBe(DEAL_LAMP);
});

test('after a reset at any point between two beats, the deck is back within 5 s', PATIENCE, async (context) => {
  const { mega, events, comesBack, clock } = await deckOnMega(context);
  await comesBack();
  for (const phaseMs of [20, 300, 600, 980]) {
    await mega.until(() => clock.now % 1000 === phaseMs, 1000);
    events.length = 0;
    mega.reset();
    expect(await comesBack(), `${phaseMs} ms after a beat`).toBe(true);
    expect(events.filter((event) => event.down || event.turned || event.open)).toEqual([]);
    expect(await mega.until(() => mega.outputs === DEAL_LAMP, 100)).toBe(true);
  }
});

test('a boot loader that something else has woken is sent on its way', PATIENCE, async (context) => {
  const { comesBack } = await deckOnMega(context, async ({ mega }) => {
    await mega.run(500);
    mega.hear('41 54 0D');
  });
  expect(await comesBack(6500)).toBe(true);
});

test('a probe finds the board', PATIENCE, async (context) => {
  const { clock, wire, mega } = await board(context);
  let probed;
  void probe('firmata', wire.host, clock).then((result) => (probed = result));
  await mega.until(() => probed, BACK_WITHIN_MS);
  expect(probed).toMatchObject({ device: expect.stringMatching(/^Firmata 2\.\d board$/) });
});
