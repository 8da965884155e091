import type { Button } from '../../core/contract/deck.ts';
import { plural } from '../../core/contract/format.ts';
import type { Hint } from '../../core/contract/screen.ts';
import type { TableView, View } from '../../core/contract/view.ts';
import { type DeckStyle, paintCard } from '../art/card.ts';
import { paintSign, ROYAL, type Sign } from '../art/sign.ts';
import { COLOURS } from '../art/theme.ts';
import type { Scene } from '../scene.ts';
import { centred, inset, type Rect } from '../stage/rect.ts';
import { capitals, handsText, resultOf } from '../words.ts';
import { amountsIn } from './controls.ts';
import { frameOf, type Multipliers, paintBadge, paintHand, paintHeld, paintRibbon, ribbonOf } from './hand.ts';
import { type BodyLayout, cardRects, TALLY_FROM } from './layout.ts';
import { paintPayTable, winsOf } from './pay-table.ts';
import { type Progress, roundOnTable } from './reveal.ts';

export function signsOf({ feature, gameName, rows }: TableView, hands: number, isOn: boolean): Sign[] {
  const fee = feature && `+${plural(feature.feeCoins, 'coin')} a hand`.toUpperCase();
  return [
    feature
      ? {
          title: capitals(feature.name).replace(/ X$/, '\u00a0X'),
          note: isOn ? `ON: ${fee}` : 'PRESS FEATURE TO PLAY',
          isLit: isOn,
          cards: ROYAL,
        }
      : { title: capitals(gameName), note: `ROYAL FLUSH PAYS ${rows[0]!.pays.at(-1)}`, cards: ROYAL },
    { title: handsText(hands), note: 'DRAW POKER' },
  ];
}

function drawPayTable(scene: Scene, layout: BodyLayout, view: View, { turned, linesUp }: Progress): void {
  const { table, hands, nextBet } = view;
  const last = roundOnTable(view);
  const isCounted = last && linesUp === hands && view.coins === 0;
  const category = turned.includes(0) ? null : view.dealtCategory;
  const hasTally = hands >= TALLY_FROM;
  // The dealt cards pay on every line, so a tally shows them as they stand.
  const pay = (table.rows.find((row) => row.category === category)?.pays[nextBet.coins - 1] ?? 0) * view.denomination;
  const plain = !isCounted && !category;
  const key = [view.game, table.schedule, nextBet.coins, view.denomination, category, isCounted && view.round];
  scene.stage.draw(
    plain ? 'pays' : 'pays lit',
    layout.payTable,
    key.join() + scene.preferences.inCoins,
    (pen, rect) => {
      const lines = isCounted ? last.lines : Array.from({ length: hands }, () => ({ category, win: pay }));
      const tally = hasTally ? amountsIn(scene, view) : null;
      paintPayTable(pen, rect, layout.payParts, { table, coins: nextBet.coins, wins: winsOf(lines), tally });
    },
  );
}

function multipliersOf(view: View, line: number, { linesUp, boost }: Progress): Multipliers {
  const last = roundOnTable(view);
  const banked = view.multipliers[line] ?? 1;
  if (view.roundOpen)
    return boost !== null && boost < 1 ? { now: 1, next: 1 } : { now: banked, next: 1, dice: view.boost?.dice };
  if (!last || view.coins > 0) return { now: 1, next: banked };
  return { now: last.multipliers[line]!, next: line < linesUp ? banked : 1, dice: last.boost?.dice };
}

