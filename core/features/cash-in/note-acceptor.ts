import { creditsOf } from '../../books/common.ts';
import type { Json } from '../../contract/device.ts';
import type { Refusal } from '../../contract/phrases.ts';
import type {
  Note,
  ValidatorAnswer,
  ValidatorEvent,
  ValidatorFault,
  ValidatorOwner,
} from '../../contract/validator.ts';
import { type Credits, minus } from '../../money/units.ts';
import type { Entry } from '../books.ts';
import type { Context } from '../common/context.ts';
import { problemWithDeposit } from '../common/credit-limit.ts';
import { DONE, isNotSaved, type Outcome, type Refused, refused } from '../common/outcome.ts';
import type { HostOrders, SettingsInForce } from '../common/settings.ts';
import type { Task } from '../common/tasks.ts';
import { when } from '../common/when.ts';
import type { TicketAuthority, TicketVerdict } from '../tickets/authority.ts';
import { clearedPathEntries, lateStackEntries } from './late-notes.ts';
import type { PendingNote } from './state.ts';

/** A pending note of which the validator says nothing for this long goes to the attendant. */
const SILENCE_MS = 60_000;

/** An answer that is still to come is wrapped, so that the queue does not wait for it. */
type EventualAnswer = ValidatorAnswer | { readonly later: Promise<ValidatorAnswer> };

interface Needs {
  readonly settings: SettingsInForce;
  readonly orders: HostOrders;
  readonly authority: TicketAuthority;
}

/** The validator reports the event again if the disk was at fault. */
function answerOf(outcome: Outcome): ValidatorAnswer {
  if (outcome.is === 'done') return 'done';
  return outcome.is === 'unknown' || isNotSaved(outcome) ? 'retry' : 'refused';
}

/** Takes bills and tickets. A note is stacked only once it is pending, and credited only once it is stacked. */
export class NoteAcceptor implements ValidatorOwner {
  /** A ticket waits in escrow while its authority is asked about it. */
  #isAsking = false;
  #lastHeardMs = 0;

  readonly markSilentNoteUncertain: Task = {
    isDue: () => this.pending() !== null && this.context.clock.steadyMs() - this.#lastHeardMs >= SILENCE_MS,
    run: () => this.context.store.commit([{ type: 'note_uncertain', reason: { code: 'validator_silent' } }]),
  };

  constructor(
    private readonly context: Context,
    private readonly needs: Needs,
  ) {}

  get isBusy(): boolean {
    return this.#isAsking || this.context.store.books.cashIn.pending !== null;
  }

  start(): void {
    this.#heard();
    this.context.devices.validator?.start(this);
  }

  pending(): Note | null {
    const note = this.context.store.books.cashIn.pending;
    if (!note) return null;
    return note.ticket === null ? { kind: 'bill', credits: note.credits } : { kind: 'ticket', number: note.ticket };
  }

  memo(): Json {
    return this.context.store.books.cashIn.validatorMemo as Json;
  }

  async report(event: ValidatorEvent): Promise<ValidatorAnswer> {
    const answer = await this.context.turns.run(async () => {
      const result = await this.#onEvent(event);
      if (event.type !== 'memo') this.#heard();
      return result;
    });
    return typeof answer === 'string' ? answer : answer.later;
  }

  status(fault: ValidatorFault | null): void {
    const { watches, backlog, turns } = this.context;
    if (watches.validator.report(fault)) backlog.tellSlotHost({ kind: 'validator', fault: fault?.kind ?? null });
    turns.publish();
  }

  rejected(reason: string): void {
    const { log, backlog, messages, turns } = this.context;
    log.info({ reason }, 'the validator rejected a note');
    backlog.tellSlotHost({ kind: 'bill_rejected' });
    messages.say('refusal', { code: 'note_unreadable' });
    turns.publish();
  }

