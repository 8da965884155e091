import { FillGradient } from 'pixi.js';

/** One colour, or a gradient from top to bottom. */
export type Fill = string | readonly string[];

const gradients = new WeakMap<readonly string[], FillGradient>();

/** A gradient holds a texture, so its colours should be a constant. */
export function paintOf(fill: Fill): string | FillGradient {
  if (typeof fill === 'string') return fill;
  if (!gradients.has(fill)) {
    const colorStops = fill.map((color, index) => ({ color, offset: index / (fill.length - 1) }));
    gradients.set(fill, new FillGradient({ type: 'linear', end: { x: 0, y: 1 }, colorStops, textureSpace: 'local' }));
  }
  return gradients.get(fill)!;
}
