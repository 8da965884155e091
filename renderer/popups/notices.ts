import { formatDollars } from '../../core/contract/format.ts';
import type { Lock, View } from '../../core/contract/view.ts';
import { paintDice } from '../art/dice.ts';
import { paintSign, paintSignFrame, ROYAL } from '../art/sign.ts';
import { COLOURS, GOLD } from '../art/theme.ts';
import { band, centred, columns, FILL, inset, type Rect } from '../stage/rect.ts';
import type { Stage } from '../stage/stage.ts';
import { capitals } from '../words.ts';

const BEAT_MS = 125;
const ATTRACT_BEAT_MS = 250;
const BEATS_PER_SLIDE = 16;

/** `smallPrint` is for staff. */
export function drawNotice(stage: Stage, area: Rect, title: string, words = '', smallPrint = ''): void {
  stage.draw('notice', area, title + words + smallPrint, (pen, rect) => {
    const { u } = pen;
    const inner = inset(rect, 30 * u, 18 * u);
    const [titleEnd, wordsEnd] = words ? [0.42, smallPrint ? 0.76 : 1] : smallPrint ? [0.55, 0.55] : [1, 1];
    pen.panel(rect);
    pen.paragraph(
      title,
      band(inner, 0, titleEnd),
      { size: 92 * u, font: 'Slab', fill: GOLD, outline: '#1a0c00' },
      1.05,
    );
    if (words) pen.paragraph(words, band(inner, titleEnd, wordsEnd), { size: 54 * u, font: 'Bold' }, 1.15);
    if (smallPrint)
      pen.paragraph(smallPrint, band(inner, wordsEnd, 1), { size: (words ? 24 : 34) * u, fill: COLOURS.pale });
  });
}

/** The lock that stops play, if one does. */
export const blockingLock = ({ locks, roundOpen }: View): Lock | undefined =>
  locks.find(({ blocks }) => blocks.includes(roundOpen ? 'play' : 'deals'));

export function drawLock(stage: Stage, area: Rect, { handpay }: View, { kind, title, cause, remedy }: Lock): void {
  const isHandpay = kind === 'handpay' && handpay;
  const heading = isHandpay && handpay.reason === 'win' ? `Jackpot ${title}` : title;
  const words = isHandpay ? `${formatDollars(handpay.credits)}  ·  Call attendant` : '';
  drawNotice(stage, area, heading.toUpperCase(), words, `${cause} ${remedy}`);
}

/** The dice roll, or the multipliers flick by, and stop on what the stake already holds. */
export function drawBoost(stage: Stage, area: Rect, { boost, table }: View, progress: number): void {
  if (!boost || !table.feature) return;
  const { name, multipliers } = table.feature;
  const left = 1 - progress;
  const rect = centred(area, Math.min(area.w, 760 * stage.unit), Math.min(area.h, 300 * stage.unit));
  stage.draw('boost frame', rect, name, (pen) => {
    const style = { size: 60 * pen.u, font: 'Slab', fill: GOLD, outline: '#2a0400' } as const;
    pen.text(capitals(name), band(paintSignFrame(pen, rect), 0, 0.26), style);
  });
  stage.draw(
    'boost',
    band(inset(rect, 24 * stage.unit), 0.26, 1),
    `${boost.multiplier} ${boost.dice?.join()} ${left}`,
    (pen, place) => {
      const [dice, figure] = columns(place, [boost.dice ? FILL * 1.3 : 0, FILL]);
      const flicked = multipliers[(multipliers.indexOf(boost.multiplier) + Math.ceil(left * 11)) % multipliers.length];
      const shown = left === 0 ? boost.multiplier : flicked;
      if (boost.dice) paintDice(pen, boost.dice, dice, left);
      if (shown)
        pen.text(`${shown}X`, figure, {
          size: figure.h * 0.95,
          font: 'Slab',
          fill: left ? COLOURS.white : GOLD,
          outline: '#2a0400',
        });
    },
  );
}

export function drawRoyal(stage: Stage, area: Rect, { lastRound }: View, sinceMs: number): void {
  const { lines, win } = lastRound!;
  const { cards } = lines.find(({ category }) => category === 'royal_flush')!;
  const beat = Math.floor(sinceMs / BEAT_MS) % 3;
  const sign = { title: 'ROYAL FLUSH', note: `YOU WIN ${formatDollars(win)}`, cards, beat };
  stage.draw(`royal ${beat}`, area, sign.note + cards.join(), (pen, rect) => paintSign(pen, rect, sign));

  // Coins fall past the sign. Each keeps to a course of its own, so that no state is needed.
  const { bounds, unit: u } = stage;
  const coin = stage.plate('coin', { x: 0, y: 0, w: 48 * u, h: 48 * u }, '', (pen, rect) => {
    pen.disc(rect.w / 2, rect.w / 2, rect.w / 2, GOLD);
    pen.border(inset(rect, 5 * u), '#a86a00', 2 * u, rect.w / 2);
  });
  for (let index = 0; index < 48; index++) {
    const fall = (sinceMs - index * 70) / (1100 + ((index * 137) % 500));
    const w = coin.rect.w * Math.max(0.15, Math.abs(Math.cos(sinceMs / 130 + index)));
    const [x, y] = [((index * 0.618) % 1) * area.w + area.x - w / 2, fall * fall * bounds.h - coin.rect.h];
    if (fall > 0 && fall < 1.05) stage.place(coin, { x, y, w, h: coin.rect.h });
  }
}

/** Shows off the games of an empty machine. It deals nothing, and shows no hand that could pass for a result. */
export function drawAttract(stage: Stage, area: Rect, { choices, table }: View, startMs: number, nowMs: number): void {
  const beat = Math.floor((nowMs - startMs) / ATTRACT_BEAT_MS);
  const titles = [table.feature?.name ?? 'Draw Poker', ...choices.games.map((game) => game.table.gameName)];
  const slide = Math.floor(beat / BEATS_PER_SLIDE);
  const cards = ROYAL.map((card) => card[0]! + 'shcd'[slide % 4]!);
  const sign = { title: capitals(titles[slide % titles.length]!), note: 'INSERT A BILL TO PLAY', cards, beat };
  stage.draw('attract', area, String(beat), (pen, rect) => paintSign(pen, rect, sign));
  stage.wakeAt(startMs + (beat + 1) * ATTRACT_BEAT_MS);
}
