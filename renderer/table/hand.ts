import type { Boost, CardText, Category } from '../../core/contract/view.ts';
import { type DeckStyle, paintCard } from '../art/card.ts';
import { paintDice } from '../art/dice.ts';
import type { Pen } from '../art/pen.ts';
import { CATEGORY_COLOURS, COLOURS, GOLD } from '../art/theme.ts';
import { band, centred, inset, type Rect, rows, FILL, snap } from '../stage/rect.ts';
import { cardRects } from './layout.ts';

/** A third of the way to white, so that red suits stay red on it. */
const paler = (colour: string): string =>
  colour.replace(/\w\w/g, (hex) => Math.round(parseInt(hex, 16) * 0.67 + 84).toString(16));

export interface Result {
  readonly category: Category;
  /** Its name and its pay. */
  readonly words: string;
}

/** Where the result of a hand lies over its cards. */
export function ribbonOf(cards: Rect, u: number): Rect {
  const h = Math.floor(Math.min(Math.max(cards.h * 0.24, 17 * u), 36 * u));
  return snap(centred({ ...cards, y: cards.y + cards.h - h, h }, Math.min(cards.w * 0.8, h * 11), h));
}

/** A small hand with the frame that it has if it wins. */
export const frameOf = (cards: Rect, u: number): Rect => inset(cards, -Math.max(1, Math.floor(2 * u + 0.1)));

export function paintRibbon(pen: Pen, rect: Rect, { category, words }: Result): void {
  pen.box(rect, CATEGORY_COLOURS[category], rect.h * 0.3);
  pen.border(rect, COLOURS.night, rect.h * 0.07, rect.h * 0.3);
  pen.text(words, inset(rect, rect.h * 0.3, 0), { size: rect.h * 0.84, fill: COLOURS.night });
}

/**
 * One of the small hands. `result` is undefined until the hand is drawn, and null if it lost. A tiny hand has no room
 * for words: a winner takes its category's colour, and a frame.
 */
export function paintHand(
  pen: Pen,
  rect: Rect,
  cards: readonly (CardText | null)[],
  style: DeckStyle,
  result: Result | null | undefined,
  isTiny: boolean,
): void {
  const { u } = pen;
  const colour = result && isTiny ? CATEGORY_COLOURS[result.category] : null;
  const paper = colour ? paler(colour) : result === null ? (isTiny ? '#a9aab6' : '#d3d6ec') : COLOURS.white;
  if (colour) pen.box(frameOf(rect, u), COLOURS.white);
  if (colour) pen.box(rect, colour);
  cardRects(rect).forEach((place, index) => paintCard(pen, cards[index] ?? null, style, place, paper));
  if (result && !isTiny) paintRibbon(pen, ribbonOf(rect, u), result);
}

/** `advised` marks the trainer's choice. */
export function paintHeld(pen: Pen, rect: Rect, isHeld: boolean, advised = false): void {
  if (isHeld)
    pen.text('HELD', rect, { size: Math.min(rect.h * 0.98, rect.w * 0.28), font: 'Bold', fill: COLOURS.yellow });
  else if (advised) pen.text('BEST', rect, { size: rect.h * 0.7, font: 'Bold', fill: COLOURS.green });
  if (advised) pen.border(inset(rect, rect.w * 0.06, pen.u), COLOURS.green, 2 * pen.u, rect.h * 0.25);
}

export interface Multipliers {
  /** In this round, and banked for the next. 1 is none. */
  readonly now: number;
  readonly next: number;
  readonly dice?: Boost['dice'];
}

function paintMultiplier(pen: Pen, rect: Rect, label: string, multiplier: number, isNext: boolean): void {
  const radius = Math.min(rect.w, rect.h) * 0.14;
  const inner = inset(rect, Math.min(rect.w, rect.h) * 0.09);
  pen.box(rect, isNext ? ['#12a844', '#04501c'] : ['#f0281c', '#80020a'], radius);
  pen.border(rect, GOLD, Math.max(2 * pen.u, radius * 0.25), radius);
  pen.text(label, band(inner, 0, 0.28), { size: Math.min(inner.h * 0.34, 30 * pen.u) });
  pen.text(`${multiplier}X`, band(inner, 0.32, 1), { size: inner.h * 0.78, font: 'Slab', fill: COLOURS.yellow });
}

/** Beside a hand. An empty badge shows where a multiplier would come. */
export function paintBadge(pen: Pen, area: Rect, { now, next, dice }: Multipliers): void {
  const radius = Math.min(area.w, area.h) * 0.12;
  const [top, bottom] = rows(area, [FILL, FILL], 3 * pen.u);
  const alone = centred(area, area.w, Math.min(area.h, area.w * 1.15));
  pen.box(area, COLOURS.deep, radius);
  pen.border(area, '#2730a8', 2 * pen.u, radius);
  if (now === 1 && next === 1) pen.text('1X', alone, { size: alone.w * 0.42, font: 'Slab', fill: '#3a44b8' });
  if (now > 1) paintMultiplier(pen, dice ? bottom : next > 1 ? top : alone, 'PAYS', now, false);
  if (next > 1) paintMultiplier(pen, now > 1 ? bottom : alone, 'NEXT HAND', next, true);
  if (dice) paintDice(pen, dice, top);
}
