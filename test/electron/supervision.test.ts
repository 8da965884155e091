import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { askToClose, kioskWindow } from '../support/kiosk-display.ts';
import { devicesFor } from '../support/kiosk-devices.ts';
import { until } from '../support/kiosk-screen.ts';
import { cabinetFor } from '../support/kiosk.ts';
import { needsProgram } from '../support/programs.ts';

const HAND = 'Jh Js 4c 7d 9s';
const SHOWN_HAND = /Jh.*HELD 1.*Js.*4c.*7d.*9s/;

/** A kiosk with $20 in it, between Deal and Draw, with the first card held. */
async function midHand(context, settings) {
  const cabinet = await cabinetFor(context, settings);
  const kiosk = await cabinet.start('--deck', HAND);
  await kiosk.screen.insert(20);
  await kiosk.screen.deal();
  await kiosk.screen.hold(1);
  return { cabinet, kiosk, dealt: await kiosk.screen.view() };
}

const moneyOf = ({ round, roundOpen, cards, held, credits, wager }) => ({
  round,
  roundOpen,
  cards,
  held,
  credits,
  wager,
});

test('a screen that crashes, loops or throws comes back to the same hand', async (context) => {
  const { cabinet, kiosk, dealt } = await midHand(context);
  for (const harm of [
    (pid) => process.kill(pid, 'SIGKILL'),
    () => kiosk.screen.page.evaluate('setTimeout(() => { for (;;); }, 50)'),
    () => kiosk.screen.page.evaluate('setTimeout(() => { throw new Error("a bug"); }, 50)'),
  ]) {
    const pid = kiosk.pidOf('renderer');
    await harm(pid);
    const screen = await kiosk.nextScreen(pid);
    expect(moneyOf(await screen.when(({ phase }) => phase === 'dealt'))).toEqual(moneyOf(dealt));
    await screen.sees(SHOWN_HAND);
  }
  await kiosk.screen.draw();
  await kiosk.stop();
  expect(cabinet.books().meters).toMatchObject({ gamesPlayed: 1, refunds: 0, wagers: dealt.wager });
});

/** Edits the table that the page has stored for its next start, and then kills the page. */
async function killWithLastTable(kiosk, edit) {
  const { page } = kiosk.screen;
  const stored = await until(() => page.evaluate("localStorage.getItem('last-table')"));
  expect(edit(stored)).not.toBe(stored);
  await page.evaluate((text) => localStorage.setItem('last-table', text), edit(stored));
  await page.waitForTimeout(500);
  const pid = kiosk.pidOf('renderer');
  process.kill(pid, 'SIGKILL');
  return pid;
}

test('the table that a starting page rehearses is never seen, and leaves no trace', async (context) => {
  const { kiosk } = await midHand(context);
  await kiosk.screen.sees(SHOWN_HAND);
  await kiosk.screen.page.waitForTimeout(1000);
  const before = await kiosk.screen.text();
  const host = kiosk.pidOf('host');
  process.kill(host, 'SIGSTOP');
  const pid = await killWithLastTable(kiosk, (stored) => stored.replace(/"credits":\d+/, '"credits":777777'));
  const screen = await kiosk.nextScreen(pid);
  expect(await screen.text()).toMatch(/^Starting[^|]*$/i);
  expect(await screen.page.evaluate('vpcabScreen.objectCount()')).toBeGreaterThan(200);
  process.kill(host, 'SIGCONT');
  await screen.sees(before);
});

test('a damaged copy of the last table stops the page only once', async (context) => {
  const { kiosk } = await midHand(context);
  const pid = await killWithLastTable(kiosk, (stored) => stored.replace('"table":', '"cable":'));
  await (await kiosk.nextScreen(pid)).sees(SHOWN_HAND);
});

