import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { packageRoot } from '../../config/shipped.ts';
import { KioskSession } from '../../host/kiosk/session.ts';
import { Screen } from './kiosk-screen.ts';
import { findProgram } from './programs.ts';

const WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking'];

/**
 * The built screen in the system's Chromium, joined to a host in this process. It is the way to WebGL where Electron
 * has none. `options` are those of `vpcab start`.
 */
export async function openInChromium(options) {
  const session = new KioskSession(options, () => {});
  await session.open(options.cabinet ?? null);
  const browser = await chromium.launch({ executablePath: findProgram('chromium'), args: WEBGL });
  const page = await browser.newPage({ viewport: { width: 1280, height: 1024 } });

  // Every request is answered from dist/, and none leaves the browser.
  await page.route('**', (route) =>
    route.fulfill({ path: join(packageRoot, 'dist/screen', new URL(route.request().url()).pathname) }),
  );
  await page.exposeFunction('toHost', (text) => session.receive(text));
  await page.exposeFunction('attach', () =>
    session.attach((text) => void page.evaluate((news) => globalThis.toScreen(news), text).catch(() => {})),
  );
  await page.addInitScript(
    'window.vpcabLink = { send: (text) => toHost(text), listen(hear) { window.toScreen = hear; attach(); } }',
  );
  await page.goto('http://localhost/index.html');
  return {
    screen: new Screen(page),
    async stop() {
      await browser.close();
      await session.close();
    },
  };
}
