import { CATEGORY_COLOURS, COLOURS } from '../art/theme.ts';
import { Component } from '../stage/component.ts';
import { centred, inset, type Rect, snap } from '../stage/rect.ts';
import type { Tally } from '../table/picture.ts';
import { Box } from './box.ts';
import { Figure } from './figure.ts';
import { PayWords, type PayWordsProps } from './pay-words.ts';

export interface PayLineProps {
  readonly rect: Rect;
  readonly words: Omit<PayWordsProps, 'isLit'>;
  /** Where the red column runs. */
  readonly column: Rect | null;
  readonly won: Tally | null;
  readonly hasTally: boolean;
}

/** One row of the pay table. It keeps its words both lit and plain, so that a win sets no type. */
export class PayLine extends Component<PayLineProps> {
  readonly #light = this.addChild(new Box());
  readonly #column = this.addChild(new Box());
  readonly #plain = this.addChild(new PayWords());
  readonly #lit = this.addChild(new PayWords());
  readonly #swatch = this.addChild(new Box());
  readonly #count = this.addChild(new Figure());
  readonly #paid = this.addChild(new Figure());

  protected update({ rect, words, column, won, hasTally }: PayLineProps): void {
    const { cells, size, font, row } = words;
    const colour = CATEGORY_COLOURS[row.category];
    const line = snap(inset(rect, 0, 0.5));
    this.#light.show(won && { rect: line, fill: hasTally ? colour : COLOURS.white });
    this.#column.show(won && column && { rect: { ...line, x: column.x, w: column.w }, fill: COLOURS.red });
    this.#plain.show(won ? null : { ...words, isLit: false });
    this.#lit.show(won && { ...words, isLit: true });

    const [tally, type] = [hasTally ? won : null, { size, font, fill: COLOURS.deep }];
    const dot = size * 0.4;
    this.#swatch.show(hasTally && !won ? { rect: centred(cells[6]!, dot, dot), fill: colour, radius: dot / 2 } : null);
    this.#count.show(tally && { ...type, rect: cells[6]!, text: String(tally.count) });
    this.#paid.show(tally && { ...type, rect: cells[7]!, text: tally.amount, align: 'right' });
  }
}
