import { expect, test } from 'vitest';
import { silentLog } from '../../support/virtual-clock.ts';
import { framed, scriptedRig } from './rig.ts';

const CREDITS = framed('01 1A 00 00 00 00');

test('it is deaf until it has seen a poll to another address', async () => {
  const { send, cabinet } = await scriptedRig();
  expect([await send('81'), await send('01 1A'), cabinet.controls.linkUp]).toEqual(['', '', false]);
  expect([await send('80'), await send('81'), cabinet.controls.linkUp]).toEqual(['', '00', true]);
});

test('after 5 s of silence the link is down, and it chirps five times a second', async () => {
  const { send, poll, cabinet, driver, clock } = await scriptedRig();
  await poll('81');
  expect(await send('', 4900)).toBe('');
  await send('', 1100);
  expect([await send('', 1000), cabinet.controls.linkUp]).toEqual(['01 01 01 01 01', false]);
  expect([await send('81'), await poll('81'), await send('', 2000)]).toEqual(['', '00', '']);
  await driver.stop();
  expect(clock.pendingTimers).toBe(0);
});

test('30 s with no implied ACK take the link down', async () => {
  const { send, poll, cabinet } = await scriptedRig();
  await poll('81');
  for (let second = 0; second < 31; second++) await send('81', 1000);
  expect(cabinet.controls.linkUp).toBe(false);
});

test('an exception stays until its implied ACK, and outlasts a host that gives up', async () => {
  const { send, poll, cabinet } = await scriptedRig();
  cabinet.notice({ kind: 'door', door: 'main', open: true });
  cabinet.notice({ kind: 'door', door: 'main', open: false });
  expect([await poll('81'), await send('81'), await send('81')]).toEqual(['11', '11', '']);
  expect([await poll('81'), await send('01 1A'), await send('81')]).toEqual(['11', CREDITS, '12']);
  expect([await send('02 1A'), await send('81')]).toEqual(['', '00']);
});

test('a repeated poll gets the stored reply', async () => {
  const { send, poll, cabinet } = await scriptedRig();
  await poll('01 1A');
  cabinet.add({ credits: 1451 });
  expect([await send('01 1A'), await poll('01 1A')]).toEqual([CREDITS, '01 1A 00 00 14 51 3E 4D']);
});

test('bad frames get a NACK, and unsupported polls and broadcasts get silence', async () => {
  const { poll, cabinet } = await scriptedRig({ bonus: false });
  const nacked = ['01 01 51 09', framed('01 52 00 0A'), framed('01 4D 20'), framed('01 2F 02 00 00')];
  const ignored = [
    framed('01 72 02 FF 00'),
    framed('01 6E 01 00'),
    '01 8A 00 00 05 00 00 C4 8A',
    framed('01 52 00 09'),
  ];
  for (const frame of nacked) expect(await poll(frame)).toBe('81');
  for (const frame of [...ignored, '00 01 00 00', framed('02 01'), '01 2F 05 00']) expect(await poll(frame)).toBe('');
  expect([cabinet.controls.lockedOut, await poll('01 1A')]).toEqual([false, CREDITS]);
});

test("a poll may come a byte at a time, and saspy's zero after poll 54 is passed over", async () => {
  const { send, poll } = await scriptedRig();
  for (const byte of ['80', '01', '01', '51']) await send(byte, 4);
  expect(await send('08')).toBe('01');
  const version = framed('01 54 0F 36 30 32 36 31 39 32 5F 63 6C 61 73 73 69 63');
  expect(await poll('01 54 00 82 01 1A')).toBe(`${version} ${CREDITS}`);
});

test('a trace masks ticket numbers', async () => {
  const frames = [];
  const { poll, cabinet } = await scriptedRig({ trace: true }, { ...silentLog, debug: (f) => frames.push(f.bytes) });
  cabinet.offer('011234567890123456');
  await poll('01 70');
  await poll('01 58 01 12 34 56 78 90 12 34 56 9C 34');
  expect(frames.filter((frame) => frame.includes('masked'))).toHaveLength(2);
  expect(frames.join()).not.toMatch(/34 56/);
});
