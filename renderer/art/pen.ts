import { band, inset, type Rect } from '../stage/rect.ts';
import { COLOURS, type Font, GOLD } from './theme.ts';

/** A place to touch. */
export interface Target {
  readonly label: string;
  readonly rect: Rect;
  readonly run: (x: number, y: number) => void;
  /** It lights up under the finger. */
  readonly glows?: boolean;
}

/** One colour, or a gradient from top to bottom. */
export type Fill = string | readonly string[];

export interface TextStyle {
  /** In pixels. Text that would not fit is made smaller. */
  readonly size: number;
  readonly font?: Font;
  readonly fill?: Fill;
  readonly align?: 'left' | 'center' | 'right';
  readonly outline?: string;
}

const TONES = {
  yellow: { face: ['#fff9a8', '#f9e410', '#e3b300'], rim: ['#ffffff', '#7a5600'], ink: COLOURS.ink },
  red: { face: ['#ff8a7a', '#ee1c14', '#a80604'], rim: ['#ffd9d2', '#4d0000'], ink: COLOURS.white },
  green: { face: ['#b4ffb0', '#36d94a', '#12992a'], rim: ['#f0fff0', '#064512'], ink: COLOURS.ink },
  blue: { face: ['#6c86ff', '#2a43dc', '#16259a'], rim: ['#d5ddff', '#060c4a'], ink: COLOURS.white },
  dark: { face: ['#343a78', '#22265c', '#181b48'], rim: ['#5a61a6', '#07082a'], ink: '#8a91c8' },
} as const;
export type Tone = keyof typeof TONES;

export interface ButtonStyle {
  readonly tone?: Tone;
  /** The largest type, in design units. */
  readonly size?: number;
  /** A second, smaller line. */
  readonly note?: string;
}

/** Of the height of the type, for all four fonts. */
const CAP_HEIGHT = 0.705;

/** Paints on a canvas, and keeps a list of the words and the targets that it has painted. */
export class Pen {
  readonly texts: string[] = [];
  readonly targets: Target[] = [];
  /** The label of the button that the deck has moved to. */
  focus: string | null = null;

  constructor(
    readonly context: CanvasRenderingContext2D,
    /** The design unit, in pixels. */
    readonly u: number,
  ) {}

  box(rect: Rect, fill: Fill, radius = 0): void {
    const { context } = this;
    context.fillStyle = this.paintOf(fill, rect);
    if (radius === 0) return context.fillRect(rect.x, rect.y, rect.w, rect.h);
    context.beginPath();
    context.roundRect(rect.x, rect.y, rect.w, rect.h, radius);
    context.fill();
  }

  /** A line just inside the rect. */
  border(rect: Rect, fill: Fill, width: number, radius = 0): void {
    const { context } = this;
    context.lineWidth = Math.max(1, Math.round(width));
    const { x, y, w, h } = inset(rect, context.lineWidth / 2);
    context.strokeStyle = this.paintOf(fill, rect);
    context.beginPath();
    context.roundRect(x, y, w, h, Math.max(0, radius - context.lineWidth / 2));
    context.stroke();
  }

  disc(x: number, y: number, radius: number, fill: Fill): void {
    this.box({ x: x - radius, y: y - radius, w: 2 * radius, h: 2 * radius }, fill, radius);
  }

  /** A dark panel in a gold frame. */
  panel(rect: Rect, fill: Fill = ['#0b1280', COLOURS.night]): void {
    this.box(rect, fill, 14 * this.u);
    this.border(rect, GOLD, 4 * this.u, 14 * this.u);
  }

  measure(words: string, size: number, font: Font): number {
    this.context.font = `${Math.max(1, Math.floor(size))}px ${font}`;
    return this.context.measureText(words).width;
  }

