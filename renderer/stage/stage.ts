import 'pixi.js/unsafe-eval';
import { autoDetectRenderer, Container, type Renderer, Sprite, Texture, Ticker } from 'pixi.js';
import type { Target } from '../art/pen.ts';
import { COLOURS } from '../art/theme.ts';
import { type Painter, Plate } from './plate.ts';
import { contains, type Rect, snap, unitOf } from './rect.ts';

/** A sprite of the frame, with what it says and what it does when touched. */
interface Placed {
  readonly plate: Plate;
  readonly rect: Rect;
  readonly targets: readonly Target[];
}

const DOT: Rect = { x: 0, y: 0, w: 4, h: 4 };
const isSameRect = (a: Rect, b: Rect): boolean => a.x === b.x && a.y === b.y && a.w === b.w && a.h === b.h;

export function createRenderer(): Promise<Renderer> {
  // PixiJS would otherwise ask for every frame, for ever.
  Ticker.system.autoStart = false;
  return autoDetectRenderer({
    preference: ['webgl', 'canvas'],
    ...{ background: COLOURS.ground, resolution: 1, antialias: false, skipExtensionImports: true, gcActive: false },
  });
}

/**
 * Each frame, `compose` lists what is on the screen, from back to front. Plates and sprites are kept from frame to
 * frame, and nothing is drawn unless something has changed.
 */
export class Stage {
  bounds: Rect = DOT;
  unit = 1;
  /** The frames drawn so far. */
  frames = 0;
  /** Called after each composition, whether or not it had to be drawn. */
  onComposed = (): void => {};

  private readonly root = new Container();
  private readonly plates = new Map<string, Plate>();
  private placed: Placed[] = [];
  private before: Placed[] = [];
  private hasChanged = true;
  private isFrameWanted = false;
  private wakeMs = Infinity;
  private timer = 0;
  private pressed: Rect | null = null;

  constructor(
    readonly renderer: Renderer,
    private readonly compose: (nowMs: number) => void,
  ) {}

  get targets(): Target[] {
    const all = this.placed.flatMap(({ targets }) => targets);
    // What lies wholly under a later target cannot be touched.
    const covers = (over: Rect, { x, y, w, h }: Rect): boolean =>
      contains(over, x, y) && contains(over, x + w - 1, y + h - 1);
    return all.filter(({ rect }, index) => !all.slice(index + 1).some((over) => covers(over.rect, rect)));
  }

  get texts(): string[] {
    return this.placed.flatMap(({ plate }) => plate.texts);
  }

  get objectCount(): number {
    return this.plates.size + this.root.children.length;
  }

  resize(w: number, h: number): void {
    this.bounds = { x: 0, y: 0, w, h };
    this.unit = unitOf(this.bounds);
    this.renderer.resize(w, h);
    this.forgetPlates();
    this.invalidate();
  }

  /** Frees every picture. Those that are still needed are painted again. */
  forgetPlates(): void {
    for (const sprite of this.root.children as Sprite[]) sprite.texture = Texture.EMPTY;
    for (const plate of this.plates.values()) plate.destroy();
    this.plates.clear();
    this.before = [];
    this.hasChanged = true;
  }

  invalidate(): void {
    if (this.isFrameWanted) return;
    this.isFrameWanted = true;
    requestAnimationFrame(() => this.frame());
  }

  /** For use while composing: asks for another frame at that time. */
  wakeAt(timeMs: number): void {
    this.wakeMs = Math.min(this.wakeMs, timeMs);
  }

  /** Paints a picture if its key has changed. The key must cover all that the painter reads. */
  plate(id: string, area: Rect, key: string, painter: Painter): Plate {
    const rect = snap(area);
    let plate = this.plates.get(id);
    if (plate?.rect.w !== rect.w || plate.rect.h !== rect.h) {
      for (const sprite of this.root.children as Sprite[]) {
        if (sprite.texture === plate?.texture) sprite.texture = Texture.EMPTY;
      }
      plate?.destroy();
      this.plates.set(id, (plate = new Plate(rect)));
    }
    if (plate.paint(rect, key, this.unit, painter)) this.hasChanged = true;
    return plate;
  }

  place(plate: Plate, rect: Rect = plate.rect, targets: readonly Target[] = plate.targets): void {
    this.placed.push({ plate, rect, targets });
  }

  draw(id: string, rect: Rect, key: string, painter: Painter): Plate {
    const plate = this.plate(id, rect, key, painter);
    this.place(plate);
    return plate;
  }

  /** Lays a colour over what is there. With `run`, it takes the touches too. */
  wash(rect: Rect, colour: string, run?: () => void): void {
    const plate = this.plate(colour, DOT, '', (pen) => pen.box(DOT, colour));
    this.place(plate, snap(rect), run ? [{ label: '', rect, run }] : []);
  }

  /** A touch acts as it lands. */
  press(x: number, y: number): void {
    const target = this.placed.flatMap(({ targets }) => targets).findLast(({ rect }) => contains(rect, x, y));
    this.pressed = target?.glows ? target.rect : null;
    target?.run(x, y);
    this.invalidate();
  }

  release(): void {
    if (this.pressed) this.invalidate();
    this.pressed = null;
  }

  private frame(): void {
    this.isFrameWanted = false;
    this.placed = [];
    this.wakeMs = Infinity;
    this.compose(performance.now());
    const { pressed } = this;
    if (pressed && this.placed.some(({ targets }) => targets.some(({ rect }) => isSameRect(rect, pressed)))) {
      this.wash(pressed, '#ffffff40');
    }
    this.arrangeSprites();
    if (this.hasChanged) {
      this.renderer.render(this.root);
      this.frames++;
    }
    this.hasChanged = false;
    this.onComposed();

    clearTimeout(this.timer);
    const waitMs = this.wakeMs - performance.now();
    if (waitMs <= 0) this.invalidate();
    else if (waitMs < Infinity) this.timer = window.setTimeout(() => this.invalidate(), waitMs + 1);
  }

  private arrangeSprites(): void {
    const { root, placed, before } = this;
    while (root.children.length < placed.length) root.addChild(new Sprite());
    (root.children as Sprite[]).forEach((sprite, index) => {
      const [now, then] = [placed[index], before[index]];
      sprite.visible = now !== undefined;
      if (now?.plate === then?.plate && (!now || isSameRect(now.rect, then!.rect))) return;
      this.hasChanged = true;
      if (!now) return;
      sprite.texture = now.plate.texture;
      sprite.position.set(now.rect.x, now.rect.y);
      sprite.scale.set(now.rect.w / now.plate.rect.w, now.rect.h / now.plate.rect.h);
    });
    this.before = placed;
  }
}
