import { expect, test } from 'vitest';
import { toHex } from '../../../hardware/link/bytes.ts';
import { game } from './fake-cabinet.ts';
import { framed, scriptedRig } from './rig.ts';

const b4 = (...values) => values.map((value) => String(value).padStart(8, '0').match(/../g).join(' ')).join(' ');
const ascii = (text) => toHex(Buffer.from(text));

test('the known meter and machine frames', async () => {
  const { poll, cabinet } = await scriptedRig();
  cabinet.add({ coinIn: 123_456, coinOut: 120_000, credits: 2000 });
  expect(await poll('01 2F 05 00 00 00 01 0C FB 3C')).toBe(
    '01 2F 11 00 00 00 00 12 34 56 01 00 12 00 00 0C 00 00 20 00 7C 78',
  );
  expect(await poll('01 1F')).toBe('01 1F 56 50 30 30 30 01 05 00 00 00 4A 4F 42 39 36 20 39 39 35 34 94 3F');
  cabinet.books.games = [1, 2, 3, 4, 5].map((number) => game(number, { coinIn: 35_251_500, coinOut: 30_384_500 }));
  expect(await poll(framed('01 2F 06 00 05 02 1E 00 01'))).toBe(
    '01 2F 16 00 05 02 00 00 00 00 1E 00 00 00 00 00 35 25 15 00 01 30 38 45 00 42 B0',
  );
});

test('every meter poll', async () => {
  const { poll, cabinet } = await scriptedRig();
  cabinet.add({
    cancelled: 10,
    coinIn: 100_000_011,
    coinOut: 12,
    billIn: 1200,
    ticketIn: 100,
    jackpot: 14,
    played: 15,
  });
  cabinet.add({ won: 16, lost: 17, playedSincePowerUp: 18, playedSinceDoorClosed: 19, mainDoorOpenings: 3 });
  cabinet.books.meters.bills = { 100: 1, 200: 2, 500: 5, 1000: 10, 2000: 20, 5000: 50, 10_000: 100 };
  expect(await poll('01 48')).toBe(framed('01 48 00 00 00 00 00 00'));
  cabinet.notice({ kind: 'bill', credits: 5000 });
  const expected = {
    ...Object.fromEntries([10, 11, 12, 1300, 14, 15, 16, 17].map((value, n) => [`1${n}`, b4(value)])),
    ...Object.fromEntries([1, 2, 5, 10, 20, 50, 100].map((value, n) => [`3${n + 1}`, b4(value)])),
    '0F': b4(10, 11, 12, 1300, 14, 15),
    18: '00 18 00 19',
    19: b4(11, 12, 1300, 14, 15),
    '1C': b4(11, 12, 1300, 14, 15, 16, 3, 1),
    '1E': b4(1, 5, 10, 20, 50, 100),
    20: b4(12),
    46: b4(1200),
    48: `37 06 ${b4(50)}`,
  };
  for (const [command, data] of Object.entries(expected)) {
    expect(await poll(`01 ${command}`)).toBe(framed(`01 ${command} ${data}`));
  }
  expect(await poll(framed('01 2F 05 00 00 0D EE 1B'))).toBe(framed(`01 2F 0D 00 00 0D 00 ${b4(100)} 1B ${b4(0)}`));
});

test('games, returns and features', async () => {
  const { poll, cabinet } = await scriptedRig();
  cabinet.books.selectedGame = 3;
  cabinet.books.hasValidator = false;
  cabinet.books.games = [
    game(1, { baseReturn: 0.97, coinIn: 300, played: 7 }),
    game(2, { enabled: false }),
    game(3, { baseReturn: 1.0017, maxBet: 2500, payTableId: 'DB-F', coinIn: 100 }),
  ];
  const described = (maxBet, text) => `${ascii('VP000')} 01 ${maxBet} 00 00 00 ${ascii(text)}`;
  const exchanges = [
    ['01 51', '01 51 00 03'],
    ['01 55', '01 55 00 03'],
    ['01 56', '01 56 05 02 00 01 00 03'],
    [framed('01 52 00 01'), `01 52 00 01 ${b4(300, 0, 0, 7)}`],
    [framed('01 53 00 03'), `01 53 00 03 ${described('FF', 'DB-F  9999')}`],
    [framed('01 53 00 00'), `01 53 00 00 ${described('FF', 'MULTI 9859')}`],
    [framed('01 2F 03 00 03 7F'), `01 2F 07 00 03 7F ${b4(10_017)}`],
    [framed('01 2F 03 00 00 7F'), `01 2F 07 00 00 7F ${b4(9779)}`],
    [framed('01 A0 00 00'), '01 A0 00 00 34 8D 01 00 00 00'],
  ];
  for (const [request, reply] of exchanges) expect(await poll(request)).toBe(framed(reply));
});

