import type { ScreenLink } from '../core/contract/screen.ts';
import type { View } from '../core/contract/view.ts';
import { App } from './app.ts';
import { FONTS } from './art/theme.ts';
import { afterFonts } from './font-gate.ts';
import { loadFontsFor, speakIn } from './language.ts';
import { takeLastTable } from './last-table.ts';
import { HostLink } from './link.ts';
import { probeOf } from './probe.ts';
import { isSame } from './stage/is-same.ts';
import { createRenderer } from './stage/stage.ts';
import { words } from './words.ts';

/** A context that stays lost for this long is got back by restarting the page. */
const CONTEXT_BACK_WITHIN_MS = 10_000;

/** After an error the picture may be wrong, so the page asks to be started again. */
const giveUp = (): void => void dispatchEvent(new Event('vpcab-broken'));
addEventListener('error', giveUp);

function watchInput(app: App, link: HostLink): void {
  addEventListener('pointerdown', () => app.touched());
  for (const name of ['pointerup', 'pointercancel']) addEventListener(name, () => app.released());
  for (const name of ['keydown', 'keyup'] as const) {
    addEventListener(name, (event) => {
      event.preventDefault();
      // A keyboard encoder may send a modifier as a button, so only the demo leaves chords to the desktop.
      const isChord = app.view?.mode === 'demo' && (event.ctrlKey || event.metaKey || event.altKey);
      if (event.repeat || (isChord && name === 'keydown' && !/^(Control|Alt|Meta)/.test(event.code))) return;
      link.tell({ type: 'key', code: event.code, down: name === 'keydown' });
    });
  }
  addEventListener('blur', () => link.tell({ type: 'keys_lost' }));
  for (const name of ['contextmenu', 'wheel', 'dragover', 'drop']) {
    addEventListener(name, (event) => event.preventDefault(), { passive: false });
  }
}

function watchCanvas(app: App, canvas: HTMLCanvasElement): void {
  const resize = (): void => {
    const [w, h] = [innerWidth, innerHeight].map((size) => Math.max(240, Math.round(size * devicePixelRatio)));
    if (w !== app.stage.bounds.w || h !== app.stage.bounds.h) app.stage.resize(w!, h!);
  };
  resize();
  addEventListener('resize', resize);
  addEventListener('vpcab-repaint', () => app.rebuild());

  let limit = 0;
  for (const prefix of ['webgl', '']) {
    canvas.addEventListener(`${prefix}contextlost`, () => {
      app.reporter.setCanDraw(false);
      limit = window.setTimeout(giveUp, CONTEXT_BACK_WITHIN_MS);
    });
    canvas.addEventListener(`${prefix}contextrestored`, () => {
      clearTimeout(limit);
      app.reporter.setCanDraw(true);
      app.rebuild();
    });
  }
}

/** Until the host has spoken, the page has the language that it was served with. */
async function takeFirstLanguage(lastTable: View | null): Promise<void> {
  const locale = lastTable?.locale ?? { ...words.locale, language: document.documentElement.lang };
  if (isSame(locale, words.locale)) return;
  await loadFontsFor(locale, [locale.language]);
  speakIn(locale);
}

const fonts = FONTS.map((font) => document.fonts.load(`16px ${font}`));
const lastTable = takeLastTable();
const [renderer] = await Promise.all([createRenderer(), takeFirstLanguage(lastTable), ...fonts]);
const link = new HostLink((window as unknown as { vpcabLink: ScreenLink }).vpcabLink);
const app = new App(renderer, link);
watchCanvas(app, renderer.canvas);
if (lastTable) app.rehearse(lastTable);
document.body.append(renderer.canvas);
watchInput(app, link);
Object.assign(window, { vpcabScreen: probeOf(app) });
link.listen(afterFonts((news) => app.hear(news)));
