import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { monitorsIn, topMonitorOf } from '../../electron/monitors.ts';
import { devicesFor } from '../support/kiosk-devices.ts';
import { until } from '../support/kiosk-screen.ts';
import { cabinetFor } from '../support/kiosk.ts';
import { needs, needsProgram } from '../support/programs.ts';

test('a mirror is no top screen, and neither is a monitor that the window does not reach', () => {
  const main = { x: 0, y: 0, width: 1000, height: 800 };
  const beside = { x: 1000, y: 0, width: 1000, height: 400 };
  expect(topMonitorOf(main, [main, { ...main, width: 800 }])).toBeUndefined();
  expect(topMonitorOf(main, [main, beside])).toBe(beside);
  expect(monitorsIn(main, main, beside)).toBeNull();
  expect(monitorsIn({ width: 1999, height: 799 }, main, beside)).toEqual({
    main: { x: 0, y: 0, w: 0.5, h: 1 },
    top: { x: 0.5, y: 0, w: 0.5, h: 0.5 },
  });
});

test('the top screen takes the pay table, and gives it back while it is unplugged', async (context) => {
  needs(
    context,
    existsSync('/usr/lib/xorg/modules/drivers/dummy_drv.so'),
    'Needs Xorg: apt install xserver-xorg-video-dummy',
  );
  needsProgram(context, 'xrandr', 'x11-xserver-utils');
  const { bench, hardware } = await devicesFor(context);
  const settings = { cabinet: 'ultimate_x_multi', mode: 'floor', hardware, display: { top: true } };
  const cabinet = await cabinetFor(context, { ...settings, hasTwoMonitors: true });
  const { screen } = await cabinet.start();
  await until(() => bench.validator.isAccepting);
  await bench.act({ type: 'insert', dollars: 20 });
  await screen.when(({ credits, busy }) => credits > 0 && !busy);
  await screen.command({ type: 'hands', hands: 10 });
  await screen.deal();

  /** The top screen's words come before the header of the main one. */
  async function lookWith(hasTop) {
    const text = await screen.sees(hasTop ? /NEXT X.*ROYAL FLUSH.*ROUND 1/ : /^(?!.*EARNS).*ROUND 1.*NEXT X/);
    expect(text.match(/ROYAL FLUSH \| 250/g)).toHaveLength(1);
    const targets = await until(() => screen.read('targets').then((all) => all[0] && all));
    const [top, bottom] = hasTop ? [1023, 2048] : [0, 1024];
    expect(targets.filter(({ y, h }) => y < top || y + h > bottom)).toEqual([]);
    return targets.find(({ label }) => label === 'HOLD 1');
  }
  const withTop = await lookWith(true);
  await screen.hold(1);
  await cabinet.plugTop(false);
  expect((await lookWith(false)).w).toBeLessThan(withTop.w);
  await screen.hold(2);
  await cabinet.plugTop(true);
  expect(await lookWith(true)).toEqual(withTop);
  expect((await screen.draw()).lastRound.held).toEqual([1, 2]);
});
