import type { CabinetChoice } from '../../core/contract/screen.ts';
import type { CardText } from '../../core/contract/view.ts';
import { COLOURS, GOLD } from '../art/theme.ts';
import { paintTiles } from '../popups/choices.ts';
import type { Scene } from '../scene.ts';
import { centred, FILL, inset, rows } from '../stage/rect.ts';
import { capitals } from '../words.ts';

const PER_PAGE = 12;
const EMBLEMS: Record<CabinetChoice['kind'], readonly CardText[]> = {
  classic: ['Ts', 'Js', 'Qs', 'Ks', 'As'],
  ultimate_x_single: ['Jc', 'Jd', 'Js', 'Jh'],
  ultimate_x_multi: ['9d', 'Td', 'Jd', 'Qd', 'Kd'],
  super_times_pay: ['Ac', 'Ad', 'As', 'Ah'],
  hot_roll: ['7c', '7h', 'Qd', 'Qs', 'Qh'],
};

/** The first screen of a demo room that has several cabinets. */
export class Chooser {
  private error = '';
  private page = 0;

  constructor(private readonly scene: Scene) {}

  draw(cabinets: readonly CabinetChoice[]): void {
    const { stage } = this.scene;
    const pages = Math.ceil(cabinets.length / PER_PAGE);
    stage.draw('chooser', stage.bounds, this.error + this.page, (pen, rect) => {
      const { u } = pen;
      const [title, tiles, more, note] = rows(
        inset(rect, 24 * u, 14 * u),
        [90 * u, FILL, pages > 1 ? 64 * u : 0, 50 * u],
        10 * u,
      );
      pen.text('CHOOSE A CABINET', title, { size: 68 * u, font: 'Slab', fill: GOLD, outline: '#1a0c00' });
      const shown = cabinets.slice(this.page * PER_PAGE, (this.page + 1) * PER_PAGE);
      paintTiles(
        pen,
        tiles,
        shown.map(({ id, kind, title: name, games, hands }) => ({
          title: capitals(id === kind ? name : `${name} (${id})`),
          note: `${games.length} GAMES  ·  ${hands.length > 1 ? `${hands[0]} TO ${hands.at(-1)} HANDS` : 'ONE HAND'}`,
          cards: EMBLEMS[kind],
          isLit: true,
          run: () => void this.choose(id),
        })),
      );
      if (pages > 1) pen.button('MORE', centred(more, 240 * u, more.h), () => (this.page = (this.page + 1) % pages));
      const words = this.error || 'DEMO: the money is not real, and tickets are void.';
      pen.paragraph(words, note, { size: 28 * u, fill: this.error ? COLOURS.warning : COLOURS.pale });
    });
  }

  private async choose(cabinet: string): Promise<void> {
    const reply = await this.scene.request({ type: 'choose', cabinet });
    this.error = reply.ok ? '' : reply.error;
    this.scene.stage.invalidate();
  }
}
