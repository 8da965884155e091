import type { Clock } from '../../contract/clock.ts';
import type { Refusal } from '../../contract/phrases.ts';
import type { Activity, Care } from '../../contract/view.ts';
import type { Part, Turns } from '../part.ts';

/** The least time from one Deal to the next. It belongs to the cabinet, so a new occupant does not restart it. */
export class Pace implements Part {
  #readyMs = -Infinity;
  #cancel = (): void => {};

  constructor(
    private readonly care: () => Care,
    private readonly clock: Clock,
    private readonly turns: Pick<Turns, 'publish'>,
  ) {}

  obstacleTo(activity: Activity): Refusal | null {
    const isEarly = activity === 'deals' && this.clock.steadyMs() < this.#readyMs;
    return isEarly ? { code: 'too_soon', seconds: this.care().minRoundSeconds } : null;
  }

  /** After a restart, `agoMs` is the least time that has passed since. */
  dealt(agoMs = 0): void {
    const waitMs = this.care().minRoundSeconds * 1000 - Math.max(0, agoMs);
    if (waitMs <= 0) return;
    this.#readyMs = this.clock.steadyMs() + waitMs;
    this.#lightDealAfter(waitMs);
  }

  stop(): void {
    this.#cancel();
  }

  /** A timer can fire a little early. */
  #lightDealAfter(waitMs: number): void {
    this.#cancel();
    this.#cancel = this.clock.after(Math.ceil(waitMs), () => {
      const leftMs = this.#readyMs - this.clock.steadyMs();
      if (leftMs > 0) this.#lightDealAfter(leftMs);
      else this.turns.publish();
    });
  }
}
