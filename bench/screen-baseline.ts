// What the screen is measured against: a blank Electron window, and a bare PixiJS scene.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { electronSwitches } from '../cli/kiosk/launch.ts';
import { until } from '../test/support/kiosk-screen.ts';

const MAIN = `
const { app, BrowserWindow, utilityProcess } = require('electron');
app.whenReady().then(() => {
  if (process.env.HOST) utilityProcess.fork(process.env.HOST).on('message', (ms) => console.error('Host at', ms));
  new BrowserWindow({ x: 0, y: 0, width: 1280, height: 1024, frame: false, fullscreen: true }).loadFile(process.env.PAGE);
});`;

/** A command that only starts Electron, and a host that only says when it began. */
const EMPTY_COMMAND = `
import { spawn } from 'node:child_process';
const electron = spawn(process.argv[2], process.argv.slice(3), { stdio: 'inherit' });
process.on('SIGTERM', () => electron.kill());`;
const EMPTY_HOST = 'process.parentPort.postMessage(Date.now());';

const BLANK = '<script>requestAnimationFrame(() => (window.drawnAtMs = Date.now()))</script>';

/** The sprites are of the size of hundred-play's cards. */
const SPRITES = `
import { Application, Sprite, Texture } from 'pixi.js';
(async () => {
const app = new Application();
await app.init({ width: 1280, height: 1024, background: '#000269', preference: ['webgl', 'canvas'] });
document.body.style = 'margin: 0; overflow: hidden';
document.body.append(app.canvas);
const card = Object.assign(document.createElement('canvas'), { width: 26, height: 40 });
Object.assign(card.getContext('2d'), { fillStyle: 'white' }).fillRect(1, 1, 24, 38);
const texture = Texture.from(card);
const sprites = Array.from({ length: 500 }, () => app.stage.addChild(new Sprite(texture)));
app.ticker.add(({ lastTime }) => sprites.forEach((sprite, index) =>
  sprite.position.set((index * 97 + lastTime / 7) % 1254, (index * 61 + lastTime / 11) % 984)));
window.drawnAtMs = Date.now();
})();`;

/** `folder` must lie inside the package, where the bundler finds PixiJS. */
export async function buildBaselines(folder) {
  writeFileSync(join(folder, 'main.cjs'), MAIN);
  writeFileSync(join(folder, 'command.mjs'), EMPTY_COMMAND);
  writeFileSync(join(folder, 'host.mjs'), EMPTY_HOST);
  writeFileSync(join(folder, 'blank.html'), BLANK);
  writeFileSync(join(folder, 'scene.js'), SPRITES);
  writeFileSync(join(folder, 'sprites.html'), '<body><script src="built/scene.js"></script>');
  await build({
    root: folder,
    configFile: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: 'built',
      lib: { entry: 'scene.js', formats: ['iife'], name: 'scene', fileName: () => 'scene.js' },
    },
  });
}

/** `quietMs` passes before the debugger joins, so that it cannot slow the start. */
export async function openBaseline(folder, name, { electron, display }, { quietMs = 0, hasAllProcesses = false } = {}) {
  const args = [
    '--remote-debugging-port=0',
    `--user-data-dir=${join(folder, 'profile')}`,
    ...electronSwitches({}),
    join(folder, 'main.cjs'),
  ];
  const startedAtMs = Date.now();
  const env = { ...process.env, DISPLAY: display, PAGE: join(folder, `${name}.html`) };
  const child = hasAllProcesses
    ? spawn(process.execPath, [join(folder, 'command.mjs'), electron, ...args], {
        env: { ...env, HOST: join(folder, 'host.mjs') },
      })
    : spawn(electron, args, { env });
  let said = '';
  child.stderr.on('data', (text) => (said += text));
  await sleep(quietMs);
  const browser = await chromium.connectOverCDP(await until(() => /DevTools listening on (\S+)/.exec(said)?.[1]));
  const page = await until(() => browser.contexts()[0].pages()[0]);
  const drawnAtMs = await until(() => page.evaluate('window.drawnAtMs').catch(() => null));
  const hostAtMs = hasAllProcesses ? Number(await until(() => /Host at (\d+)/.exec(said)?.[1])) : 0;
  const stop = () => browser.close().then(() => child.kill() && once(child, 'exit'));
  return { browser, page, startMs: Math.max(drawnAtMs, hostAtMs) - startedAtMs, stop };
}
