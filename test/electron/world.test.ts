import { expect, test } from 'vitest';
import { until } from '../support/kiosk-screen.ts';
import { cabinetFor } from '../support/kiosk.ts';
import { WORLD_DECK, WORLD_ROOM } from '../support/world-tour.ts';

test('by touch: a language and a limit outlast a restart, and the next player gets neither', async (context) => {
  const cabinet = await cabinetFor(context, WORLD_ROOM);
  let kiosk = await cabinet.start('--deck', WORLD_DECK);
  let { screen } = kiosk;
  await screen.touch('DEMO', '20\u00a0€', 'DEMO');
  await screen.sees('CRÉDITO 20,00\u00a0€');
  await screen.touch('繁體中文', '本次遊戲', '€5');
  await screen.sees('虧損超過 €5.00');
  await screen.page.waitForTimeout(500);
  await screen.touch('是');
  await screen.sees('虧損上限 | €5.00');
  expect(await kiosk.stop()).toBe(0);

  ({ screen } = kiosk = await cabinet.start());
  await screen.sees('餘額 €20.00');
  expect((await screen.view()).session).toMatchObject({ lossLimit: 500, moneyIn: 2000 });
  await screen.touch('兌現');
  await screen.sees('請取走您的 €20.00 票券。');
  await screen.touch('DEMO');
  await screen.sees(/金沙娱乐场 Καζίνο Ρόδου.*兌現票券/);
  expect(await screen.view()).toMatchObject({ locale: { language: 'es' }, session: { lossLimit: null } });

  process.kill(kiosk.pidOf('renderer'), 'SIGSTOP');
  const pages = await kiosk.browser.newBrowserCDPSession();
  await until(async () =>
    (await pages.send('Target.getTargets')).targetInfos.some(({ url }) => url.endsWith('stalled-es.html')),
  );
});

test('65 s in Help with no credits change no choice, and then a reminder offers two equal answers', async (context) => {
  const play = { reminder_minutes: 1, clock: true, player_limits: true };
  const { screen } = await (await cabinetFor(context, { play })).start();
  // A limit begins the session, so that both waits are one.
  await screen.command({ type: 'time_limit', minutes: 60 });
  await screen.touch('HANDS', '3 PLAY', 'DENOMINATION', '10¢', 'HELP');
  const { occupant, nextBet } = await screen.when(({ denomination }) => denomination === 10);
  await screen.page.waitForTimeout(65_000);
  await screen.sees(/RULES.*\d\d:\d\d/);
  await screen.touch('CLOSE');
  expect(await screen.view()).toMatchObject({ hands: 3, denomination: 10, occupant, nextBet });

  await screen.insert(20);
  await screen.sees('You have played for 1 minute. | Net result: Even');
  await screen.target('CONTINUE');
  const [cashOut, goOn] = (await screen.read('targets')).filter(({ label }) => /CASH OUT|CONTINUE|DEAL/.test(label));
  expect(goOn).toMatchObject({ label: 'CONTINUE', y: cashOut.y, w: cashOut.w, h: cashOut.h });
  await screen.touch('CONTINUE');
  await screen.deal();
  expect((await screen.view()).wager).toBe(nextBet.wager);
});
