import type { CardText, TableView } from '../../core/contract/view.ts';
import { band, inset, type Rect, snap } from '../stage/rect.ts';
import { paintCourt } from './courts.ts';
import { Pen } from './pen.ts';
import { paintSuit, type Suit, suitColour } from './suits.ts';
import { COLOURS } from './theme.ts';

export interface DeckStyle {
  readonly wild: TableView['wild'];
  readonly fourColours: boolean;
  /** For cards that are ornament, and need not be read. */
  readonly isAlwaysFull?: true;
}

/** Below these widths, in design units, a card trades its pips for a rank and a suit that can be read. */
const FULL_FROM = 112;
const COMPACT_FROM = 50;
/** Two sizes of a whole deck, and a few more. */
const MOST_CACHED = 200;
const JOKER_COLOUR = '#7a1fc4';

/** Across and down, from -1 to 1. */
const corners = [-1, -1, 1, -1, -1, 1, 1, 1];
const sides = [...corners, -1, 0, 1, 0];
const eight = [...corners, -1, -1 / 3, 1, -1 / 3, -1, 1 / 3, 1, 1 / 3];
const PIPS: Record<string, number[]> = {
  2: [0, -1, 0, 1],
  3: [0, -1, 0, 0, 0, 1],
  4: corners,
  5: [...corners, 0, 0],
  6: sides,
  7: [...sides, 0, -0.5],
  8: [...sides, 0, -0.5, 0, 0.5],
  9: [...eight, 0, 0],
  10: [...eight, 0, -2 / 3, 0, 2 / 3],
};

interface Face {
  readonly rank: string;
  readonly suit: Suit | null;
  readonly colour: string;
  readonly isWild: boolean;
}

function faceOf(card: CardText, { wild, fourColours }: DeckStyle): Face {
  if (card === 'JK') return { rank: card, suit: null, colour: JOKER_COLOUR, isWild: true };
  const [rank, suit] = [card[0] === 'T' ? '10' : card[0]!, card[1] as Suit];
  return { rank, suit, colour: suitColour(suit, fourColours), isWild: wild === 'deuces' && rank === '2' };
}

const radiusOf = ({ w }: Rect): number => Math.max(2, w * 0.06);

function pip({ context }: Pen, { suit, colour }: Face, x: number, y: number, size: number): void {
  context.fillStyle = colour;
  if (suit) paintSuit(context, suit, x, y, size);
}

/** Squeezed, not shrunk, so that a 10 is as tall as any other rank. */
function rankAt(
  { context }: Pen,
  { rank, colour }: Face,
  x: number,
  baseline: number,
  size: number,
  most: number,
  font = 'Slab',
): void {
  Object.assign(context, {
    font: `${Math.round(size)}px ${font}`,
    fillStyle: colour,
    textAlign: 'center',
  });
  context.fillText(rank, x, Math.round(baseline), most);
  context.textAlign = 'left';
}

function wildMark(pen: Pen, rect: Rect): void {
  pen.box(rect, COLOURS.red, rect.h * 0.2);
  pen.border(rect, COLOURS.yellow, rect.h * 0.07, rect.h * 0.2);
  pen.text('WILD', inset(rect, rect.w * 0.08, 0), { size: rect.h * 0.8, font: 'Bold', fill: COLOURS.yellow });
}

function paintIndex(pen: Pen, face: Face, { w, h }: Rect): void {
  if (face.suit) {
    rankAt(pen, face, w * 0.14, w * 0.25, w * 0.265, w * 0.215);
    pip(pen, face, w * 0.125, w * 0.38, w * 0.155);
    return;
  }
  const step = Math.min(w * 0.105, h * 0.075);
  [...'JOKER'].forEach((rank, row) => rankAt(pen, { ...face, rank }, w * 0.13, step * (row + 1.4), step * 1.25, w));
}

function paintFull(pen: Pen, face: Face, rect: Rect): void {
  const { context } = pen;
  const { w, h } = rect;
  const pips = PIPS[face.rank];
  if (pips) {
    const size = w * (pips.length <= 6 ? 0.27 : pips.length <= 12 ? 0.2 : 0.17);
    for (let at = 0; at < pips.length; at += 2) {
      const [across, down] = [pips[at]!, pips[at + 1]!];
      pip(
        pen,
        face,
        w * (0.5 + across * (pips.length > 12 ? 0.165 : 0.15)),
        h * (0.5 + down * (pips.length > 12 ? 0.305 : 0.285)),
        down > 0 ? -size : size,
      );
    }
  } else if (face.rank === 'A') pip(pen, face, w / 2, h / 2, w * 0.56);
  else {
    const frame = inset(rect, w * 0.075, w * 0.06);
    const [notchW, notchH] = [w * 0.2, w * (face.suit ? 0.45 : 0.55)];
    const [right, bottom] = [frame.x + frame.w, frame.y + frame.h];
    const outline = new Path2D(
      `M${frame.x + notchW} ${frame.y}H${right}V${bottom - notchH}h${-notchW}V${bottom}H${frame.x}V${frame.y + notchH}h${notchW}Z`,
    );
    context.save();
    context.clip(outline);
    pen.box(frame, '#fff6d8');
    paintCourt(context, face.rank, face.suit, frame);
    context.restore();
    Object.assign(context, { strokeStyle: '#171a4a', lineWidth: Math.max(1, w * 0.007) });
    context.stroke(outline);
  }
  paintIndex(pen, face, rect);
  context.setTransform(-1, 0, 0, -1, w, h);
  paintIndex(pen, face, rect);
  context.resetTransform();
  if (face.isWild) wildMark(pen, { x: w * 0.14, y: h / 2 - w * 0.115, w: w * 0.72, h: w * 0.23 });
}

