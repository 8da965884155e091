import type { Command } from '../../core/contract/command.ts';
import { formatDollars } from '../../core/contract/format.ts';
import type { CardText, View } from '../../core/contract/view.ts';
import { paintCard } from '../art/card.ts';
import type { Pen } from '../art/pen.ts';
import { paintFan, paintSignFrame, ROYAL } from '../art/sign.ts';
import { COLOURS, GOLD } from '../art/theme.ts';
import { MOST_VOLUME, type Preferences } from '../preferences.ts';
import type { Scene } from '../scene.ts';
import { band, centred, columns, equal, FILL, grid, type Rect, rows } from '../stage/rect.ts';
import { cardRects } from '../table/layout.ts';
import { SPEEDS } from '../table/reveal.ts';
import { capitals, denominationText, handsText } from '../words.ts';

/** The hand that each game is known for. */
const EMBLEMS: Record<View['game'], readonly CardText[]> = {
  jacks_or_better: ['Jh', 'Js'],
  bonus_poker: ['3c', '3d', '3s', '3h'],
  bonus_poker_deluxe: ['Qc', 'Qd', 'Qs', 'Qh'],
  double_bonus: ['Ac', 'Ad', 'As', 'Ah'],
  double_double_bonus: ['3d', 'Ac', 'Ad', 'As', 'Ah'],
  deuces_wild: ['2c', '2d', '2s', '2h'],
  joker_poker: ['Kh', 'Ks', 'JK'],
};

export interface Tile {
  readonly title: string;
  readonly note: string;
  readonly cards?: readonly CardText[];
  readonly isLit: boolean;
  readonly run: () => void;
}

/** Signs to choose from, as near to square as the room allows. */
export function paintTiles(pen: Pen, area: Rect, tiles: readonly Tile[]): void {
  const { u } = pen;
  const layouts = tiles.map((_, index) => grid(area, tiles.length, index + 1, 14 * u));
  const sizeOf = ([cell]: Rect[]): number => Math.min(cell!.w, cell!.h * 1.15);
  const cells = layouts.reduce((best, one) => (sizeOf(one) > sizeOf(best) ? one : best));
  tiles.forEach(({ title, note, cards = ROYAL, isLit, run }, index) => {
    const cell = centred(cells[index]!, Math.min(cells[index]!.w, 640 * u), Math.min(cells[index]!.h, 520 * u));
    const inner = paintSignFrame(pen, cell, isLit);
    paintFan(pen, cards, band(inner, 0, 0.54));
    pen.paragraph(title, band(inner, 0.55, 0.84), { size: 46 * u, font: 'Slab', fill: GOLD, outline: '#2a0400' }, 1.02);
    pen.paragraph(note, band(inner, 0.84, 1), { size: 25 * u, font: 'Narrow' }, 1);
    pen.targets.push({ label: title, rect: cell, run, glows: true });
  });
}

const choose = (scene: Scene, command: Command) => (): void => {
  void scene.send(command);
  scene.open(null);
};

export function paintGames(pen: Pen, area: Rect, scene: Scene, view: View): void {
  const tiles = view.choices.games.map(({ id, table }) => ({
    title: capitals(table.gameName),
    note: id === view.game ? `${table.schedule}  ·  NOW PLAYING` : table.schedule,
    cards: EMBLEMS[id],
    isLit: id === view.game,
    run: choose(scene, { type: 'game', game: id }),
  }));
  paintTiles(pen, area, tiles);
}

/** Each choice says what the present bet would then cost. */
export function paintPicker(pen: Pen, area: Rect, scene: Scene, view: View, what: 'denomination' | 'hands'): void {
  const values = what === 'hands' ? view.choices.hands : view.choices.denominations;
  const cells = grid(area, values.length, Math.min(values.length, values.length > 12 ? 6 : 4), 14 * pen.u);
  values.forEach((value, index) => {
    const label = what === 'hands' ? handsText(value) : denominationText(value);
    const command: Command = what === 'hands' ? { type: what, hands: value } : { type: what, credits: value };
    const isNow = value === view[what];
    const note = `${isNow ? 'NOW: ' : ''}BET ${formatDollars((view.nextBet.wager / view[what]) * value)}`;
    const cell = centred(cells[index]!, Math.min(cells[index]!.w, 300 * pen.u), Math.min(cells[index]!.h, 150 * pen.u));
    pen.button(label, cell, choose(scene, command), { tone: isNow ? 'green' : 'yellow', note, size: 54 });
  });
}

export function paintOptions(pen: Pen, area: Rect, scene: Scene, view: View): void {
  const { u } = pen;
  const { preferences } = scene;
  const [speed, volume, deck, meters, sample] = rows(area, [FILL, FILL, FILL, FILL, FILL * 1.7], 14 * u);
  const option = <Name extends keyof Preferences>(
    rect: Rect,
    title: string,
    name: Name,
    choices: [string, Preferences[Name]][],
  ): void => {
    const [label, buttons] = columns(rect, [170 * u, FILL]);
    pen.text(title, label, { size: 36 * u, fill: COLOURS.yellow, align: 'left' });
    columns(buttons, equal(choices.length), 10 * u).forEach((place, index) => {
      const [words, value] = choices[index]!;
      const run = (): void => {
        scene.prefer({ [name]: value });
        scene.play('hold');
      };
      pen.button(words, place, run, value === preferences[name] ? { tone: 'green', note: 'CHOSEN' } : { tone: 'blue' });
    });
  };
  option(
    speed,
    'SPEED',
    'speed',
    SPEEDS.map((one) => [one.toUpperCase(), one]),
  );
  option(volume, 'SOUND', 'volume', [
    ['OFF', 0],
    ['QUIET', 1],
    ['NORMAL', 2],
    ['LOUD', MOST_VOLUME],
  ]);
  option(deck, 'CARDS', 'fourColours', [
    ['TWO COLOURS', false],
    ['FOUR COLOURS', true],
  ]);
  option(meters, 'METERS', 'inCoins', [
    ['MONEY', false],
    ['COINS', true],
  ]);
  const style = { wild: view.table.wild, fourColours: preferences.fourColours };
  cardRects(centred(sample, sample.h * 3.7, sample.h)).forEach((rect, index) =>
    paintCard(pen, ['Tc', 'Jd', 'Qh', 'Ks', 'Ad'][index]!, style, rect),
  );
}