  #heard(): void {
    this.#lastHeardMs = this.context.clock.steadyMs();
  }

  async #onEvent(event: ValidatorEvent): Promise<EventualAnswer> {
    const { books, isReady } = this.context.store;
    if (!isReady) return event.type === 'escrow' ? 'refused' : 'retry';
    const { pending, uncertain } = books.cashIn;
    const memo = when<Entry>(event.memo !== undefined, { type: 'validator_memo', memo: event.memo });

    switch (event.type) {
      case 'escrow':
        return this.#onEscrow(event.note, memo);
      case 'stacked':
        return this.#onStacked(memo);
      case 'returned':
        return this.#record(pending ? [{ type: 'note_returned' }, ...memo] : memo);
      case 'uncertain': {
        const isAlreadyInDoubt = pending === null && uncertain.length > 0;
        return this.#record(isAlreadyInDoubt ? memo : [{ type: 'note_uncertain', reason: event.why }, ...memo]);
      }
      case 'path_cleared':
        return this.#record([...clearedPathEntries(books), ...memo]);
      case 'memo':
        return this.#record(memo);
    }
  }

  async #record(entries: readonly Entry[]): Promise<'done' | 'retry'> {
    const outcome = entries.length === 0 ? DONE : await this.context.store.commit(entries);
    return outcome.is === 'done' ? 'done' : 'retry';
  }

  async #onEscrow(note: Note, memo: readonly Entry[]): Promise<EventualAnswer> {
    const { menu, freeSpace } = this.context;
    if (menu.state?.test === 'bill') {
      menu.show({ testedNote: note });
      return 'refused';
    }
    // The driver finishes with one note before it offers the next.
    if (this.isBusy) return 'refused';
    await freeSpace.measure();
    return note.kind === 'bill'
      ? answerOf(await this.#takeBill(note.credits, memo))
      : this.#offerTicket(note.number, memo);
  }

  async #takeBill(credits: Credits, memo: readonly Entry[]): Promise<Outcome> {
    const isForbidden = this.needs.orders.current.refusedBills.includes(credits);
    if (isForbidden) return this.#turnAway('bill', { code: 'bill_not_allowed' });
    return this.#makePending({ credits, ticket: null }, [], memo);
  }

  async #offerTicket(number: string, memo: readonly Entry[]): Promise<EventualAnswer> {
    const take = async (verdict: TicketVerdict): Promise<Outcome> => {
      if (verdict.is === 'bad') return this.#turnAway('ticket', verdict.why);
      const { credits, entries, reservation } = verdict;
      return this.#makePending({ credits, ticket: number, ...(reservation && { reservation }) }, entries, memo);
    };

    let answerValidator: (answer: ValidatorAnswer) => void;
    const later = new Promise<ValidatorAnswer>((resolve) => {
      answerValidator = resolve;
    });
    const takeLate = async (verdict: TicketVerdict): Promise<Outcome> => {
      const outcome = await take(verdict);
      this.#isAsking = false;
      this.#heard();
      // The authority has had its answer, so the ticket is not offered to it a second time.
      answerValidator(outcome.is === 'done' ? 'done' : 'refused');
      return outcome;
    };

    const verdict = await this.needs.authority.honour(number, takeLate);
    if (verdict.is !== 'asking') return answerOf(await take(verdict));
    this.#isAsking = true;
    return { later };
  }

  /** Once the note is durably pending, the validator may stack it. */
  async #makePending(note: PendingNote, before: readonly Entry[], after: readonly Entry[]): Promise<Outcome> {
    const why = this.#obstacleToTaking(note.credits);
    if (why) return this.#turnAway(note.ticket === null ? 'bill' : 'ticket', why);
    return this.context.store.commit([...before, { type: 'note_pending', note }, ...after]);
  }

  #obstacleToTaking(credits: Credits): Refusal | null {
    const { store, gate } = this.context;
    const limit = this.needs.settings.current.limits.credits;
    return problemWithDeposit(credits, store.books, limit) ?? gate.obstacleTo('bills');
  }

  #turnAway(note: 'bill' | 'ticket', why: Refusal): Refused {
    this.context.messages.say('refusal', { code: 'note_returned', note, why });
    return refused(why);
  }

  async #onStacked(memo: readonly Entry[]): Promise<ValidatorAnswer> {
    const { store, seat, messages } = this.context;
    const before = store.books;
    const note = before.cashIn.pending;
    const entries: Entry[] = note ? [{ type: 'note_credited', note }] : lateStackEntries(before);
    // An operator's confirmation sets the whole meter, and would wipe out a credit that came before it.
    const isCredit = entries.some(({ type }) => type === 'note_credited' || type === 'note_decided');
    if (isCredit && before.unconfirmed) return 'retry';
    const answer = await this.#record([...entries, ...memo]);
    if (answer === 'retry') return 'retry';

    const credits = minus(creditsOf(store.books), creditsOf(before));
    if (credits === 0) return 'refused';
    seat.take();
    messages.say('info', { code: 'note_accepted', credits });
    return 'done';
  }
}
