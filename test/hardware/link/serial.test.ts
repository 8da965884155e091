import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { LAMPS } from '../../../core/contract/deck.ts';
import { createFirmataDeck, createPrinter, createSlotHost, createValidator } from '../../../hardware/drivers.ts';
import { Id003Simulator } from '../../../hardware/id003/simulator.ts';
import { explain, serialPort } from '../../../hardware/link/serial.ts';
import { SasHostSimulator } from '../../../hardware/sas/simulator.ts';
import { systemClock } from '../../../host/clock.ts';
import { scratchFolder } from '../../support/cli.ts';
import { benchOnTerminals, eventually, terminalFor } from '../../support/pty.ts';
import { silentLog } from '../../support/virtual-clock.ts';
import { TICKET_SLIP } from '../escpos/slips.ts';
import { bill, FakeTill, TICKET } from '../rig.ts';
import { FakeCabinet } from '../sas/fake-cabinet.ts';

const LINE = { baud: 9600, dataBits: 8, parity: 'none' };
const DEAF = { data() {}, closed() {} };

function run(create, options, path, owner) {
  const driver = create(options, serialPort(path), { clock: systemClock, log: silentLog });
  driver.start(owner);
  driver.setAccepting?.(true);
  onTestFinished(() => driver.stop());
  return driver;
}

test.for(['id003', 'ebds'])('%s takes a bill, and after a restart a ticket', async (protocol, context) => {
  const { bench, paths } = await benchOnTerminals(context, { validator: { protocol } });
  const till = new FakeTill();
  for (const note of [bill(20), TICKET]) {
    till.faults = [];
    const driver = run(createValidator, { protocol }, paths.validator, till.owner(systemClock));
    await eventually(() => till.fault === null && bench.validator.isAccepting).toBe(true);
    expect(await bench.validator.insert(note)).toBe('stacked');
    await eventually(() => till.credited.at(-1)).toEqual(note);
    await driver.stop();
  }
  expect(till.credited).toHaveLength(2);
});

test('a port that vanishes is found again under its name', async (context) => {
  const till = new FakeTill();
  const first = await terminalFor(context);
  await new Id003Simulator(systemClock).connect(first.device);
  run(createValidator, { protocol: 'id003' }, first.path, till.owner(systemClock));
  await eventually(() => till.fault).toBe(null);
  await first.close();
  await eventually(() => till.fault?.cause).toMatch(/There is no port/);
  await new Id003Simulator(systemClock).connect((await terminalFor(context, first.path)).device);
  await eventually(() => till.fault).toBe(null);
});

test('the deck reports a press and lights a lamp', async (context) => {
  const { bench, paths } = await benchOnTerminals(context, { deck: {} });
  const events = [];
  const deck = run(createFirmataDeck, {}, paths.deck, { report: (event) => events.push(event) });
  deck.setLamps(Object.fromEntries(LAMPS.map((lamp) => [lamp, lamp === 'bet_max' ? 'on' : 'off'])));
  await eventually(() => bench.deck.lamps.bet_max).toBe(true);
  bench.deck.press('bet_max', 3);
  await eventually(() => events.filter((event) => event.down)).toMatchObject([{ button: 'bet_max' }]);
});

test.for(['none', 'xonxoff', 'rtscts'])('the printer prints with flow control %s', async (flow, context) => {
  const { bench, paths } = await benchOnTerminals(context, { printer: {} });
  const faults = [];
  const printer = run(createPrinter, { flow }, paths.printer, { status: (fault) => faults.push(fault) });
  await eventually(() => faults.at(-1)).toBe(null);
  expect(await printer.print(TICKET_SLIP)).toEqual({ outcome: 'printed' });
  expect(bench.printer.slips).toMatchObject([{ barcode: TICKET.number, isComplete: true }]);
});

test.for(['paper_out', 'cover_open', 'jam'])(
  'a printer that sends XOFF for %s still names it',
  async (kind, context) => {
    const { bench, paths } = await benchOnTerminals(context, { printer: { flow: 'xonxoff' } });
    const faults = [];
    const printer = run(createPrinter, { flow: 'xonxoff' }, paths.printer, { status: (fault) => faults.push(fault) });
    await eventually(() => faults.at(-1)).toBe(null);
    bench.printer.failAfterLines(3, kind);
    expect(await printer.print(TICKET_SLIP)).toMatchObject({ outcome: 'unknown' });
    expect(await printer.check()).toMatchObject({ kind });
    bench.printer.clear();
    await eventually(() => printer.check()).toBe(null);
    expect(await printer.print(TICKET_SLIP)).toEqual({ outcome: 'printed' });
  },
);

test.for(['none', 'space'])('SAS with parity %s pays a bonus and gives its meters', async (parity, context) => {
  const terminal = await terminalFor(context);
  const host = new SasHostSimulator(systemClock, { replyTimeoutMs: 1000 });
  onTestFinished(() => host.close());
  const cabinet = new FakeCabinet(systemClock);
  run(createSlotHost, { address: 17, bonus: true, parity }, terminal.path, cabinet.owner(systemClock));
  const machine = await host.connect(terminal.device, 17);
  expect(await machine.payBonus(1311)).toBe(true);
  expect(await machine.readMeters()).toMatchObject({ credits: 1311 });
});

test('more than a port can take at once arrives whole and in order', async (context) => {
  const terminal = await terminalFor(context);
  const received = [];
  await terminal.device.open(LINE, { ...DEAF, data: (bytes) => received.push(bytes) });
  const { connection } = await serialPort(terminal.path).open(LINE, DEAF);
  const sent = Buffer.from(Array.from({ length: 60_000 }, (_, index) => index % 251));
  connection.write(sent.subarray(0, 50_000));
  connection.write(sent.subarray(50_000));
  await eventually(() => Buffer.concat(received).equals(sent)).toBe(true);
  await connection.close();
});

test('a port that cannot be used says why, and what to do', async (context) => {
  const { path } = await terminalFor(context);
  const file = join(scratchFolder(), 'notes.txt');
  writeFileSync(file, 'mine');
  const cause = async (name) => (await serialPort(name).open(LINE, DEAF)).problem.cause;
  const { connection } = await serialPort(path).open(LINE, DEAF);
  expect(await cause(path)).toMatch(/Another program/);
  await connection.close();
  expect(await cause(`${file}.absent`)).toMatch(/There is no port/);
  expect(await cause(file)).toMatch(/does not open as a serial port/);
  expect(await cause('usb:NO-SUCH-ADAPTER')).toMatch(/usb:NO-SUCH-ADAPTER/);
  expect(explain(path, new Error(`Error: Permission denied, cannot open ${path}`)).remedy).toMatch(/dialout/);
});
