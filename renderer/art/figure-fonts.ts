import { BitmapFont, Cache } from 'pixi.js';
import { familiesOf, type Font } from './theme.ts';

/** Each size is drawn from the next of these above it, so that no glyph is shrunk enough to turn rough. */
const STEP = 1.2;

const installed = new Set<string>();

/** The name of a bitmap font for that size. It gains each glyph when that is first used. */
export function figureFont(font: Font, size: number): string {
  const fontSize = Math.round(STEP ** Math.ceil(Math.log(size) / Math.log(STEP)));
  const name = `${font} figures ${fontSize}`;
  if (!installed.has(name)) {
    const style = { fontFamily: familiesOf(font), fontSize, fill: 'white' };
    BitmapFont.install({ name, style, chars: '0123456789', skipKerning: true, padding: 2 });
    installed.add(name);
  }
  return name;
}

export const metricsOf = (name: string): BitmapFont => Cache.get<BitmapFont>(`${name}-bitmap`);

export function forgetFigureFonts(): void {
  for (const name of installed) BitmapFont.uninstall(name);
  installed.clear();
}
