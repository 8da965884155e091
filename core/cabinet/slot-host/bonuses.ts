import { committedCreditsOf } from '../../ledger/model/books.ts';
import type { Entry } from '../../ledger/model/records.ts';
import type { Credits } from '../../money/units.ts';
import type { Messages } from '../messages.ts';
import { type Outcome, refused } from '../outcome.ts';
import type { Committer, Part, Seat, Task } from '../part.ts';
import type { Limits } from '../setup.ts';

/** Pays a slot host's bonuses. One that comes during a hand is held in the books, and paid when the hand ends. */
export class Bonuses implements Part {
  readonly tasks: Task[] = [{ isUrgent: true, isDue: () => this.#isHeldDue, run: () => this.payHeld() }];

  constructor(
    private readonly store: Committer,
    private readonly limits: Limits,
    private readonly seat: Seat,
    private readonly messages: Messages,
  ) {}

  async accept(credits: Credits, memo: Entry): Promise<Outcome> {
    const { books } = this.store;
    const limit = this.limits().credits;
    if (!Number.isSafeInteger(credits) || credits <= 0) return refused({ code: 'note_worthless' });
    if (committedCreditsOf(books) + credits > limit) return refused({ code: 'credit_limit', limit });
    if (this.#mustWait) return this.store.commit([{ type: 'bonus_held', credits }, memo]);
    return this.#pay(credits, [{ type: 'bonus', credits }, memo]);
  }

  async payHeld(): Promise<void> {
    while (this.#isHeldDue) {
      const credits = this.store.books.heldBonuses[0]!;
      if ((await this.#pay(credits, [{ type: 'bonus', credits, wasHeld: true }])).is !== 'done') return;
    }
  }

  /** An operator's confirmation sets the whole meter, and would wipe out a bonus that was paid before it. */
  get #mustWait(): boolean {
    return this.store.books.stake !== null || this.store.books.unconfirmed;
  }

  get #isHeldDue(): boolean {
    return this.store.books.heldBonuses.length > 0 && !this.#mustWait;
  }

  async #pay(credits: Credits, entries: readonly Entry[]): Promise<Outcome> {
    const outcome = await this.store.commit(entries);
    if (outcome.is !== 'done') return outcome;
    this.seat.take();
    this.messages.say('info', { code: 'bonus_paid', credits });
    return outcome;
  }
}