function drawLineOne(
  scene: Scene,
  layout: BodyLayout,
  view: View,
  progress: Progress,
  style: DeckStyle,
  hint: Hint | null,
): void {
  const { stage } = scene;
  const last = roundOnTable(view);
  const cards = view.roundOpen ? view.cards : (last?.lines[0]!.cards ?? []);
  const hand = layout.hands[0]!.cards;
  cardRects(hand).forEach((rect, index) => {
    const [position, turned] = [index + 1, progress.turned[index]!];
    const card = (turned > 0 && cards[index]) || null;
    const plate = stage.plate(
      card ? `card ${index}` : `back ${index}`,
      rect,
      `${card} ${style.wild} ${style.fourColours}`,
      (pen) => {
        const reach = { ...rect, y: layout.held.y, h: rect.h + layout.held.h };
        paintCard(pen, card, style, rect);
        pen.touch(
          `HOLD ${position}`,
          reach,
          () => void scene.send({ type: 'press', button: `hold${position}` as Button }),
        );
      },
    );
    stage.place(plate, card && turned < 1 ? centred(rect, rect.w * turned, rect.h) : rect);

    const [isHeld, advised] = [card !== null && view.held.includes(position), hint?.hold.includes(position) ?? false];
    if (!isHeld && !advised) return;
    stage.draw(`held ${index}`, { ...layout.held, x: rect.x, w: rect.w }, `${isHeld} ${advised}`, (pen, place) => {
      paintHeld(pen, place, isHeld, advised);
      if (isHeld) pen.texts.push(`HELD ${position}`);
    });
  });

  const result =
    last && last.hands > 1 && progress.linesUp > 0 && resultOf(view.table, last.lines[0]!, amountsIn(scene, view));
  if (result)
    stage.draw('ribbon', ribbonOf(hand, stage.unit), result.words, (pen, rect) => paintRibbon(pen, rect, result));
}

function drawSmallHands(
  scene: Scene,
  { hands }: BodyLayout,
  view: View,
  { linesUp }: Progress,
  style: DeckStyle,
): void {
  const { stage } = scene;
  if (!hands[1]) return;
  const isTiny = hands.length >= TALLY_FROM;
  const last = roundOnTable(view);
  const look = `${style.wild} ${style.fourColours} ${scene.preferences.inCoins}`;
  const kept =
    view.roundOpen || last ? view.cards.map((card, index) => (view.held.includes(index + 1) ? card : null)) : [];
  // Until they are drawn all hands look alike, so a hold paints one picture, however many there are.
  const waiting = stage.plate('waiting', hands[1].cards, kept.join() + look, (pen, rect) =>
    paintHand(pen, rect, kept, style, undefined, isTiny),
  );
  const key = `${view.round} ${look}`;
  for (let index = 1; index < hands.length; index++) {
    const line = index < linesUp ? last?.lines[index] : undefined;
    const place = hands[index]!.cards;
    if (!line) stage.place(waiting, place);
    else {
      stage.draw(`hand ${index}`, frameOf(place, stage.unit), key, (pen) =>
        paintHand(pen, place, line.cards, style, resultOf(view.table, line, amountsIn(scene, view)), isTiny),
      );
    }
  }
}

/** The pay table, the signs and every hand. All that lies in `shade` is dimmed, except line 1. */
export function drawBody(
  scene: Scene,
  layout: BodyLayout,
  view: View,
  progress: Progress,
  hint: Hint | null,
  shade?: Rect,
): void {
  const { stage } = scene;
  const style = { wild: view.table.wild, fourColours: scene.preferences.fourColours };
  const signs = signsOf(view.table, view.hands, view.feature);
  drawPayTable(scene, layout, view, progress);
  layout.signs.forEach((place, index) => {
    const sign = signs[index]!;
    stage.draw(`sign ${index}`, place, sign.title + sign.note, (pen, rect) => paintSign(pen, rect, sign));
  });
  drawSmallHands(scene, layout, view, progress, style);
  layout.hands.forEach(({ badge }, line) => {
    if (!badge) return;
    const multipliers = multipliersOf(view, line, progress);
    stage.draw(`badge ${line}`, badge, JSON.stringify(multipliers), (pen, rect) => paintBadge(pen, rect, multipliers));
  });
  if (shade) stage.wash(inset(shade, -3 * stage.unit), `${COLOURS.ground}c8`);
  drawLineOne(scene, layout, view, progress, style, hint);
}
