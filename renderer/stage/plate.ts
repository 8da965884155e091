import { CanvasSource, Texture } from 'pixi.js';
import { Pen, type Target } from '../art/pen.ts';
import type { Rect } from './rect.ts';

export type Painter = (pen: Pen, rect: Rect) => void;

/**
 * A picture at the monitor's own resolution, painted again only when its key changes. It keeps its pixels, so it is
 * the same on both renderers, and outlives a lost WebGL context.
 */
export class Plate {
  readonly texture: Texture;
  texts: readonly string[] = [];
  targets: readonly Target[] = [];
  private readonly context: CanvasRenderingContext2D;
  private key: string | null = null;

  constructor(public rect: Rect) {
    const canvas = Object.assign(document.createElement('canvas'), { width: rect.w, height: rect.h });
    this.context = canvas.getContext('2d')!;
    this.texture = new Texture({ source: new CanvasSource({ resource: canvas }) });
    // Chromium empties an accelerated canvas when its graphics process restarts.
    canvas.addEventListener('contextrestored', () => dispatchEvent(new Event('vpcab-repaint')));
  }

  /** True if it was painted. The painter works in the screen's coordinates. */
  paint(rect: Rect, key: string, unit: number, painter: Painter): boolean {
    if (key === this.key && rect.x === this.rect.x && rect.y === this.rect.y) return false;
    const { context } = this;
    const pen = new Pen(context, unit);
    context.setTransform(1, 0, 0, 1, -rect.x, -rect.y);
    context.clearRect(rect.x, rect.y, rect.w, rect.h);
    painter(pen, rect);
    Object.assign(this, { key, rect, texts: pen.texts, targets: pen.targets });
    this.texture.source.update();
    return true;
  }

  destroy(): void {
    this.texture.destroy(true);
    // Its pixels go now, not when the collector comes by.
    this.context.canvas.width = 0;
  }
}
