import { expect, test } from 'vitest';
import { framed, scriptedRig } from './rig.ts';

const RESET = '01 94 75 CB';
const NUMBER = '01 58 01 12 34 56 78 90 12 34 56 9C 34';
const RECORD = '01 4D 00 C2 AC';
const NO_RECORD = framed(`01 4D${' 00'.repeat(31)}`);
const BARCODE = '006429188185446104';
const AUTHORISE = '01 71 10 00 00 00 01 25 50 00 00 64 29 18 81 85 44 61 04 A5 B9';
const STATUS = '01 71 01 FF 1F D0';
const ticket = (status, cents = '01 25 50') =>
  framed(`01 71 10 ${status} 00 00 ${cents} 00 00 64 29 18 81 85 44 61 04`);

test('handpays are told in order, each until it is read', async () => {
  const { poll, cabinet, exceptions, restart } = await scriptedRig();
  const record = (level, amount, reset) =>
    framed(`01 1B 00 ${level} 00 00 ${amount} 00 00 ${reset}${' 00'.repeat(10)}`);
  cabinet.notice({ kind: 'handpay', credits: 1234, reason: 'cash_out' });
  cabinet.notice({ kind: 'handpay_reset' });
  cabinet.books.handpay = { credits: 200_000, reason: 'win' };
  cabinet.notice({ kind: 'handpay', ...cabinet.books.handpay });
  expect(await exceptions()).toBe('51');
  for (let turn = 0; turn < 370; turn++) await poll('01 1A');
  expect(await exceptions()).toBe('');
  for (let turn = 0; turn < 10; turn++) await poll('01 1A');
  expect([await exceptions(), await poll('01 1B'), await exceptions()]).toEqual([
    '51',
    record('80', '00 12 34', '00'),
    '52 51',
  ]);
  expect([await poll('01 1B'), await poll(RESET)]).toEqual([record('40', '20 00 00', '01'), '01 94 00 E1 24']);
  await restart();
  expect([await poll(RESET), await exceptions(), await poll(RESET)]).toEqual([
    '01 94 00 E1 24',
    '52',
    framed('01 94 02'),
  ]);
  expect(cabinet.books.meters.credits).toBe(200_000);
});

test('the legacy way queues 51 and 52 once', async () => {
  const { poll, cabinet, exceptions } = await scriptedRig({ legacyHandpay: true });
  cabinet.notice({ kind: 'handpay', credits: 1234, reason: 'cash_out' });
  cabinet.notice({ kind: 'handpay_reset' });
  expect([await exceptions(), await poll('01 1B')]).toEqual(['51 52', framed(`01 1B${' 00'.repeat(20)}`)]);
});

test('a cash-out takes its number once', async () => {
  const { poll, cabinet, exceptions, restart } = await scriptedRig();
  expect(await poll(NUMBER)).toBe(framed('01 58 80'));
  cabinet.cashOut(12_550);
  expect([await exceptions(), await poll(NUMBER)]).toEqual(['57', framed('01 58 81')]);
  expect([await poll('01 57'), await poll(NUMBER)]).toEqual(['01 57 00 00 00 01 25 50 BA 61', '01 58 00 EB 47']);
  await restart();
  expect([await poll(NUMBER), await exceptions()]).toEqual(['01 58 00 EB 47', '3D']);
  expect(cabinet.validated).toEqual(['011234567890123456']);
});

test('a denied number makes a handpay', async () => {
  const { poll, cabinet } = await scriptedRig();
  cabinet.cashOut(100);
  await poll('01 57');
  await poll(framed(`01 58${' 00'.repeat(9)}`));
  expect(cabinet.validated).toEqual([null]);
});

test("a ticket's record is unread until its implied ACK, and stays in the ring", async () => {
  const { poll, send, cabinet, restart, clock } = await scriptedRig();
  const expiresMs = new Date(2026, 3, 14, 12).getTime();
  cabinet.notice({ kind: 'ticket_out', number: BARCODE, credits: 12_550, sequence: 1, expiresMs });
  const record = framed(
    '01 4D 00 01 03 15 20 26 14 30 05 64 29 18 81 85 44 61 04 00 00 01 25 50 01 00 00 04 14 20 26 00 00',
  );
  expect([await poll(framed('01 4D FF')), await poll(RECORD), await send(RECORD)]).toEqual([record, record, record]);
  await clock.advance(1500);
  await restart();
  expect([await poll(RECORD), await poll(RECORD)]).toEqual([record, NO_RECORD]);
  await restart();
  expect([await poll(RECORD), await poll(framed('01 4D 01'))]).toEqual([NO_RECORD, record]);
});

test('with 31 records unread, a cash-out is a handpay', async () => {
  const { cabinet, exceptions } = await scriptedRig();
  for (let sequence = 1; sequence <= 31; sequence++) {
    cabinet.notice({ kind: 'ticket_out', number: BARCODE, credits: 1, sequence, expiresMs: null });
  }
  cabinet.cashOut(100);
  expect([await exceptions(), cabinet.validated]).toEqual(['3D', [null]]);
});