function paintCompact(pen: Pen, face: Face, rect: Rect): void {
  const { w, h } = rect;
  const { context } = pen;
  const size = Math.min(w * 0.56, h * 0.42);
  if (/^[JQK]/.test(face.rank)) {
    // The upper half of the figure, as a portrait.
    const frame = { x: w * 0.06, y: h * 0.42, w: w * 0.88, h: h * 0.58 - w * 0.06 };
    context.save();
    context.clip(new Path2D(`M${frame.x} ${frame.y}h${frame.w}v${frame.h}h${-frame.w}Z`));
    pen.box(frame, '#fff6d8');
    paintCourt(context, face.rank, face.suit, { x: -w * 0.1, y: frame.y, w: w * 1.08, h: frame.h * 2.35 });
    context.restore();
    pen.border(frame, '#171a4a', 1);
  } else pip(pen, face, w / 2, h * 0.69, Math.min(w * 0.68, h * 0.48));
  rankAt(pen, face, w * (face.suit ? 0.3 : 0.5), h * 0.06 + size * 0.72, size, w * (face.suit ? 0.5 : 0.8));
  pip(pen, face, w * 0.76, h * 0.06 + size * 0.37, size * 0.6);
  if (face.isWild) wildMark(pen, band(inset(rect, w * 0.05), 0.52, 0.76));
}

function paintSmall(pen: Pen, face: Face, { w, h }: Rect): void {
  const size = Math.min(h * 0.58, w * 1.1);
  const suitSize = Math.min(h * 0.39, w * 0.78);
  const space = (h - size * 0.7 - suitSize) / 3;
  rankAt(pen, face, w / 2, space + size * 0.7, size, w * 0.86, 'Bold');
  pip(pen, face, w / 2, h - space - suitSize / 2, suitSize);
  if (face.isWild) wildMark(pen, { x: 1, y: h * 0.62, w: w - 2, h: h * 0.26 });
}

function paintBack(pen: Pen, rect: Rect): void {
  const { context } = pen;
  const { w, h } = rect;
  const isLarge = w >= COMPACT_FROM * pen.u;
  const field = inset(rect, Math.max(1, Math.round(w * 0.045)));
  pen.box(field, isLarge ? ['#c8121c', '#8c0610'] : ['#a51420', '#7d0a16'], radiusOf(rect) * 0.6);
  if (!isLarge) return;
  const lattice = inset(field, w * 0.045);
  context.save();
  context.clip(new Path2D(`M${lattice.x} ${lattice.y}h${lattice.w}v${lattice.h}h${-lattice.w}Z`));
  Object.assign(context, { strokeStyle: '#ffd9a060', lineWidth: Math.max(1, w * 0.008) });
  context.beginPath();
  for (let step = -14; step <= 14; step++) {
    for (const slant of [-0.35, 0.35]) {
      context.moveTo(w * (0.5 + step / 9) - slant * h, 0);
      context.lineTo(w * (0.5 + step / 9) + slant * h, h);
    }
  }
  context.stroke();
  context.restore();
  pen.border(lattice, '#f6c21c', w * 0.012);
  pen.disc(w / 2, h / 2, w * 0.26, '#f6c21c');
  pen.disc(w / 2, h / 2, w * 0.24, '#6e040c');
  context.fillStyle = '#f6c21c';
  paintSuit(context, 's', w / 2, h / 2 - w * 0.01, w * 0.3);
}

const cache = new Map<string, HTMLCanvasElement>();

export const forgetCards = (): void => cache.clear();

function pictureOf(card: CardText | null, style: DeckStyle, w: number, h: number, unit: number): HTMLCanvasElement {
  const key = `${card} ${w} ${h} ${style.wild} ${style.fourColours} ${style.isAlwaysFull}`;
  const known = cache.get(key);
  if (known) return known;
  if (cache.size >= MOST_CACHED) cache.clear();
  const canvas = Object.assign(document.createElement('canvas'), { width: w, height: h });
  const [pen, rect] = [new Pen(canvas.getContext('2d')!, unit), { x: 0, y: 0, w, h }];
  const isFull = style.isAlwaysFull ?? w >= FULL_FROM * unit;
  if (!card) paintBack(pen, rect);
  else (isFull ? paintFull : w >= COMPACT_FROM * unit ? paintCompact : paintSmall)(pen, faceOf(card, style), rect);
  cache.set(key, canvas);
  return canvas;
}

/** Null is the back of a card. Only the ink is cached, so that the paper can be of any colour. */
export function paintCard(
  pen: Pen,
  card: CardText | null,
  style: DeckStyle,
  area: Rect,
  paper: string = COLOURS.white,
): void {
  const rect = snap(area);
  const isSmall = rect.w < COMPACT_FROM * pen.u;
  pen.box(rect, isSmall && !card ? '#d8a0a0' : paper, isSmall ? 0 : radiusOf(rect));
  pen.context.drawImage(pictureOf(card, style, rect.w, rect.h, pen.u), rect.x, rect.y);
  if (card) pen.texts.push(card);
}
