import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { loadConfig } from '../../config/load.ts';
import { shippedTables } from '../../config/offer.ts';
import { ID003_CURRENCIES } from '../../config/schema.ts';
import { warningsOf } from '../../config/warnings.ts';
import { createPrinter } from '../../hardware/drivers.ts';
import { COUNTRIES } from '../../hardware/id003/codec.ts';
import { scratchFolder } from '../support/cli.ts';
import { TICKET_SLIP } from './escpos/slips.ts';
import { bill, Rig } from './rig.ts';
import { validatorRig } from './validator/rig.ts';

function load(hardware, rest = {}) {
  const file = join(scratchFolder(), 'cabinet.yaml');
  writeFileSync(
    file,
    stringify({ mode: 'floor', data: 'data', hardware, casino_tables: [{ id: 'a', game: 'video_poker' }], ...rest }),
  );
  return loadConfig(file);
}

function accepted(hardware) {
  try {
    return load(hardware).hardware;
  } catch {
    return null;
  }
}

test('every printer width that is accepted prints tickets and reports that fit it', async () => {
  const widths = Array.from({ length: 100 }, (_, columns) => columns).filter((columns) =>
    accepted({ printer: { protocol: 'escpos', port: 'p', columns } }),
  );
  expect([widths[0], widths.length]).toEqual([32, 17]);
  for (const columns of widths) {
    const rig = new Rig('printer', {}, (port, surroundings) => createPrinter({ columns }, port, surroundings));
    rig.boot();
    rig.driver.start({ status() {} });
    await rig.clock.advance(10);
    for (const slip of [
      TICKET_SLIP,
      { ...TICKET_SLIP, kind: 'report', title: 'PERIOD', rows: [['Bills', '$70.00']] },
    ]) {
      expect(await rig.clock.resolve(rig.driver.print(slip)), `${columns} columns`).toEqual({ outcome: 'printed' });
    }
    const [ticket, report] = rig.simulator.slips;
    expect(ticket.barcode).toBe(TICKET_SLIP.number);
    expect(report.lines).toContainEqual(expect.stringMatching(/^Bills +\$70\.00$/));
    expect([...ticket.lines, ...report.lines].filter((line) => line.length > columns)).toEqual([]);
  }
});

test.each([
  ['id003', ['USD', 'cad', 'EUR']],
  ['ebds', ['USD', 'cad', 'EUR', 'HKD']],
])('%s takes a bill in every currency that is accepted', async (protocol, expected) => {
  expect(ID003_CURRENCIES).toEqual(Object.keys(COUNTRIES));
  const validatorFor = (currency) =>
    accepted({ validator: { protocol, port: 'p', currency, accept: [20] } })?.validator;
  expect(['USD', 'cad', 'EUR', 'HKD'].filter(validatorFor)).toEqual(expected);
  for (const options of expected.map(validatorFor)) {
    const { feed } = await validatorRig({ protocol, currency: options.currency }, options);
    expect([await feed(bill(20)), await feed(bill(5))]).toEqual(['stacked', 'returned']);
  }
});

test.each([
  [{ protocol: 'keyboard' }, /no staff key/],
  [{ protocol: 'keyboard', keys: { key_operator: null, door_main: 'F1' } }, /no staff key/],
  [{ protocol: 'firmata', port: 'p', pins: { keys: { attendant: null, operator: null } } }, /no staff key/],
  [{ protocol: 'keyboard', keys: { key_operator: 'Return' } }, /must be a key code/],
])('the floor deck %j is refused', (deck, problem) => expect(() => load({ deck })).toThrow(problem));

test('a keyboard deck needs no staff key in a demo, and on the floor it is warned of', () => {
  expect(load({ deck: { protocol: 'keyboard' } }, { mode: 'demo' }).hardware.deck).toEqual({ protocol: 'keyboard' });
  const config = load({ deck: { protocol: 'keyboard', keys: { key_attendant: 'F9' } } });
  expect(warningsOf(shippedTables(), config).join()).toMatch(/cannot see a door.*no operator key/);
});

test('SAS has space parity by default', () =>
  expect(load({}, { sas: { port: 'p', address: 1 } }).sas.parity).toBe('space'));