test('a broadcast sets the time that 7E gives', async () => {
  const { poll, clock } = await scriptedRig();
  clock.epochMs = 0;
  expect(await poll('00 7F 03 15 20 26 14 30 05 31 64')).toBe('');
  expect(await poll('01 7E')).toBe(framed('01 7E 03 15 20 26 14 30 05'));
  expect(await poll(framed('01 7F 13 45 20 26 14 30 05'))).toBe('81');
});

test('controls and ticket text take effect, and outlast a restart', async () => {
  const { poll, cabinet, restart } = await scriptedRig();
  for (const frame of ['01 01 51 08', '01 07 67 6D', framed('01 03')]) expect(await poll(frame)).toBe('01');
  expect(await poll(framed(`01 7D 0C 00 00 1E 03 ${ascii('Spa')} 00 03 ${ascii('Rye')}`))).toBe(framed('01 7D 01'));
  await restart();
  const ticketText = { venue: 'Spa', address: ['Rye'], expiryDays: 30 };
  expect(cabinet.controls).toMatchObject({ lockedOut: true, bills: false, sound: false, linkUp: false, ticketText });
  for (const frame of ['01 02 CA 3A', '01 06 EE 7C', framed('01 04')]) expect(await poll(frame)).toBe('01');
  expect(await poll(framed('01 7B 08 20 00 00 00 99 99 00 00'))).toBe(framed('01 7B 0A 00 00 00 00 01 00 99 99 00 00'));
  expect(cabinet.controls).toMatchObject({ lockedOut: false, bills: true, sound: true, ticketText: { expiryDays: 0 } });
  cabinet.books.assetNumber = 0xf0010412;
  expect(await poll(framed('01 7B 08 00 00 00 00 00 00 00 00'))).toBe(framed('01 7B 0A 12 04 01 F0 01 00 99 99 00 00'));
});

test('notices become exceptions, and those not yet read outlast a restart', async () => {
  const { cabinet, exceptions, restart, poll, send } = await scriptedRig();
  for (const body of [
    { kind: 'power_up' },
    { kind: 'door', door: 'logic', open: true },
    { kind: 'bill', credits: 2000 },
    { kind: 'validator', fault: 'box_removed' },
    { kind: 'validator', fault: null },
    { kind: 'printer', fault: 'paper_out' },
    { kind: 'printer', fault: null },
    { kind: 'menu', key: 'operator', open: false },
    { kind: 'options_changed' },
  ]) {
    cabinet.notice(body);
  }
  expect(await poll('81')).toBe('17');
  await send('80', 1100);
  expect(cabinet.books.notices).toEqual([]);
  cabinet.notice({ kind: 'power_up' });
  await restart();
  expect(await exceptions()).toBe('15 4A 1B 1C 61 85 3C 18 17');
});

test.each([
  ['EUR', 20_000, '50', '39 08', '48', 200],
  ['CAD', 500, '48', '07 02', '42', 5],
  ['JPY', 1000, '4F', '00 11', '4B', 1000],
])('a bill in %s has its country and its codes', async (currency, credits, exception, codes, meter, units) => {
  const { cabinet, exceptions, poll } = await scriptedRig();
  cabinet.books.currency = currency;
  cabinet.books.meters.bills = { [credits]: 1 };
  cabinet.add({ billIn: credits });
  cabinet.notice({ kind: 'bill', credits });
  expect(await exceptions()).toBe(exception);
  expect(await poll('01 48')).toBe(framed(`01 48 ${codes} ${b4(1)}`));
  expect(await poll(framed(`01 2F 03 00 00 ${meter}`))).toBe(framed(`01 2F 07 00 00 ${meter} ${b4(1)}`));
  expect(await poll('01 20')).toBe(framed(`01 20 ${b4(units)}`));
});

test("the time on the wire is the venue's", async () => {
  const { clock, poll } = await scriptedRig({ timeZone: 'Asia/Macau' });
  clock.epochMs = Date.parse('2026-12-31T16:30:05.100Z');
  expect(await poll('01 7E')).toBe(framed('01 7E 01 01 20 27 00 30 05'));
});

test('a full queue loses its oldest and says so, and fast play is saved once a second', async () => {
  const { cabinet, exceptions, poll } = await scriptedRig();
  cabinet.notice({ kind: 'cash_out_pressed' });
  for (let round = 0; round < 64; round++) cabinet.notice({ kind: 'game_started' });
  expect(await exceptions()).toBe(`70${' 7E'.repeat(64)}`);
  cabinet.saves = 0;
  for (let turn = 0; turn < 250; turn++) {
    cabinet.notice({ kind: 'game_ended' });
    await poll('81');
  }
  expect(cabinet.saves).toBeLessThanOrEqual(10);
});
