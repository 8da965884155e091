import type { Clock } from '../../core/contract/clock.ts';
import { Timer } from '../link/timer.ts';

const LEAST_MS = 2000;
const MOST_MS = 16_000;
const FORGIVEN_AFTER_MS = 60_000;

/** Firmata has no checksum, so a line that was bad must stay clean for a while, and longer after each relapse. */
export class Probation {
  readonly #clock: Clock;
  readonly #timer: Timer;
  readonly #onServed: () => void;
  #termMs = LEAST_MS;
  #servedAtMs = -Infinity;

  constructor(clock: Clock, onServed: () => void) {
    this.#clock = clock;
    this.#timer = new Timer(clock);
    this.#onServed = onServed;
  }

  get isRunning(): boolean {
    return this.#timer.isSet;
  }

  restart(): void {
    if (!this.isRunning) {
      const isRelapse = this.#clock.steadyMs() - this.#servedAtMs < FORGIVEN_AFTER_MS;
      this.#termMs = isRelapse ? Math.min(2 * this.#termMs, MOST_MS) : LEAST_MS;
    }
    this.#timer.set(this.#termMs, () => {
      this.#servedAtMs = this.#clock.steadyMs();
      this.#onServed();
    });
  }

  cancel(): void {
    this.#timer.clear();
  }
}
