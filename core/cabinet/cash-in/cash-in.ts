import type { DeviceFault, Json, Surroundings } from '../../contract/device.ts';
import type { LockCause, Refusal } from '../../contract/phrases.ts';
import type { Note, ValidatorAnswer, ValidatorEvent, ValidatorOwner } from '../../contract/validator.ts';
import type { Activity } from '../../contract/view.ts';
import { committedCreditsOf, creditsOf, type PendingNote } from '../../ledger/model/books.ts';
import type { Entry } from '../../ledger/model/records.ts';
import { type Credits, minus } from '../../money/units.ts';
import type { OpenTickets } from '../cash-out/open-tickets.ts';
import { DeviceWatch } from '../device-watch.ts';
import type { Messages } from '../messages.ts';
import { DONE, type Outcome, refused } from '../outcome.ts';
import { type Committer, type Gate, type Part, type Seat, type Task, type Turns, when } from '../part.ts';
import type { Limits } from '../setup.ts';
import type { Orders } from '../slot-host/controls.ts';
import type { Backlog } from '../store/backlog.ts';
import type { DiskRoom } from '../store/disk-room.ts';
import { type Offer, Offers } from './offers.ts';
import { lateStackEntries, noteLocks } from './uncertain-notes.ts';

const SILENCE_MS = 60_000;

/** While staff test the validator, each note is read and returned. */
export interface BillTest {
  readonly isTestingBills: boolean;
  read(note: Note): void;
}

interface Needs extends Surroundings {
  readonly store: Committer;
  readonly turns: Turns;
  readonly gate: Gate;
  readonly limits: Limits;
  readonly orders: Orders;
  readonly tickets: Pick<OpenTickets, 'find' | 'isExpired'>;
  readonly room: Pick<DiskRoom, 'measure'>;
  readonly billTest: BillTest;
  readonly seat: Seat;
  readonly messages: Messages;
  readonly backlog: Backlog;
}

/** An answer that is still to come is wrapped, so that the queue does not wait for it. */
type Verdict = ValidatorAnswer | { readonly later: Promise<ValidatorAnswer> };

/** Bills and tickets coming in. A note is stacked only once it is pending, and credited only once it is stacked. */
export class CashIn implements Part {
  readonly #watch: DeviceWatch;
  readonly #offers: Offers;
  #lastHeardMs = 0;

  readonly tasks: Task[] = [
    {
      isDue: () =>
        this.needs.store.books.note !== null && this.needs.clock.steadyMs() - this.#lastHeardMs >= SILENCE_MS,
      run: () => this.needs.store.commit([{ type: 'note_uncertain', reason: { code: 'validator_silent' } }]),
    },
  ];

  constructor(private readonly needs: Needs) {
    this.#watch = new DeviceWatch('validator', needs.backlog);
    this.#offers = new Offers(needs.clock, (id) => this.decline(id));
  }

  get fault(): DeviceFault | null | undefined {
    return this.#watch.fault;
  }

  get offer(): Offer | null {
    return this.#offers.open;
  }

  get isBusy(): boolean {
    return this.needs.store.books.note !== null || this.offer !== null;
  }

  locks(): LockCause[] {
    return [...noteLocks(this.needs.store.books), ...this.#watch.locks()];
  }

  obstacleTo(activity: Activity): Refusal | null {
    if (activity === 'bills') return this.needs.orders.current.bills ? null : { code: 'bills_off' };
    return activity !== 'play' && this.isBusy ? { code: 'note_in_flight' } : null;
  }

  /** The slot host says what the offered ticket is worth. Unless it is then pending, it is returned. */
  async authorise(id: number, credits: Credits, hostMemo: Entry): Promise<Outcome> {
    const { offer } = this;
    if (offer?.id !== id) return refused({ code: 'too_late' });
    const outcome = await this.#reserve({ credits, ticket: offer.number }, [], [...offer.memo, hostMemo]);
    this.#endOffer(outcome.is === 'done' ? 'done' : 'refused');
    return outcome;
  }

  /** In its turn, since the slot host's word on the ticket may be on its way to the disk. */
  decline(id: number): void {
    void this.needs.turns.run(() => {
      if (this.offer?.id === id) this.#endOffer(this.#turnAway('ticket', { code: 'ticket_declined' }));
      return Promise.resolve();
    });
  }

  /** For the validator's driver, as it starts. */
  owner(): ValidatorOwner {
    const { store, turns, backlog, messages, log } = this.needs;
    this.#heard();
    return {
      pending() {
        const { note } = store.books;
        return (
          note && (note.ticket ? { kind: 'ticket', number: note.ticket } : { kind: 'bill', credits: note.credits })
        );
      },
      memo: () => store.books.validatorMemo as Json,
      report: async (event) => {
        const verdict = await turns.run(() =>
          this.#onEvent(event).finally(() => event.type === 'memo' || this.#heard()),
        );
        return typeof verdict === 'string' ? verdict : verdict.later;
      },
      status: (fault) => {
        if (this.#watch.report(fault)) backlog.tellSlotHost({ kind: 'validator', fault: fault?.kind ?? null });
        turns.publish();
      },
      rejected(reason) {
        log.info({ reason }, 'the validator rejected a note');
        backlog.tellSlotHost({ kind: 'bill_rejected' });
        messages.say('refusal', { code: 'note_unreadable' });
        turns.publish();
      },
    };
  }

  #heard(): void {
    this.#lastHeardMs = this.needs.clock.steadyMs();
  }

  #endOffer(answer: ValidatorAnswer): void {
    this.#heard();
    this.#offers.end(answer);
  }