  /** One line, in the middle of the rect's height. Returns its width. */
  text(
    words: string,
    rect: Rect,
    { size, font = 'Narrow', fill = COLOURS.white, align = 'center', outline }: TextStyle,
  ): number {
    const { context } = this;
    let fitted = Math.min(size, rect.h / 0.8);
    let width = this.measure(words, fitted, font);
    if (width > rect.w) width = this.measure(words, (fitted = (Math.floor(fitted) * rect.w) / width), font);
    const capHeight = Math.floor(fitted) * CAP_HEIGHT;
    const x = rect.x + { left: 0, center: 0.5, right: 1 }[align] * (rect.w - width);
    const y = Math.round(rect.y + (rect.h + capHeight) / 2);
    if (outline) {
      Object.assign(context, { strokeStyle: outline, lineWidth: fitted * 0.14, lineJoin: 'round' });
      context.strokeText(words, x, y + fitted * 0.025);
    }
    context.fillStyle = this.paintOf(fill, { ...rect, y: y - capHeight, h: capHeight });
    context.fillText(words, x, y);
    this.texts.push(words);
    return width;
  }

  /** Breaks at spaces, and inside a word that is wider than a line. */
  wrap(words: string, width: number, size: number, font: Font): string[] {
    const fits = (line: string): boolean => this.measure(line, size, font) <= width;
    if (fits(words)) return [words];
    const lines = [''];
    for (const word of words.split(/[ \n]+/)) {
      (fits(word) ? [word] : [...word]).forEach((piece, index) => {
        const last = lines.at(-1)!;
        const longer = last + (last && index === 0 ? ' ' : '') + piece;
        if (fits(longer) || !last) lines[lines.length - 1] = longer;
        else lines.push(piece);
      });
    }
    return lines;
  }

  /** Wrapped, in the middle of the rect's height, and as large as fits. */
  paragraph(words: string, rect: Rect, style: TextStyle, leading = 1.25): void {
    const font = style.font ?? 'Plain';
    let { size } = style;
    const isTooBig = (): boolean =>
      this.wrap(words, rect.w, size, font).length * size * leading > rect.h ||
      words.split(' ').some((word) => word.length < 16 && this.measure(word, size, font) > rect.w);
    while (size > 8 && isTooBig()) size *= 0.92;
    const lines = this.wrap(words, rect.w, size, font);
    const top = rect.y + (rect.h - lines.length * size * leading) / 2;
    lines.forEach((line, index) =>
      this.text(line, { ...rect, y: top + index * size * leading, h: size * leading }, { ...style, size, font }),
    );
    this.texts.splice(-lines.length, lines.length, words);
  }

  touch(label: string, rect: Rect, run: Target['run']): void {
    this.targets.push({ label, rect, run });
  }

  /** A bevelled button. */
  button(
    label: string,
    rect: Rect,
    run: () => void,
    { tone = 'yellow', note, size: most = 34 }: ButtonStyle = {},
  ): void {
    const { u } = this;
    const { face, rim, ink } = TONES[tone];
    const [body, top] = [inset(rect, 2 * u), inset(rect, 6 * u)];
    this.box(rect, label === this.focus ? COLOURS.white : '#00001c', 11 * u);
    this.box(body, rim, 9 * u);
    this.box(top, face, 6 * u);
    this.box(band(inset(top, 3 * u, 2 * u), 0, 0.42), ['#ffffff48', '#ffffff08'], 4 * u);
    if (label === this.focus) {
      this.border(inset(rect, -4 * u), COLOURS.white, 7 * u, 14 * u);
      this.border(inset(rect, 3 * u), COLOURS.night, 2 * u, 8 * u);
    }
    const words = inset(top, 6 * u, u);
    const size = Math.min(most * u, rect.h * 0.44);
    this.paragraph(label, note ? band(words, 0.02, 0.62) : words, { size, font: 'Narrow', fill: ink }, 0.98);
    if (note) this.text(note, band(words, 0.6, 0.96), { size: size * 0.66, fill: ink });
    this.targets.push({ label, rect, run, glows: true });
  }

  private paintOf(fill: Fill, { y, h }: Rect): string | CanvasGradient {
    if (typeof fill === 'string') return fill;
    const gradient = this.context.createLinearGradient(0, y, 0, y + h);
    fill.forEach((colour, index) => gradient.addColorStop(index / (fill.length - 1), colour));
    return gradient;
  }
}
