import type { LockCause } from '../../contract/phrases.ts';
import type { SelfNumbering } from '../../contract/slot-host.ts';
import type { Detail, Handpay } from '../../ledger/model/books.ts';
import { advanced, startedAt } from '../../ledger/model/numbering.ts';
import type { Entry } from '../../ledger/model/records.ts';
import { DONE, type Outcome } from '../outcome.ts';
import { type Committer, type Part, when } from '../part.ts';
import type { Orders } from '../slot-host/controls.ts';
import { noticeEntry } from '../slot-host/notices.ts';

/** `entry` uses the number up, and belongs in the same transaction as what carries it. */
interface Numbered {
  readonly number: string;
  readonly entry: Entry;
}

/** Numbers tickets and handpays for a slot host that lets the cabinet do so. Elsewhere it does nothing. */
export class Validation implements Part {
  constructor(
    private readonly store: Committer,
    private readonly orders: Orders,
    private readonly scheme: SelfNumbering | undefined,
  ) {}

  get isOn(): boolean {
    return this.scheme !== undefined;
  }

  locks(): LockCause[] {
    const hasNoId = this.isOn && this.store.isReady && !this.store.books.numbering.current;
    return [
      ...when<LockCause>(hasNoId, { code: 'no_validation_id' }),
      ...when<LockCause>(this.orders.current.hasTooManyRecords, { code: 'records_unread' }),
    ];
  }

  async start(machineId: number, sequence: number): Promise<Outcome> {
    const before = this.store.books.numbering;
    const numbering = startedAt(before, { machineId, sequence });
    const isSame = JSON.stringify(numbering.current) === JSON.stringify(before.current);
    return isSame ? DONE : this.store.commit([{ type: 'numbering', numbering }]);
  }

  /** The next ticket's number, or why there can be no ticket. */
  forTicket(): Numbered | { readonly cause: Detail } {
    const obstacle = this.scheme!.obstacleToTicket();
    return (obstacle ? null : this.#next()) ?? { cause: { code: obstacle ?? 'host_gave_no_id' } };
  }

  /** The entries that pay a handpay by hand. */
  payingByHand({ credits, reason }: Pick<Handpay, 'credits' | 'reason'>, by: string): Entry[] {
    const numbered = this.orders.current.validatesHandpays ? this.#next() : null;
    if (!numbered) return [{ type: 'handpay_paid', to: 'hand', by }];
    const { number, entry } = numbered;
    const notice = noticeEntry({ kind: 'handpay_validated', number, credits, reason });
    return [entry, { type: 'handpay_paid', to: 'hand', by, number }, notice];
  }

  #next(): Numbered | null {
    const numbering = advanced(this.store.books.numbering);
    if (!this.scheme || !numbering.current) return null;
    const { machineId, sequence } = numbering.current;
    return { number: this.scheme.numberOf(machineId, sequence), entry: { type: 'numbering', numbering } };
  }
}
