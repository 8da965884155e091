import type { Graphics } from 'pixi.js';
import { COLOURS, type Tone, TONES } from '../art/theme.ts';
import { Component } from '../stage/component.ts';
import { band, inset, type Rect } from '../stage/rect.ts';
import { Label } from './label.ts';
import { fillBox, Shape, strokeBox } from './shape.ts';
import { TouchArea } from './touch-area.ts';

/** A button, apart from its place. */
export interface Key<Value> {
  readonly text: string;
  /** What a touch hands to the button's owner. */
  readonly value: Value;
  readonly tone?: Tone;
  /** A second, smaller line. */
  readonly note?: string | undefined;
  /** The largest type, in design units. */
  readonly size?: number;
  /** The deck has moved to it. */
  readonly hasFocus?: boolean;
  readonly repeats?: boolean;
}

export interface ButtonProps<Value> extends Key<Value> {
  readonly rect: Rect;
  readonly u: number;
}

function traceBevel(graphics: Graphics, look: { rect: Rect; u: number; tone: Tone; hasFocus: boolean }): void {
  const { rect, u, tone, hasFocus } = look;
  const top = inset(rect, 6 * u);
  if (hasFocus) fillBox(graphics, inset(rect, -4 * u), COLOURS.white, 14 * u);
  fillBox(graphics, inset(rect, 2 * u), TONES[tone].rim, 10 * u);
  fillBox(graphics, top, TONES[tone].face, 7 * u);
  if (tone !== 'dark') fillBox(graphics, band(inset(top, 3 * u, 2 * u), 0, 0.42), '#ffffff1c', 5 * u);
  strokeBox(graphics, inset(rect, hasFocus ? 2 * u : 0), '#00001c', 2.5 * u, 11 * u);
}

export class Button<Value> extends Component<ButtonProps<Value>> {
  readonly #bevel = this.addChild(new Shape(traceBevel));
  readonly #text = this.addChild(new Label());
  readonly #note = this.addChild(new Label());
  readonly #area = this.addChild(new TouchArea(() => this.onPress(this.props!.value)));

  constructor(private readonly onPress: (value: Value) => void) {
    super();
  }

  protected update(props: ButtonProps<Value>): void {
    const { rect, u, text, note, tone = 'blue', hasFocus = false, repeats } = props;
    const words = inset(rect, 12 * u, 7 * u);
    const size = Math.min((props.size ?? 34) * u, rect.h * 0.44);
    const fill = TONES[tone].ink;
    this.#bevel.show({ rect, u, tone, hasFocus });
    this.#text.show({ rect: note ? band(words, 0.02, 0.62) : words, text, size, fill, leading: 0.98 });
    this.#note.show(note ? { rect: band(words, 0.6, 0.96), text: note, size: size * 0.66, fill } : null);
    this.#area.show({ rect, name: text, glows: true, repeats });
  }
}
