import { expect, test } from 'vitest';
import { Heartbeat } from '../../host/kiosk/heartbeat.ts';
import { devicesFor } from '../support/kiosk-devices.ts';
import { until } from '../support/kiosk-screen.ts';
import { cabinetFor } from '../support/kiosk.ts';
import { VirtualClock } from '../support/virtual-clock.ts';

test('a page counts as hung within 1.5 s, and answers that have waited do not bring it back', async () => {
  const clock = new VirtualClock();
  const waiting = [];
  const heartbeat = new Heartbeat(clock, (sentMs) => waiting.push(sentMs));
  heartbeat.start();
  heartbeat.answered(waiting.shift());
  await clock.advance(1400);
  expect(heartbeat.isAnswered).toBe(true);
  await clock.advance(100);
  expect(heartbeat.isAnswered).toBe(false);
  await clock.advance(3000);
  heartbeat.answered(waiting[0]);
  expect(heartbeat.isAnswered).toBe(false);
  heartbeat.answered(waiting.at(-1));
  expect(heartbeat.isAnswered).toBe(true);
});

test('a page or a host that hangs says so, takes no bill, and acts on no touch afterwards', async (context) => {
  const { bench, hardware } = await devicesFor(context);
  const kiosk = await (await cabinetFor(context, { hardware })).start();
  const { screen } = kiosk;
  await until(() => bench.validator.isAccepting);
  await bench.act({ type: 'insert', dollars: 20 });
  await screen.when(({ credits, busy }) => credits === 2000 && !busy);

  const host = kiosk.pidOf('host');
  const deal = await screen.target('DEAL');
  process.kill(host, 'SIGSTOP');
  await screen.page.mouse.click(deal.x, deal.y);
  await screen.sees('The machine is not answering');
  expect((await screen.read('targets')).filter(({ label }) => label)).toEqual([]);
  process.kill(host, 'SIGCONT');
  await screen.touch('BET ONE');
  expect(await screen.when(({ coins }) => coins > 0)).toMatchObject({ round: 0, coins: 1, credits: 2000 });

  await until(() => bench.validator.isAccepting);
  const renderer = kiosk.pidOf('renderer');
  process.kill(renderer, 'SIGSTOP');
  await until(() => !bench.validator.isAccepting);
  const pages = await kiosk.browser.newBrowserCDPSession();
  const hasNotice = async () =>
    (await pages.send('Target.getTargets')).targetInfos.some(({ url }) => url.endsWith('stalled-en.html'));
  await until(hasNotice);
  await (await kiosk.nextScreen(renderer)).sees('CREDIT $20.00');
  await until(() => bench.validator.isAccepting && !kiosk.processes.some(({ pid }) => pid === renderer));
});