test('a ticket is redeemed once, and the next waits until the host knows', async () => {
  const { poll, cabinet, exceptions, restart } = await scriptedRig();
  expect([await poll('01 70'), await poll(STATUS)]).toEqual([framed('01 70 01 FF'), STATUS]);
  expect(await poll(AUTHORISE)).toBe(framed('01 71 01 C0'));
  cabinet.offer(BARCODE);
  expect(await exceptions()).toBe('67');
  expect(await poll('01 70')).toBe('01 70 10 00 00 00 00 00 00 00 00 64 29 18 81 85 44 61 04 3C 53');
  expect([await poll(STATUS), await poll(AUTHORISE)]).toEqual([ticket('20', '00 00 00'), ticket('40')]);
  await restart();
  expect([await poll(AUTHORISE), await exceptions()]).toEqual([ticket('40'), '']);
  cabinet.finishTicket(true);
  cabinet.offer('011111111111111111');
  expect([await exceptions(), await poll(STATUS), await exceptions()]).toEqual(['68', ticket('00'), '67']);
  expect(cabinet.books.meters.credits).toBe(12_550);
});

test.each([
  ['rejected', ticket('84'), '80'],
  ['restricted', ticket('01'), '82'],
  ['worth nothing', ticket('00', '00 00 00'), '83'],
  ['another ticket', framed(`01 71 10 00 00 00 01 25 50 00${' 11'.repeat(9)}`), '81'],
  ['over the limit', ticket('00', '99 00 00'), '84'],
])('a ticket that the host calls %s goes back', async (_name, answer, status) => {
  const { poll, cabinet, exceptions } = await scriptedRig();
  cabinet.offer(BARCODE);
  await poll('01 70');
  await poll(answer);
  expect([await exceptions(), (await poll(STATUS)).split(' ')[3]]).toEqual(['68', status]);
  expect([cabinet.books.ticketOffered, cabinet.pending]).toEqual([null, null]);
});

test.each([
  ['never reads it', false, 10],
  ['reads it and never decides', true, 30],
])('a ticket goes back if the host %s', async (_name, reads, seconds) => {
  const { poll, send, cabinet } = await scriptedRig();
  cabinet.offer(BARCODE);
  await poll(reads ? '01 70' : '81');
  for (let second = 1; second < seconds; second++) await send('80 81', 1000);
  expect(cabinet.returnedTickets).toBe(0);
  await send('80 81', 2000);
  expect([cabinet.returnedTickets, await poll(AUTHORISE), cabinet.pending]).toEqual([
    1,
    ticket('88', '00 00 00'),
    null,
  ]);
});

test('a ticket goes back if the host falls silent', async () => {
  const { poll, send, cabinet } = await scriptedRig();
  cabinet.offer(BARCODE);
  await poll('01 70');
  await send('', 7000);
  expect([cabinet.returnedTickets, await poll(STATUS)]).toEqual([1, ticket('89', '00 00 00')]);
});

test.each([
  ['is no number', '00 00 0A 00 00', '81', 0],
  ['has the last tax status', '00 00 05 00 02', '01', 500],
  ['has no known tax status', '00 00 05 00 03', '81', 0],
])('a bonus that %s', async (_name, body, reply, credits) => {
  const { poll, cabinet } = await scriptedRig();
  expect([await poll(framed(`01 8A ${body}`)), cabinet.books.meters.credits]).toEqual([reply, credits]);
});

test('a bonus that the host has had is finished with, even if that cannot be saved', async () => {
  const { poll, cabinet } = await scriptedRig();
  const bonus = framed('01 8A 00 00 05 00 00');
  expect(await poll(bonus)).toBe('01');
  cabinet.isBroken = true;
  await poll('81');
  cabinet.isBroken = false;
  expect([await poll(bonus), cabinet.books.meters.credits]).toEqual(['01', 1000]);
});

test('a host that asks how a pending ticket is doing is still told its outcome', async () => {
  const { poll, cabinet, exceptions } = await scriptedRig();
  cabinet.offer(BARCODE);
  await poll('01 70');
  await poll(AUTHORISE);
  expect([await poll(STATUS), await exceptions()]).toEqual([ticket('40'), '']);
  cabinet.finishTicket(true);
  expect([await exceptions(), await poll(STATUS)]).toEqual(['68', ticket('00')]);
});

test('reading records when there are none does not use up the next', async () => {
  const { poll, cabinet } = await scriptedRig();
  expect([await poll(RECORD), await poll(RECORD)]).toEqual([NO_RECORD, NO_RECORD]);
  cabinet.notice({ kind: 'ticket_out', number: BARCODE, credits: 12_550, sequence: 1, expiresMs: null });
  expect(await poll(RECORD)).toContain('64 29 18 81 85 44 61 04 00 00 01 25 50');
});