test('a bill that is stacking when the screen dies counts once, and a dead screen takes no other', async (context) => {
  const { bench, hardware } = await devicesFor(context, { delays: { stackMs: 1500 } });
  const cabinet = await cabinetFor(context, { hardware });
  const kiosk = await cabinet.start();
  await until(() => bench.validator.isAccepting);
  const fed = bench.act({ type: 'insert', dollars: 20 });
  await until(() => bench.validator.place === 'transport');

  // With the main process stopped, the screen stays down for as long as the test needs.
  const main = kiosk.pidOf('main');
  const renderer = kiosk.pidOf('renderer');
  process.kill(main, 'SIGSTOP');
  process.kill(renderer, 'SIGKILL');
  expect(await fed).toEqual({ ok: true, fate: 'stacked' });
  await until(() => !bench.deck.lamps.bet_one);
  expect(await bench.act({ type: 'insert', dollars: 5 })).not.toEqual({ ok: true, fate: 'stacked' });
  process.kill(main, 'SIGCONT');

  await (await kiosk.nextScreen(renderer)).sees('CREDIT $20.00');
  await until(() => bench.validator.isAccepting);
  await kiosk.stop();
  expect(cabinet.books()).toMatchObject({ credits: 2000, meters: { billIn: 2000 } });
});

test('a host that dies or hangs is started again, and resumes the hand', async (context) => {
  const { kiosk, dealt } = await midHand(context, { on_interruption: 'resume' });
  for (const signal of ['SIGKILL', 'SIGSTOP']) {
    const pid = kiosk.pidOf('host');
    process.kill(pid, signal);
    await until(() => ![pid, undefined].includes(kiosk.pidOf('host')));
    const view = await kiosk.screen.when(({ phase, message }) => phase === 'dealt' && message?.kind === 'recovery');
    // The last hold is saved a moment after it is shown.
    expect(moneyOf(view)).toEqual({ ...moneyOf(dealt), held: view.held });
    await kiosk.screen.sees('Check your holds');
  }
  await kiosk.screen.hold(2);
  expect((await kiosk.screen.draw()).lines).toHaveLength(1);
});

const ENDINGS = {
  'SIGTERM to the command': ({ kiosk }) => kiosk.cli.kill('SIGTERM'),
  'SIGTERM to every process': ({ kiosk }) => process.kill(-kiosk.cli.pid, 'SIGTERM'),
  'SIGINT to every process': ({ kiosk }) => process.kill(-kiosk.cli.pid, 'SIGINT'),
  'closing the window': async ({ cabinet }) => askToClose(cabinet.display, await kioskWindow(cabinet.display)),
};

test.for(Object.keys(ENDINGS))('%s returns the stake before the exit', async (ending, context) => {
  needsProgram(context, 'xdotool');
  const running = await midHand(context);
  const { cabinet, kiosk, dealt } = running;
  await ENDINGS[ending](running);
  expect(await kiosk.exited).toBe(0);
  expect(cabinet.books()).toMatchObject({ credits: 2000, meters: { refunds: dealt.wager } });
  await until(() => kiosk.processes.length === 0);
});

test('neither a killed command nor a killed main process leaves anything running', async (context) => {
  const { cabinet, kiosk, dealt } = await midHand(context);
  kiosk.cli.kill('SIGKILL');
  await until(() => kiosk.processes.length === 0);

  const second = await cabinet.start();
  await second.screen.deal();
  process.kill(second.pidOf('main'), 'SIGKILL');
  expect(await second.exited).toBe(1);
  expect(second.stderr).toContain('Electron stopped (SIGKILL)');
  await until(() => second.processes.length === 0);

  await (await cabinet.start()).screen.sees('CREDIT $20.00');
  expect(cabinet.books().meters.refunds).toBe(2 * dealt.wager);
});

test('a second start is refused, and SIGHUP loads a replaced configuration, but not a bad one', async (context) => {
  const cabinet = await cabinetFor(context, { table: { payout: 'full' } });
  const kiosk = await cabinet.start();
  expect(cabinet.run('start')).toMatchObject({ status: 1, stderr: expect.stringContaining('already running') });

  await kiosk.screen.when(({ phase }) => phase === 'idle');
  const authored = readFileSync(cabinet.config, 'utf8');
  writeFileSync(cabinet.config, authored.replace('full', 'lavish'));
  kiosk.cli.kill('SIGHUP');
  await until(() => kiosk.stderr.includes('lavish'));
  expect((await kiosk.screen.view()).payout).toBe('full');

  writeFileSync(cabinet.config, authored.replace('full', 'low'));
  kiosk.cli.kill('SIGHUP');
  await kiosk.screen.when(({ payout }) => payout === 'low');
});
