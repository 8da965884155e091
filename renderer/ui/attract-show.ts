import type { View } from '../../core/contract/view.ts';
import { ROYAL } from '../art/emblems.ts';
import { Component } from '../stage/component.ts';
import type { Rect } from '../stage/rect.ts';
import { capitals, WORDS } from '../words.ts';
import { Sign } from './sign.ts';

const BEATS_PER_SLIDE = 16;

export interface AttractShowProps {
  readonly rect: Rect;
  readonly u: number;
  readonly view: View;
  readonly beat: number;
}

/** Shows off the games of an empty machine. It deals nothing, and shows no hand that could pass for a result. */
export class AttractShow extends Component<AttractShowProps> {
  readonly #sign = this.addChild(new Sign());

  protected update({ rect, u, view: { table, choices }, beat }: AttractShowProps): void {
    const titles = [table.feature?.name ?? WORDS.sign.drawPoker, ...choices.games.map((game) => game.table.gameName)];
    const slide = Math.floor(beat / BEATS_PER_SLIDE);
    const cards = ROYAL.map((card) => card[0]! + 'shcd'[slide % 4]!);
    const title = capitals(titles[slide % titles.length]!);
    this.#sign.show({ rect, u, title, note: WORDS.sign.insert, isLit: true, cards, beat });
  }
}
