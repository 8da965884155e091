import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { SHIPPED_ROOM } from '../../config/load.ts';
import { shippedTables } from '../../config/offer.ts';
import { formatDollars } from '../../core/contract/format.ts';
import { editionsOf } from '../../core/game/catalog.ts';
import { CABINET_KINDS, CABINET_NAMES } from '../../core/game/names.ts';
import { devicesFor } from '../support/kiosk-devices.ts';
import { until } from '../support/kiosk-screen.ts';
import { cabinetFor } from '../support/kiosk.ts';

/** Runs in the page: chooses an edition, plays a round of it, and returns what is then painted. */
const PLAY_EDITION = `window.playEdition = async ({ payout, game, hands }) => {
  const shown = async (isDone) => { do await new Promise(requestAnimationFrame); while (!isDone(vpcabScreen.shown().view)); };
  const send = (...commands) => {
    const { round, roundOpen } = vpcabScreen.view();
    for (const command of commands)
      vpcabLink.send(JSON.stringify({ type: 'request', id: 0, request: { type: 'command', command, moment: { round, roundOpen } } }));
  };
  send({ type: 'payout', tier: payout }, { type: 'game', game }, { type: 'hands', hands }, { type: 'bet', coins: 5 }, { type: 'deal' });
  await shown((view) => view.roundOpen);
  send({ type: 'hold', positions: [2] }, { type: 'draw' });
  await shown((view) => !view.roundOpen);
  send({ type: 'rebet' });
  await shown((view) => view.coins > 0);
  return { texts: vpcabScreen.texts(), view: vpcabScreen.view() };
}`;

test('the chooser leads to every cabinet, and every edition is drawn', { timeout: 300_000 }, async (context) => {
  const cabinet = await cabinetFor(context);
  const { screen } = await cabinet.start('--config', SHIPPED_ROOM, '--seed', '1');
  await screen.page.evaluate(PLAY_EDITION);
  for (const kind of CABINET_KINDS) {
    await screen.touch(CABINET_NAMES[kind].toUpperCase());
    await screen.insert(100);
    if (kind !== 'classic') await screen.touch('FEATURE');
    for (const { rules } of editionsOf(shippedTables().catalog, { cabinet: kind })) {
      const { payout, game, hands } = rules;
      const { texts, view } = await screen.page.evaluate(`playEdition(${JSON.stringify({ payout, game, hands })})`);
      expect(view.lastRound).toMatchObject({ payout, game, hands, fee: rules.feature?.feeCoins ?? 0 });
      const text = texts.join(' ');
      for (const { pays, award } of view.table.rows)
        expect(text).toContain(pays.join(' ') + (award ? ` ${award}X` : ''));
      const cards = texts.filter((one) => /^([2-9TJQKA][cdhs]|JK)$/.test(one));
      expect(cards).toEqual([...view.lines.slice(1), view.lines[0]].flatMap((line) => line.cards));
      expect(text).toContain(`CREDIT ${formatDollars(view.credits)}`);
    }
    await screen.touch('DEMO', 'Other cabinets');
  }
});

test('a fast player loses no press, and a key that is kept down does not repeat', async (context) => {
  const { screen } = await (await cabinetFor(context)).start('--deck', 'Ah As Ac Ad 9s 2c');
  await screen.insert(20);
  await screen.touch('OPTIONS', 'SLOW', 'CLOSE');

  // The page's clock is stopped, so that the cards stay face down for as long as it needs.
  const freeze = () => screen.page.evaluate('{ const now = performance.now(); performance.now = () => now; }');
  const thaw = () => screen.page.evaluate('delete performance.now');
  await freeze();
  await screen.keys('Space');
  await screen.when(({ roundOpen }) => roundOpen);
  expect(await screen.sees('Ah')).not.toContain('9s');
  await screen.keys('Space');
  await screen.sees('9s');
  expect((await screen.view()).roundOpen).toBe(true);

  await screen.keys('Digit1', 'Digit1', 'Digit1', 'Digit2', 'Digit3', 'Digit4', 'Space');
  const { lastRound, win } = await screen.when(({ roundOpen }) => !roundOpen);
  expect(lastRound.actions.map(({ position }) => position)).toEqual([1, 1, 1, 2, 3, 4]);
  expect(win).toBeGreaterThan(0);
  await screen.sees('WIN $0.00');

  await screen.keys('Space');
  const next = await screen.when(({ round }) => round === 2);
  await screen.sees(`CREDIT ${formatDollars(2000 + win - 2 * next.wager)}`);
  await screen.touch('HOLD 5');
  await screen.sees(new RegExp(`${next.cards.join('.*')}.*HELD 5`));
  await thaw();

  for (let repeat = 0; repeat < 4; repeat++) await screen.page.keyboard.down('Digit1');
  await screen.keys('Digit2');
  expect((await screen.when(({ held }) => held.includes(2))).held).toEqual([1, 2, 5]);
});

