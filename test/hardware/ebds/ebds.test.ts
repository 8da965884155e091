import { expect, test } from 'vitest';
import { decodeReply, EBDS, encode, encodeReply, Flag, Type } from '../../../hardware/ebds/codec.ts';
import { toHex } from '../../../hardware/link/bytes.ts';
import { FrameReader } from '../../../hardware/link/frame-reader.ts';
import { bill, bytes, TICKET } from '../rig.ts';
import { validatorRig } from '../validator/rig.ts';

const NOTE = '02 1E 70 02 04 10 00 00 54 10 00 55 53 44 30 30 32 2B 30 31 00 41 41 42 41 00 00 00 03 65';
const BARCODE =
  '02 28 70 01 04 10 00 00 54 10 30 30 31 32 33 34 35 36 37 38 39 30 31 32 33 34 35 36 28 28 28 28 28 28 28 28 28 28 03 0F';
const ebds = (firmware = {}, options = {}) => validatorRig({ protocol: 'ebds', ...firmware }, options);
const isStacked = (chunk) => decodeReply(chunk).flags & Flag.stacked;

test.each([
  ['02 08 10 7F 1C 00 03 7B', Type.poll, 0, [0x7f, 0x1c, 0]],
  ['02 08 11 7F 1C 00 03 7A', Type.poll, 1, [0x7f, 0x1c, 0]],
  ['02 08 10 00 1C 00 03 04', Type.poll, 0, [0, 0x1c, 0]],
  ['02 08 11 7F 3C 00 03 5A', Type.poll, 1, [0x7f, 0x3c, 0]],
  ['02 08 11 7F 5C 00 03 3A', Type.poll, 1, [0x7f, 0x5c, 0]],
  ['02 08 60 7F 7F 7F 03 17', Type.auxiliary, 0, [0x7f, 0x7f, 0x7f]],
])('the command %s', (hex, type, ack, data) => expect(toHex(encode(type, ack, data))).toBe(hex));

test.each([
  ['02 0B 20 00 10 01 00 54 10 03 7E', Flag.poweringUp],
  ['02 0B 20 01 10 00 00 54 10 03 7E', Flag.idling],
  ['02 0B 20 04 10 28 00 54 10 03 53', Flag.escrowed],
  ['02 0B 21 08 10 00 00 54 10 03 76', Flag.stacking],
  ['02 0B 20 11 10 28 00 54 10 03 46', Flag.stacked],
  ['02 0B 20 41 10 00 00 54 10 03 3E', Flag.returned],
  ['02 0B 21 11 10 28 00 01 02 03 00', Flag.stacked],
  [NOTE, Flag.escrowed],
  [BARCODE, Flag.escrowed],
])('the reply %s', (hex, flag) => {
  const [reply] = new FrameReader(EBDS.framing).read(bytes(hex)).map(decodeReply);
  expect(reply.flags & flag).toBe(flag);
  expect(toHex(encodeReply(reply))).toBe(hex);
});

test('extended replies give the note and the barcode, whichever the padding', () => {
  expect(decodeReply(bytes(NOTE)).note.type).toEqual({ currency: 'USD', credits: 2000 });
  expect(decodeReply(bytes(BARCODE)).barcode).toBe(TICKET.number);
  expect(decodeReply(bytes(BARCODE.replaceAll(' 28', ' 00'))).barcode).toBe(TICKET.number);
});

test("another currency is read from the device's table", async () => {
  const { feed, till } = await ebds({ currency: 'CAD' }, { currency: 'CAD' });
  await feed(bill(50));
  expect(till.credited).toEqual([bill(50)]);
});

test('a corrupted stacked reply is asked for again', async () => {
  const rig = await ebds();
  const damage = rig.disturb('to_host', isStacked, (chunk) => [chunk.with(5, chunk[5] ^ 1)], 2);
  await rig.feed(bill(20));
  expect([damage.left, rig.till.credited]).toEqual([0, [bill(20)]]);
});

test.each([
  ['another value', (flags) => flags ^ (1 << 19)],
  ['the cheated flag', (flags) => flags | Flag.cheated],
])('stacked with %s goes to the attendant', async (_name, change) => {
  const rig = await ebds({ make: 'pyramid' });
  const forge = (chunk) => [encodeReply({ ...decodeReply(chunk), flags: change(decodeReply(chunk).flags) })];
  rig.disturb('to_host', isStacked, forge, Infinity);
  await rig.feed(bill(20));
  expect([rig.till.credited, rig.till.doubts]).toEqual([[], [bill(20)]]);
});

