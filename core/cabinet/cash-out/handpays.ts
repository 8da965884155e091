import type { LockCause } from '../../contract/phrases.ts';
import { type Books, committedCreditsOf } from '../../ledger/model/books.ts';
import type { Entry } from '../../ledger/model/records.ts';
import { type Answer, type Outcome, refused } from '../outcome.ts';
import type { Committer, Part } from '../part.ts';
import type { Limits } from '../setup.ts';
import type { Printing } from './printing.ts';
import type { Validation } from './validation.ts';

export const handpayLocks = ({ handpays }: Books): LockCause[] =>
  handpays.slice(0, 1).map(({ credits, reason }) => ({ code: 'handpay_due', credits, reason }));

/** Pays what is owed, oldest first. */
export class Handpays implements Part {
  constructor(
    private readonly store: Committer,
    private readonly limits: Limits,
    private readonly printing: Pick<Printing, 'withReceipt'>,
    private readonly validation: Pick<Validation, 'payingByHand'>,
  ) {}

  /** Whether the meter has room for the oldest. */
  get fitsMeter(): boolean {
    const { books } = this.store;
    return committedCreditsOf(books) + (books.handpays[0]?.credits ?? 0) <= this.limits().credits;
  }

  locks(): LockCause[] {
    return handpayLocks(this.store.books);
  }

  async pay(to: 'hand' | 'meter', by: string): Promise<Answer> {
    return this.printing.withReceipt(await this.#settle(to, by, []));
  }

  /** A slot host may move a win to the meter, and nothing else. */
  async resetToMeter(memo: Entry): Promise<Outcome> {
    const { handpays, unconfirmed } = this.store.books;
    if (handpays[0]?.reason !== 'win' || unconfirmed) return refused({ code: 'no_handpay' });
    return this.#settle('meter', 'slot_host', [memo]);
  }

  async #settle(to: 'hand' | 'meter', by: string, after: readonly Entry[]): Promise<Outcome> {
    const [handpay] = this.store.books.handpays;
    if (!handpay) return refused({ code: 'no_handpay' });
    if (to === 'meter' && !this.fitsMeter) return refused({ code: 'pay_by_hand', limit: this.limits().credits });
    const result = { code: 'handpay_paid', credits: handpay.credits, to } as const;
    const paid: Entry[] =
      to === 'hand' ? this.validation.payingByHand(handpay, by) : [{ type: 'handpay_paid', to, by }];
    return this.store.commit([...paid, ...after], result);
  }
}