test('the demo panel prints a ticket and takes it back, and the trainer advises', async (context) => {
  const { screen } = await (await cabinetFor(context)).start('--deck', 'Ah 7c Kh Qh Jh');
  await screen.insert(5);
  await screen.touch('CASH OUT', 'DEMO');
  await screen.sees(/CREDIT \$0\.00.*VOID/);
  await screen.touch('Insert this ticket');
  await screen.sees('CREDIT $5.00');
  await screen.touch('Insert this ticket');
  await screen.when(({ message }) => message.kind === 'refusal');

  await screen.touch('Main');
  await screen.sees('DOOR OPEN');
  await screen.touch('Main', 'Trainer', 'FAULTS', 'Paper out');
  await screen.sees('Cash-outs are paid by an attendant');
  await screen.deal();
  await screen.sees('BEST: HOLD 1, 3, 4, 5');
  await screen.touch('CREDIT');
  await screen.sees('CREDIT 495');
});

test('the keyboard also plays a demo whose deck is on a serial port', async (context) => {
  const { hardware } = await devicesFor(context);
  const { screen } = await (await cabinetFor(context, { hardware: { deck: hardware.deck } })).start();
  await screen.insert(1);
  await screen.keys('KeyM');
  await screen.when(({ roundOpen }) => roundOpen);
  await screen.keys('Digit4');
  await screen.sees('HELD 4');
});

test('every target is 12 mm or more on a 19-inch screen of any shape, and a still screen draws nothing', async (context) => {
  const { screen } = await (await cabinetFor(context, { cabinet: 'hot_roll' })).start();
  await screen.insert(20);
  const checkShapes = async () => {
    for (const [width, height] of [
      [1920, 1080],
      [1080, 1920],
      [3840, 2160],
      [1280, 1024],
    ]) {
      await screen.page.setViewportSize({ width, height });
      await until(() => screen.page.evaluate(`document.querySelector('canvas').width === ${width}`));
      const mmPerPixel = (19 * 25.4) / Math.hypot(width, height);
      const targets = await screen.read('targets');
      expect(targets.length).toBeGreaterThan(3);
      expect(targets.filter(({ w, h }) => Math.min(w, h) * mmPerPixel < 12)).toEqual([]);
      expect(targets.filter(({ x, y, w, h }) => x < 0 || y < 0 || x + w > width || y + h > height)).toEqual([]);
    }
  };
  await checkShapes();
  for (const popup of ['GAMES', 'HELP', 'OPTIONS', 'HANDS']) {
    await screen.touch(popup);
    await checkShapes();
    await screen.touch('CLOSE');
  }

  await screen.deal();
  await screen.draw();
  await screen.still();
  const frames = await screen.read('frames');
  await sleep(1500);
  expect(await screen.read('frames')).toBe(frames);

  await screen.touch('DEMO', 'Operator key');
  await screen.sees('Payout tier');
  await checkShapes();
});

test('the attract mode runs only on an empty machine, and a touch ends it', async (context) => {
  const { screen } = await (await cabinetFor(context)).start();
  await screen.when(({ phase }) => phase === 'idle');
  /** Moves the page's clock on by a minute, and makes it compose a frame. */
  const wait = () =>
    screen.page.evaluate(`{
      const now = performance.now.bind(performance);
      performance.now = () => now() + 60000;
      dispatchEvent(new Event('vpcab-repaint'));
    }`);
  const isAttracting = async () => (await screen.text()).endsWith('INSERT A BILL TO PLAY');
  await until(async () => wait().then(isAttracting));
  await screen.touch('WIN');
  expect(await isAttracting()).toBe(false);
  await screen.insert(1);
  await wait();
  expect(await isAttracting()).toBe(false);
});
