import type { CardText } from '../../core/contract/view.ts';
import { Component } from '../stage/component.ts';
import { Pool } from '../stage/pool.ts';
import type { Rect } from '../stage/rect.ts';
import { ROYAL_MS } from '../table/reveal.ts';
import { WORDS } from '../words.ts';
import { Coin, type CoinProps } from './coin.ts';
import { Figure } from './figure.ts';
import { Sign, signParts } from './sign.ts';

const COINS = 70;
const FLIGHT_MS = 1700;
const BEAT_MS = 110;

export interface RoyalShowProps {
  readonly rect: Rect;
  /** The coins keep within this. */
  readonly area: Rect;
  readonly u: number;
  readonly cards: readonly CardText[];
  /** The credits counted so far. */
  readonly counted: number;
  readonly sinceMs: number;
}

/** Each coin is thrown from the foot of the area on a course of its own, so that no state is needed. */
function coinAt(index: number, { area, u, sinceMs }: RoyalShowProps): CoinProps | null {
  const flown = (sinceMs - (index * (ROYAL_MS - FLIGHT_MS)) / COINS) / FLIGHT_MS;
  if (flown <= 0 || flown >= 1) return null;
  const [aim, power] = [((index * 0.618) % 1) - 0.5, 0.6 + ((index * 0.377) % 0.35)];
  const radius = (20 + (index % 4) * 4) * u;
  return {
    x: area.x + area.w * (0.5 + aim * (0.1 + 0.82 * flown)),
    y: area.y + (area.h - radius) * (1 - power * 4 * flown * (1 - flown)),
    ...{ radius, spin: index + sinceMs / 110, tilt: aim * flown * 5 },
  };
}

/** Chasing lights, a win that counts up, and a fountain of coins. */
export class RoyalShow extends Component<RoyalShowProps> {
  readonly #sign = this.addChild(new Sign());
  readonly #win = this.addChild(new Figure());
  readonly #coins = this.addChild(new Pool(() => new Coin()));

  protected update(props: RoyalShowProps): void {
    const { rect, u, cards, counted, sinceMs } = props;
    const beat = Math.floor(sinceMs / BEAT_MS);
    this.#sign.show({ rect, u, title: WORDS.sign.royal, note: '', isLit: true, cards, beat });
    this.#win.show({ rect: signParts(rect, u, true).note, text: WORDS.sign.youWin(counted), size: 64 * u });
    this.#coins.show(Array.from({ length: COINS }, (_, index) => coinAt(index, props)));
  }
}
