import type { CardText } from '../../core/contract/view.ts';
import { band, columns, FILL, inset, type Rect } from '../stage/rect.ts';
import { paintCard } from './card.ts';
import type { Pen } from './pen.ts';
import { COLOURS, GOLD } from './theme.ts';

export const ROYAL: readonly CardText[] = ['Ts', 'Js', 'Qs', 'Ks', 'As'];

export interface Sign {
  readonly title: string;
  readonly note?: string;
  /** Dark when false. */
  readonly isLit?: boolean;
  /** Fanned out beside or above the title, where there is room. */
  readonly cards?: readonly CardText[];
  /** Rises to make the bulbs chase. */
  readonly beat?: number;
}

function paintRays({ context }: Pen, rect: Rect, colour: string): void {
  const [x, y, reach] = [rect.x + rect.w / 2, rect.y + rect.h / 2, rect.w + rect.h];
  context.save();
  context.clip(new Path2D(`M${rect.x} ${rect.y}h${rect.w}v${rect.h}h${-rect.w}Z`));
  context.beginPath();
  for (let ray = 0; ray < 20; ray++) {
    context.moveTo(x, y);
    context.arc(x, y, reach, (ray * Math.PI) / 10, ((ray + 0.5) * Math.PI) / 10);
  }
  context.fillStyle = colour;
  context.fill();
  context.restore();
}

function paintBulbs(pen: Pen, { x, y, w, h }: Rect, isLit: boolean, beat?: number): void {
  const { u } = pen;
  const [across, down] = [Math.max(1, Math.round(w / (26 * u))), Math.max(1, Math.round(h / (26 * u)))];
  const along = (count: number, at: (share: number) => [number, number]): [number, number][] =>
    Array.from({ length: count }, (_, index) => at(index / count));
  const bulbs = [
    ...along(across, (share) => [x + w * share, y]),
    ...along(down, (share) => [x + w, y + h * share]),
    ...along(across, (share) => [x + w * (1 - share), y + h]),
    ...along(down, (share) => [x, y + h * (1 - share)]),
  ];
  bulbs.forEach(([bulbX, bulbY], index) => {
    const isOn = isLit && (beat === undefined || (index + beat) % 3 !== 0);
    if (isOn) pen.disc(bulbX, bulbY, 6.5 * u, '#ffd84a50');
    pen.disc(bulbX, bulbY, 3.6 * u, isOn ? '#fff8c8' : '#6b5a3a');
  });
}

export function paintFan(pen: Pen, cards: readonly CardText[], rect: Rect): void {
  const { context } = pen;
  const h = Math.min(rect.h * 0.8, rect.w * 0.46);
  const card = { x: -h * 0.35, y: -h * 2.1, w: h * 0.7, h };
  cards.forEach((one, index) => {
    context.save();
    context.translate(rect.x + rect.w / 2, rect.y + rect.h / 2 + h * 1.52);
    context.rotate((index - (cards.length - 1) / 2) * 0.15);
    pen.box(inset(card, -h * 0.012), '#00002a90', h * 0.05);
    paintCard(pen, one, { wild: null, fourColours: false, isAlwaysFull: true }, card);
    context.restore();
  });
  // They are ornament, and no part of a hand.
  pen.texts.splice(-cards.length);
}

/** The lit frame of a sign. Returns the room inside it. */
export function paintSignFrame(pen: Pen, rect: Rect, isLit = true, beat?: number): Rect {
  const { u } = pen;
  pen.panel(rect, isLit ? ['#5a0010', '#c00a18', '#5a0010'] : [COLOURS.night, '#141c78', COLOURS.night]);
  paintRays(pen, inset(rect, 6 * u), isLit ? '#ffc84a1c' : '#ffffff0a');
  paintBulbs(pen, inset(rect, 13 * u), isLit, beat);
  return inset(rect, 30 * u, 24 * u);
}

/** A marquee, in any shape. */
export function paintSign(pen: Pen, rect: Rect, { title, note, isLit = true, cards, beat }: Sign): void {
  const { u } = pen;
  let words = paintSignFrame(pen, rect, isLit, beat);
  if (cards && words.h > 250 * u && words.w > 200 * u && words.w < words.h * 2.6) {
    paintFan(pen, cards, band(words, 0, 0.6));
    words = band(words, 0.6, 1);
  } else if (cards && words.h > 100 * u && words.w > words.h * 2.1) {
    const [fan, rest] = columns(words, [Math.min(words.h * 1.6, words.w * 0.42), FILL], 8 * u);
    paintFan(pen, cards, fan);
    words = rest;
  }
  const style = { size: 110 * u, font: 'Slab', fill: GOLD, outline: '#2a0400' } as const;
  pen.paragraph(title, note ? band(words, 0, 0.68) : words, style, 1.02);
  if (note) pen.paragraph(note, band(words, 0.68, 1), { size: 36 * u, font: 'Narrow', outline: '#1a0208' }, 1.02);
}