const stackedWith = (value) => (chunk) => [encodeReply({ ...decodeReply(chunk), flags: 0x1011 | (value << 19) })];

test.each([0, 5])('stacked with value %i, long after the last credit, goes to the attendant once', async (value) => {
  const rig = await ebds({ make: 'pyramid' });
  await rig.feed(bill(20));
  rig.disturb('to_host', () => true, stackedWith(value), 3);
  await rig.clock.advance(1000);
  expect([rig.till.credited, rig.till.doubts, rig.till.lateStacks]).toEqual([[bill(20)], [null], 0]);
});

test('the stacked event that putting the box back can cause is no note', async () => {
  const rig = await ebds({ make: 'pyramid' });
  rig.simulator.fault('box_removed');
  await rig.clock.advance(20_000);
  rig.simulator.clear();
  rig.disturb('to_host', () => true, stackedWith(0));
  await rig.clock.advance(1000);
  expect([rig.till.doubts, rig.till.lateStacks]).toEqual([[], 0]);
});

test.each([
  [5, 1, 1],
  [7, 0, 2],
])('after a jam with $20, stacked with value %i makes %i late reports', async (value, lateStacks, doubts) => {
  const rig = await ebds({ make: 'pyramid' });
  await rig.feedTo(bill(20), 'stacker');
  rig.simulator.fault('jam');
  await rig.clock.advance(1000);
  rig.simulator.clear();
  rig.disturb('to_host', () => true, stackedWith(value));
  await rig.clock.advance(1000);
  expect([rig.till.lateStacks, rig.till.doubts.length]).toEqual([lateStacks, doubts]);
});

test.each([
  { row: 'in escrow', place: 'transport', credited: 0, doubts: 0 },
  { row: 'past escrow', place: 'stacker', credited: 1, doubts: 0 },
  { row: 'past escrow, with a value', place: 'stacker', firmware: { valueAtPowerUp: true }, credited: 1, doubts: 0 },
  { row: 'gone, with no event', place: 'empty', credited: 0, doubts: 1 },
])('power-up with the note $row', async ({ place, firmware, credited, doubts }) => {
  const rig = await ebds(firmware);
  await rig.feedTo(bill(20), 'transport');
  rig.kill();
  await rig.reach(() => rig.simulator.place === place);
  rig.simulator.restart();
  rig.boot();
  await rig.clock.advance(5000);
  expect([rig.till.credited.length, rig.till.doubts.length, rig.till.note]).toEqual([credited, doubts, null]);
});

test('a device that reads only 8-byte frames is set up with no fault, and found again after any stray bytes', async () => {
  const rig = await ebds({ make: 'minimal' });
  expect(rig.till.faults).toEqual([null]);
  for (let count = 1; count < 8; count++) {
    rig.disturb(
      'to_device',
      () => true,
      (chunk) => [new Uint8Array(count), chunk],
    );
    await rig.clock.advance(15_000);
    expect(await rig.feed(bill(20))).toBe('stacked');
  }
  expect(rig.till.credited).toHaveLength(7);
});

test('a device that misses some polls while it works hears only whole polls', async () => {
  const rig = await ebds({ make: 'minimal' });
  const sent = rig.record('to_device');
  rig.simulator.fault('silent');
  await rig.clock.advance(2500);
  expect(sent.filter((frame) => !frame.startsWith('02 08'))).toEqual([]);
});

test('Stack is repeated in a retry only for half a second', async () => {
  const rig = await ebds();
  const isStack = (chunk) => (chunk[4] & 0x20) !== 0;
  const lost = [];
  rig.wire.noise = (chunk, way) =>
    way === 'to_device' && (lost.length > 0 || isStack(chunk)) ? (lost.push(isStack(chunk)), []) : [chunk];
  await rig.feedTo(bill(20), 'escrow');
  await rig.clock.advance(2500);
  expect([lost.slice(0, 2), lost.slice(3).includes(true), lost.length > 6]).toEqual([[true, true], false, true]);
});