  #turnAway(note: 'bill' | 'ticket', why: Refusal): 'refused' {
    this.needs.messages.say('refusal', { code: 'note_returned', note, why });
    return 'refused';
  }

  async #onEvent(event: ValidatorEvent): Promise<Verdict> {
    const { books, isReady } = this.needs.store;
    const memo = when<Entry>(event.memo !== undefined, { type: 'validator_memo', memo: event.memo });
    if (!isReady) return event.type === 'escrow' ? 'refused' : 'retry';
    switch (event.type) {
      case 'escrow':
        return this.#onEscrow(event.note, memo);
      case 'stacked':
        return this.#onStacked(memo);
      case 'returned':
        return this.#record([...when<Entry>(books.note, { type: 'note_returned' }), ...memo]);
      case 'uncertain': {
        const isNews = books.note !== null || books.uncertainNotes.length === 0;
        return this.#record([...when<Entry>(isNews, { type: 'note_uncertain', reason: event.why }), ...memo]);
      }
      case 'memo':
        return this.#record(memo);
    }
  }

  async #record(entries: readonly Entry[]): Promise<'done' | 'retry'> {
    const outcome = entries.length === 0 ? DONE : await this.needs.store.commit(entries);
    return outcome.is === 'done' ? 'done' : 'retry';
  }

  /** Makes a note pending, which lets the validator stack it. */
  async #reserve(note: PendingNote, before: readonly Entry[], after: readonly Entry[]): Promise<Outcome> {
    const { store, gate, limits } = this.needs;
    const limit = limits().credits;
    const [why] = [
      ...when<Refusal>(!Number.isSafeInteger(note.credits) || note.credits <= 0, { code: 'note_worthless' }),
      ...when<Refusal>(committedCreditsOf(store.books) + note.credits > limit, { code: 'credit_limit', limit }),
      gate('bills'),
    ];
    if (!why) return store.commit([...before, { type: 'note_pending', note }, ...after]);
    this.#turnAway(note.ticket ? 'ticket' : 'bill', why);
    return refused(why);
  }

  async #onEscrow(note: Note, memo: readonly Entry[]): Promise<Verdict> {
    const { store, billTest, room, tickets, orders, gate } = this.needs;
    const take = async (pending: PendingNote, before: readonly Entry[]): Promise<ValidatorAnswer> => {
      const outcome = await this.#reserve(pending, before, memo);
      return outcome.is === 'done'
        ? 'done'
        : outcome.is === 'refused' && outcome.why.code !== 'not_saved'
          ? 'refused'
          : 'retry';
    };
    if (billTest.isTestingBills) billTest.read(note);
    // The driver ends a pending note's story before it starts another.
    if (billTest.isTestingBills || this.isBusy) return 'refused';
    await room.measure();
    const isRefused = note.kind === 'bill' && orders.current.refusedBills.includes(note.credits);
    if (isRefused) return this.#turnAway('bill', { code: 'bill_not_allowed' });
    if (note.kind === 'bill') return take({ credits: note.credits, ticket: null }, []);

    const own = await tickets.find({ number: note.number });
    if (own.is === 'unreadable') return this.#turnAway('ticket', { code: 'ticket_needs_staff' });
    if (own.is === 'open') {
      if (tickets.isExpired(own.ticket)) return this.#turnAway('ticket', { code: 'ticket_expired' });
      return take({ credits: own.ticket.credits, ticket: own.ticket.number }, own.entries);
    }
    const isVoid = store.books.voidedNumbers.includes(note.number);
    if (!isVoid && orders.current.linkUp && !gate('bills')) return { later: this.#offers.make(note.number, memo) };
    return this.#turnAway('ticket', { code: 'ticket_unknown' });
  }

  async #onStacked(memo: readonly Entry[]): Promise<ValidatorAnswer> {
    const { store, seat, messages } = this.needs;
    const { books } = store;
    const entries: Entry[] = books.note ? [{ type: 'note_credited', note: books.note }] : lateStackEntries(books);
    if ((await this.#record([...entries, ...memo])) === 'retry') return 'retry';
    const credits = minus(creditsOf(store.books), creditsOf(books));
    if (credits === 0) return 'refused';
    seat.take();
    messages.say('info', { code: 'note_accepted', credits });
    return 'done';
  }
}
