import type { Clock } from '../../contract/clock.ts';
import type { LockCause } from '../../contract/phrases.ts';
import type { CashlessBooks, LockRequest } from '../../contract/slot-host.ts';
import { type Part, type Task, type Turns, when } from '../part.ts';
import { readinessOf, type Situation } from './readiness.ts';

/** Holds the meter still while a slot host makes a transfer. It ends by itself, and no restart keeps it. */
export class TransferLock implements Part {
  #wanted: LockRequest | null = null;
  /** Set while it is held. */
  #cancelTimeout: (() => void) | null = null;

  readonly tasks: Task[] = [
    {
      isUrgent: true,
      isDue: () => this.status === 'pending' && !this.#isAny('soon'),
      run: () => Promise.resolve(this.ask(this.#wanted)),
    },
  ];

  constructor(
    private readonly situation: () => Situation,
    private readonly turns: Pick<Turns, 'publish'>,
    private readonly clock: Clock,
  ) {}

  get status(): CashlessBooks['lock'] {
    return this.#cancelTimeout ? 'held' : this.#wanted ? 'pending' : 'none';
  }

  locks(): LockCause[] {
    return when(this.#cancelTimeout, { code: 'transfer_lock' });
  }

  /** In a turn. Null releases it. Its time starts when it is held, and again whenever it is asked for. */
  ask(request: LockRequest | null): void {
    this.release();
    this.#wanted = request;
    if (!request || this.#isAny('soon')) return;
    if (!this.#isAny('now')) return this.release();
    this.#cancelTimeout = this.clock.after(request.forMs, () => {
      this.release();
      this.turns.publish();
    });
  }

  release(): void {
    this.#cancelTimeout?.();
    this.#wanted = this.#cancelTimeout = null;
  }

  #isAny(readiness: 'now' | 'soon'): boolean {
    const situation = this.situation();
    // An attendant must never find a handpay behind this lock.
    if (situation.causes.some(({ code }) => code === 'handpay_due')) return false;
    return this.#wanted!.directions.some((direction) => readinessOf(situation, direction) === readiness);
  }
}
