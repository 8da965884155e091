import type { Clock } from '../../core/contract/clock.ts';
import { BEAT_MS, SILENCE_MS } from '../../core/contract/pace.ts';

/**
 * Knows whether the page answers. Each beat carries the time at which it was sent, and the page sends that back. So an
 * answer that has waited in a queue proves nothing, whichever side it was that stood still.
 */
export class Heartbeat {
  #answeredMs = -Infinity;
  #cancel = (): void => {};

  constructor(
    private readonly clock: Clock,
    private readonly beat: (sentMs: number) => void,
  ) {}

  get isAnswered(): boolean {
    return this.clock.steadyMs() - this.#answeredMs < SILENCE_MS;
  }

  start(): void {
    this.stop();
    const tick = (): void => {
      this.#cancel = this.clock.after(BEAT_MS, tick);
      this.beat(this.clock.steadyMs());
    };
    tick();
  }

  answered(sentMs: number): void {
    this.#answeredMs = Math.min(sentMs, this.clock.steadyMs());
  }

  stop(): void {
    this.#cancel();
    this.#answeredMs = -Infinity;
  }
}
