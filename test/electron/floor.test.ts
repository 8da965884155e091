import { expect, test } from 'vitest';
import { askToClose, kioskWindow, xdotool } from '../support/kiosk-display.ts';
import { devicesFor } from '../support/kiosk-devices.ts';
import { until } from '../support/kiosk-screen.ts';
import { cabinetFor } from '../support/kiosk.ts';
import { needsProgram } from '../support/programs.ts';

const CHORDS = [
  'alt+F4',
  'ctrl+w',
  'ctrl+q',
  'ctrl+r',
  'F5',
  'F11',
  'ctrl+shift+i',
  'ctrl+plus',
  'ctrl+minus',
  'Escape',
];
const PAGE_STATE =
  '[performance.timeOrigin, innerWidth, innerHeight, devicePixelRatio, visualViewport.scale, location.href]';

test('nothing at a floor cabinet closes, reloads or zooms it, and only its own devices play', async (context) => {
  needsProgram(context, 'xdotool');
  const { bench, hardware } = await devicesFor(context);
  const cabinet = await cabinetFor(context, { mode: 'floor', hardware });
  const kiosk = await cabinet.start();
  const { screen } = kiosk;
  const { page } = screen;
  await until(() => bench.validator.isAccepting);
  await bench.act({ type: 'insert', dollars: 20 });
  expect(await screen.sees('CREDIT $20.00')).not.toContain('DEMO');
  const before = await page.evaluate(PAGE_STATE);
  // With no window manager, Chromium keeps a window one pixel short of the screen.
  expect(Math.max(1280 - before[1], 1024 - before[2])).toBeLessThanOrEqual(1);
  expect(await page.evaluate('getComputedStyle(document.querySelector("canvas")).cursor')).toBe('none');

  const window = await kioskWindow(cabinet.display);
  await page.evaluate('addEventListener("keydown", ({ code }) => (window.lastKey = code))');
  await xdotool(cabinet.display, 'windowfocus', window, 'mousemove', 600, 200, 'key', ...CHORDS, 'space', 'm', 'c');
  await until(() => page.evaluate('window.lastKey === "KeyC"'));
  await xdotool(cabinet.display, 'keydown', 'ctrl', 'click', 4, 'keyup', 'ctrl', 'click', 3);
  await askToClose(cabinet.display, window);
  const debug = await page.context().newCDPSession(page);
  await debug.send('Input.synthesizePinchGesture', { x: 600, y: 200, scaleFactor: 2, gestureSourceType: 'touch' });
  await debug.send('Input.synthesizeTapGesture', { x: 600, y: 200, duration: 1200, gestureSourceType: 'touch' });

  // The page has no Node, runs no text as code, and goes nowhere. The demo's requests get it nothing.
  expect(await page.evaluate('[typeof require, typeof process, Object.keys(vpcabLink), open("index.html")]')).toEqual([
    'undefined',
    'undefined',
    ['send', 'listen'],
    null,
  ]);
  await page.evaluate(`{
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    location.href = 'index.html?again';
    for (const request of [{ type: 'bench', action: 'insert 100' }, { type: 'staff_key', key: 'operator' }, { type: 'choose', cabinet: null }])
      vpcabLink.send(JSON.stringify({ type: 'request', id: 0, request }));
    vpcabLink.send('{"type":');
  }`);

  await bench.deck.tap('bet_one');
  expect(await screen.when(({ coins }) => coins === 1)).toMatchObject({ round: 0, credits: 2000, staff: null });
  expect(await page.evaluate('window.ran')).toBeUndefined();
  expect(await page.evaluate(PAGE_STATE)).toEqual(before);

  // The deck needs no focus. Window 0 is none at all.
  await xdotool(cabinet.display, 'windowfocus', 0).catch(() => {});
  await bench.deck.tap('deal_draw');
  await screen.sees('DRAW');
  await bench.deck.tap('hold3');
  await screen.sees('HELD 3');

  await bench.act({ type: 'fault', fault: 'box_full' });
  expect(await screen.sees('Bills are not accepted now')).not.toMatch(/box|stacker/i);
});

test('a keyboard encoder plays on the floor, and its key opens the staff menu', async (context) => {
  const deck = { protocol: 'keyboard', keys: { bet_one: 'KeyQ', key_attendant: 'KeyA' } };
  const { screen } = await (await cabinetFor(context, { mode: 'floor', hardware: { deck } })).start();
  await screen.when(({ phase }) => phase === 'idle');
  await screen.keys('KeyB', 'KeyQ');
  expect((await screen.when(({ coins }) => coins > 0)).coins).toBe(1);
  await screen.page.keyboard.down('KeyA');
  await screen.sees('ATTENDANT KEY');
  await screen.page.keyboard.up('KeyA');
  await screen.sees('BET MAX');
});
