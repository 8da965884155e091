import type { Clock } from '../../contract/clock.ts';

const IDLE_MS = 60_000;
const ABANDONED_MS = 5 * 60_000;

/** Whether someone is at the machine, and how long since they did anything. */
export class Occupancy {
  #isTaken = false;
  #number = 0;
  #lastActiveMs: number;

  constructor(private readonly clock: Clock) {
    this.#lastActiveMs = clock.steadyMs();
  }

  get isTaken(): boolean {
    return this.#isTaken;
  }

  get number(): number {
    return this.#number;
  }

  /** Long enough to end an occupancy that has no money. */
  get isIdle(): boolean {
    return this.clock.steadyMs() - this.#lastActiveMs >= IDLE_MS;
  }

  /** Long enough to call an attendant to an open hand. */
  get isAbandoned(): boolean {
    return this.clock.steadyMs() - this.#lastActiveMs >= ABANDONED_MS;
  }

  touch(): void {
    this.#lastActiveMs = this.clock.steadyMs();
  }

  take(): void {
    this.touch();
    this.#isTaken = true;
  }

  end(): void {
    this.#isTaken = false;
    this.#number++;
  }
}
