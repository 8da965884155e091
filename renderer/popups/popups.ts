import type { BenchView } from '../../core/contract/screen.ts';
import type { View } from '../../core/contract/view.ts';
import { COLOURS, GOLD } from '../art/theme.ts';
import { paintSlip } from '../demo/slip.ts';
import type { Popup, Scene } from '../scene.ts';
import { centred, columns, FILL, inset, type Rect, rows } from '../stage/rect.ts';
import { paintGames, paintOptions, paintPicker } from './choices.ts';
import { type HelpPlace, paintHelp } from './help.ts';

/** A popup that was left open must not hide the table from the next player. */
const CLOSE_AFTER_MS = 120_000;

/** The largest size of each, in design units. */
const POPUPS: Record<Popup, readonly [title: string, w: number, h: number]> = {
  games: ['CHOOSE A GAME', 1700, 1600],
  denomination: ['CHOOSE A COIN', 1000, 400],
  hands: ['CHOOSE YOUR HANDS', 1000, 470],
  options: ['OPTIONS', 960, 720],
  help: ['HELP', 1700, 1600],
  slip: ['PRINTED', 620, 960],
};

/** The one popup that the player has opened. */
export class Popups {
  private popup: Popup | null = null;
  private readonly help: HelpPlace = { tab: 'RULES', page: 0 };
  private last = { key: '', sinceMs: 0 };

  constructor(private readonly scene: Scene) {}

  get isOpen(): boolean {
    return this.popup !== null;
  }

  open(popup: Popup | null): void {
    this.popup = popup;
    Object.assign(this.help, { tab: 'RULES', page: 0 });
    this.last.key = '';
  }

  draw(area: Rect, view: View, bench: BenchView | null, nowMs: number): void {
    const { scene, popup } = this;
    if (!popup) return;
    const { stage } = scene;
    const u = stage.unit;
    const [title, w, h] = POPUPS[popup];
    const close = (): void => scene.open(null);
    const { choices, nextBet, game, hands, denomination, lastRound } = view;
    const key = JSON.stringify([
      popup,
      this.help,
      scene.preferences,
      choices,
      nextBet,
      game,
      hands,
      denomination,
      lastRound?.round,
      bench?.slip,
    ]);
    if (key !== this.last.key) this.last = { key, sinceMs: nowMs };
    if (nowMs >= this.last.sinceMs + CLOSE_AFTER_MS) return close();
    stage.wakeAt(this.last.sinceMs + CLOSE_AFTER_MS);

    stage.wash(area, '#000014b8', close);
    stage.draw(
      'popup',
      centred(area, Math.min(w * u, area.w - 24 * u), Math.min(h * u, area.h - 24 * u)),
      key,
      (pen, rect) => {
        const [top, content] = rows(inset(rect, 24 * u, 20 * u), [62 * u, FILL], 14 * u);
        const [name, button] = columns(top, [FILL, 150 * u], 12 * u);
        pen.panel(rect, [COLOURS.ground, COLOURS.deep]);
        pen.touch('', rect, () => {});
        pen.text(title, name, { size: 46 * u, font: 'Slab', fill: GOLD, align: 'left' });
        pen.button('CLOSE', button, close, { tone: 'red' });
        if (popup === 'games') paintGames(pen, content, scene, view);
        else if (popup === 'options') paintOptions(pen, content, scene, view);
        else if (popup === 'help') paintHelp(pen, content, scene, view, this.help);
        else if (popup !== 'slip') paintPicker(pen, content, scene, view, popup);
        else if (bench?.slip) paintSlip(pen, content, bench.slip);
      },
    );
  }
}
