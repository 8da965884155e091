import type { Button } from '../../core/contract/deck.ts';
import { formatDollars } from '../../core/contract/format.ts';
import type { Credits, View } from '../../core/contract/view.ts';
import type { ButtonStyle, Pen } from '../art/pen.ts';
import { COLOURS, GOLD } from '../art/theme.ts';
import type { Popup, Scene } from '../scene.ts';
import { band, columns, FILL, inset, type Rect } from '../stage/rect.ts';
import { betText, coinsText, denominationText } from '../words.ts';
import { type Progress, roundOnTable, SPEEDS } from './reveal.ts';

export const amountsIn =
  ({ preferences }: Scene, { denomination }: View) =>
  (credits: Credits): string =>
    preferences.inCoins ? coinsText(credits, denomination) : formatDollars(credits);

function paintMeterFrame(pen: Pen, rect: Rect, label: string, note: string): void {
  const { u } = pen;
  const [left, right] = columns(band(inset(rect, 12 * u, 5 * u), 0, 0.34), [(label.length * 11 + 4) * u, FILL]);
  pen.box(rect, ['#c9d2ff', '#39429c', '#8f9ae6'], 10 * u);
  pen.box(inset(rect, 3 * u), ['#000008', '#0a0e3c'], 7 * u);
  pen.text(label, left, { size: 23 * u, align: 'left' });
  pen.text(note, right, { size: 19 * u, fill: COLOURS.pale, align: 'right' });
}

function paintPicker(pen: Pen, rect: Rect, words: string, note: string, isLit: boolean): void {
  pen.box(rect, GOLD, rect.h / 2);
  pen.box(inset(rect, 4 * pen.u), isLit ? ['#fff9a8', '#f9e410', '#e3b300'] : ['#c9bd58', '#9c8a1c'], rect.h / 2);
  pen.border(inset(rect, 4 * pen.u), '#7a5600', 1.5 * pen.u, rect.h / 2);
  pen.text(words, band(inset(rect, rect.w * 0.14, 0), 0.1, 0.68), {
    size: rect.h * 0.56,
    font: 'Slab',
    fill: '#c00008',
  });
  pen.text(note, band(rect, 0.66, 0.88), { size: rect.h * 0.23, fill: COLOURS.ink });
}

export function drawMeters(scene: Scene, area: Rect, view: View, { uncounted }: Progress): void {
  const { stage, preferences } = scene;
  const u = stage.unit;
  const [amount, last] = [amountsIn(scene, view), roundOnTable(view)];
  const hasHands = view.hands > 1 || view.choices.hands.length > 1;
  const [win, bet, coin, hands, credit] = columns(
    area,
    [FILL, FILL * 1.3, 120 * u, hasHands ? 120 * u : 0, FILL * 1.1],
    8 * u,
  );
  const swapUnits = (): void => scene.prefer({ inCoins: !scene.preferences.inCoins });

  const meter = (label: string, rect: Rect, value: string, note: string, fill: string): void => {
    stage.draw(`meter ${label}`, rect, note, (pen) => {
      paintMeterFrame(pen, rect, label, note);
      pen.touch(label, rect, swapUnits);
    });
    stage.draw(`value ${label}`, band(inset(rect, 12 * u, 4 * u), 0.3, 1), value, (pen, place) => {
      pen.text(value, band(place, 0, 0.94), { size: place.h * 0.92, font: 'Bold', fill, align: 'right' });
      pen.texts.push(`${label} ${value}`);
    });
  };
  const units = preferences.inCoins ? 'COINS' : '';
  const sum = betText(view.nextBet.coins, view.feature ? view.table.feature!.feeCoins : 0, view.hands);
  // A win that is paid by hand never reaches the credit meter.
  const credits = view.credits - (last?.handpay ? 0 : uncounted);
  meter('WIN', win, amount((last?.win ?? 0) - uncounted), units, COLOURS.yellow);
  meter('BET', bet, amount(view.nextBet.wager), sum.toUpperCase(), COLOURS.white);
  meter('CREDIT', credit, view.creditsKnown ? amount(credits) : '- - -', units, COLOURS.yellow);

  const mayChoose = view.lamps.bet_one === 'on';
  const picker = (popup: Popup, rect: Rect, words: string, note: string): unknown =>
    stage.draw(`picker ${popup}`, rect, `${words} ${mayChoose}`, (pen, place) => {
      paintPicker(pen, place, words, note, mayChoose);
      if (mayChoose) pen.touch(popup.toUpperCase(), place, () => scene.open(popup));
    });
  picker('denomination', coin, denominationText(view.denomination), 'COIN');
  if (hasHands) picker('hands', hands, String(view.hands), view.hands > 1 ? 'HANDS' : 'HAND');
}

interface Key extends ButtonStyle {
  readonly id: string;
  readonly label: string;
  readonly width: number;
  readonly run: () => void;
}

/** The touch buttons. Those that mirror the deck light as its lamps do, and answer as its buttons do when dark. */
export function drawButtons(scene: Scene, buttonRows: readonly Rect[], view: View): void {
  const { stage, preferences } = scene;
  const { lamps, table } = view;
  const deck = (id: Button, label: string, { tone = 'yellow', note }: ButtonStyle = {}, width = 1): Key => ({
    ...{ id, label, note, width, tone: lamps[id] === 'off' ? 'dark' : tone },
    run: () => void scene.send({ type: 'press', button: id }),
  });
  const menu = (id: Popup, isLit = true): Key => ({
    ...{ id, label: id.toUpperCase(), width: 1, tone: isLit ? 'blue' : 'dark' },
    run: () => isLit && scene.open(id),
  });
  const nextSpeed = (): void =>
    scene.prefer({ speed: SPEEDS[(SPEEDS.indexOf(scene.preferences.speed) + 1) % SPEEDS.length] });
  const isCalling = lamps.tower_service !== 'off';

  const around: Key[] = [
    deck('cash_out', 'CASH OUT', { tone: 'red' }),
    deck('service', 'SERVICE', isCalling ? { tone: 'red', note: 'CALLED' } : { tone: 'blue' }),
    menu('help'),
    menu('options'),
    { id: 'speed', label: 'SPEED', note: preferences.speed.toUpperCase(), tone: 'blue', width: 1, run: nextSpeed },
    menu('games', lamps.bet_one === 'on'),
  ];
  const play: Key[] = [
    ...(table.feature
      ? [deck('feature', 'FEATURE', view.feature ? { tone: 'red', note: 'ON' } : { note: 'OFF' }, 1.1)]
      : []),
    deck('bet_one', 'BET ONE', {}, 1.1),
    deck('bet_max', 'BET MAX', {}, 1.1),
    deck('deal_draw', view.roundOpen ? 'DRAW' : 'DEAL', { tone: 'green' }, 1.6),
  ];
  (buttonRows.length > 1 ? [around, play] : [[...around, ...play]]).forEach((keys, row) => {
    const places = columns(
      buttonRows[row]!,
      keys.map(({ width }) => width * FILL),
      6 * stage.unit,
    );
    keys.forEach((key, index) => {
      // Each look of a button keeps its own picture, so that a deal paints none.
      const id = `button ${key.id} ${key.label} ${key.tone} ${key.note}`;
      stage.draw(id, places[index]!, '', (pen, rect) => pen.button(key.label, rect, key.run, key));
    });
  });
}
