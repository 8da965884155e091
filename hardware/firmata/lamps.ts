import type { Clock } from '../../core/contract/clock.ts';
import type { Lamp, Lamps } from '../../core/contract/deck.ts';
import { Timer } from '../link/timer.ts';
import type { Dialect } from './dialect.ts';

const BLINK_MS = 500;

/** Keeps the board's outputs in step with the wanted lamps. The firmware cannot blink, so this does. */
export class LampWriter {
  readonly #pins: ReadonlyMap<Lamp, number>;
  readonly #write: (bytes: number[]) => void;
  readonly #blink: Timer;
  /** What the board's pins hold. */
  readonly #written = new Map<number, boolean>();
  /** Null while the board is not set up. */
  #dialect: Dialect | null = null;
  #wanted: Lamps | null = null;
  #isBlinkLit = true;

  constructor(pins: ReadonlyMap<Lamp, number>, clock: Clock, write: (bytes: number[]) => void) {
    this.#pins = pins;
    this.#write = write;
    this.#blink = new Timer(clock);
  }

  set(lamps: Lamps | null): void {
    this.#wanted = lamps;
    this.#update();
  }

  /** Writes every lamp, whatever the board is thought to hold. */
  restore(dialect: Dialect): void {
    this.#dialect = dialect;
    this.#written.clear();
    this.#update();
  }

  suspend(): void {
    this.#dialect = null;
    this.#blink.clear();
  }

  #update(): void {
    if (!this.#dialect) return;
    const bytes: number[] = [];
    let blinks = false;
    for (const [lamp, pin] of this.#pins) {
      const state = this.#wanted?.[lamp];
      const isLit = state === 'on' || (state === 'blink' && this.#isBlinkLit);
      blinks ||= state === 'blink';
      if (this.#written.get(pin) !== isLit) bytes.push(...this.#dialect.write(pin, isLit));
      this.#written.set(pin, isLit);
    }
    if (bytes.length > 0) this.#write(bytes);
    if (!blinks) {
      this.#blink.clear();
      this.#isBlinkLit = true;
    } else if (!this.#blink.isSet) {
      this.#blink.set(BLINK_MS, () => {
        this.#isBlinkLit = !this.#isBlinkLit;
        this.#update();
      });
    }
  }
}
