import { formatDollars, plural } from '../../core/contract/format.ts';
import type { Hint } from '../../core/contract/screen.ts';
import type { View } from '../../core/contract/view.ts';
import { COLOURS, GOLD } from '../art/theme.ts';
import type { Scene } from '../scene.ts';
import { columns, FILL, inset, type Rect } from '../stage/rect.ts';
import { capitals, categoryName } from '../words.ts';
import { amountsIn } from './controls.ts';
import { type Progress, roundOnTable } from './reveal.ts';

type Words = readonly [text: string, colour: string];

function roundWords(scene: Scene, view: View, progress: Progress, hint: Hint | null): Words {
  const { table, dealtCategory, credits, nextBet } = view;
  const last = roundOnTable(view);
  if (view.busy?.kind === 'taking_note') return ['ONE MOMENT', COLOURS.white];
  if (view.roundOpen) {
    if (progress.turned.includes(0)) return ['GOOD LUCK', COLOURS.white];
    const name = dealtCategory && capitals(categoryName(table, dealtCategory));
    const advice =
      hint && `BEST: ${hint.hold[0] ? `HOLD ${hint.hold.join(', ')}` : 'DRAW FIVE'} (${hint.ev.toFixed(3)} A COIN)`;
    if (advice) return [name ? `${name}  ·  ${advice}` : advice, COLOURS.green];
    return name ? [name, COLOURS.yellow] : ['HOLD YOUR CARDS, THEN DRAW', COLOURS.pale];
  }
  if (last && progress.linesUp < last.hands) return ['', COLOURS.white];
  if (last && view.coins === 0 && view.occupied) {
    const winners = last.lines.filter(({ category }) => category);
    if (!winners[0]) return [credits > 0 ? 'NO WIN' : 'NO WIN  ·  INSERT A BILL TO PLAY', COLOURS.white];
    const what = last.hands > 1 ? plural(winners.length, 'winning hand') : categoryName(table, winners[0].category!);
    return [`${capitals(what)}  ·  WIN ${amountsIn(scene, view)(last.win)}`, COLOURS.yellow];
  }
  if (view.phase === 'locked') return ['', COLOURS.white];
  if (credits === 0) return ['INSERT A BILL TO PLAY', COLOURS.white];
  if (view.feature && nextBet.coins < 5) return [`${capitals(table.feature!.name)} NEEDS 5 COINS`, COLOURS.warning];
  if (nextBet.wager > credits) return ['LOWER YOUR BET, OR INSERT A BILL', COLOURS.white];
  return [`PRESS DEAL TO BET ${formatDollars(nextBet.wager)}`, COLOURS.white];
}

/** The line below the cards: the cabinet's latest word, or else how the round stands. */
export function drawStatus(
  scene: Scene,
  rect: Rect,
  view: View,
  progress: Progress,
  hint: Hint | null,
  message: View['message'],
): void {
  const tones = { info: COLOURS.green, refusal: COLOURS.warning, recovery: COLOURS.yellow };
  const [text, fill] = message ? [message.text, tones[message.kind]] : roundWords(scene, view, progress, hint);
  scene.stage.draw('status', rect, text + fill, (pen, place) => {
    if (message) pen.paragraph(text, place, { size: place.h * 0.75, font: 'Bold', fill }, 1.05);
    else pen.text(text, place, { size: place.h * 0.84, font: 'Bold', fill });
  });
}

/** `onDemo` is null on the floor. */
export function drawHeader({ stage }: Scene, area: Rect, view: View, onDemo: (() => void) | null): void {
  const u = stage.unit;
  const [name, notice, round, demo] = columns(area, [FILL * 1.25, FILL, 150 * u, onDemo ? 104 * u : 0], 12 * u);
  const title = view.table.gameName.toUpperCase();
  stage.draw('title', name, title, (pen, rect) => {
    pen.text(title, inset(rect, 4 * u, 0), {
      size: 46 * u,
      font: 'Slab',
      fill: GOLD,
      outline: '#1a0c00',
      align: 'left',
    });
  });

  // A lock that stops no game shows its title alone: why the validator is off is not for players to know.
  const minor = view.phase === 'locked' ? undefined : view.locks[0]?.title;
  const { feature } = view.table;
  const state = feature ? `${capitals(feature.name)} ${view.feature ? 'ON' : 'OFF'}` : '';
  const [words, fill] = minor ? [minor, COLOURS.warning] : [state, view.feature ? COLOURS.yellow : COLOURS.pale];
  stage.draw('header notice', notice, words, (pen, rect) =>
    pen.text(words, rect, { size: 28 * u, fill, align: 'right' }),
  );

  const number = view.round > 0 ? `ROUND ${view.round.toLocaleString('en-US')}` : '';
  stage.draw('round', round, number, (pen, rect) =>
    pen.text(number, rect, { size: 26 * u, fill: COLOURS.pale, align: 'right' }),
  );
  if (onDemo) stage.draw('demo', demo, '', (pen, rect) => pen.button('DEMO', rect, onDemo, { tone: 'red' }));
}
