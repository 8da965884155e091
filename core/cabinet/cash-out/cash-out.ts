import type { Clock } from '../../contract/clock.ts';
import { type LockCause, lockedBy, type Refusal } from '../../contract/phrases.ts';
import type { PrintResult } from '../../contract/printer.ts';
import type { Random } from '../../game/random.ts';
import { type Books, type Detail, quoted } from '../../ledger/model/books.ts';
import type { Entry } from '../../ledger/model/records.ts';
import type { Ticket } from '../../ledger/model/tickets.ts';
import { timeOf } from '../../ledger/model/time.ts';
import { redeemableOf } from '../../money/balance.ts';
import type { Credits } from '../../money/units.ts';
import type { Messages } from '../messages.ts';
import { type Answer, DONE, type Outcome, refused } from '../outcome.ts';
import type { Committer, Part, Seat, Task, Turns } from '../part.ts';
import type { ClockWatch } from '../service/clock-watch.ts';
import type { Settings } from '../setup.ts';
import type { Orders } from '../slot-host/controls.ts';
import type { Backlog } from '../store/backlog.ts';
import { OWN_PREFIX } from './open-tickets.ts';
import type { Printing } from './printing.ts';

const NUMBER_TIMEOUT_MS = 10_000;
const DAY_MS = 86_400_000;

/** The amount is fixed at the press: whatever reaches the meter after that stays on it. */
type Stage = { readonly credits: Credits } & (
  | { readonly is: 'checking' }
  | { readonly is: 'waiting_for_number'; readonly id: number; readonly cancel: () => void }
  | { readonly is: 'printing' }
  /** The printer has answered, and `entry` stores what it said. */
  | { readonly is: 'printed'; readonly entry: Entry; readonly hasFailed: boolean }
);

interface Needs {
  readonly store: Committer;
  readonly turns: Turns;
  readonly printing: Pick<Printing, 'problem' | 'printTicket' | 'withReceipt'>;
  readonly time: Pick<ClockWatch, 'trustedNowMs' | 'locks'>;
  readonly settings: { readonly current: Pick<Settings, 'venue'> };
  /** Null where there is no slot host, and the cabinet numbers its own tickets. */
  readonly orders: Orders | null;
  readonly secretRandom: Random;
  readonly seat: Seat;
  readonly messages: Messages;
  readonly backlog: Backlog;
  readonly clock: Clock;
}

export const ticketLocks = ({ ticket }: Books): LockCause[] =>
  ticket ? [{ code: 'ticket_uncertain', sequence: ticket.sequence, credits: ticket.credits }] : [];

/** A ticket that is still unfinished after this locks the machine for staff. */
function entryOf(result: PrintResult, ticket: Ticket, isReprint: boolean): Entry {
  if (result.outcome === 'printed') return { type: 'ticket_printed', by: 'printer', ticket };
  const neverLeft = result.outcome === 'not_sent' && !isReprint && ticket.issuer === 'cabinet';
  const cause = quoted(result.cause);
  return neverLeft ? { type: 'ticket_voided', cause } : { type: 'event', what: 'ticket_uncertain', detail: cause };
}

/** Pays out the meter: by ticket if one can be printed, and else by hand. */
export class CashOut implements Part {
  #stage: Stage | null = null;
  #lastId = 0;

  readonly tasks: Task[] = [
    { isUrgent: true, isDue: () => this.#stage?.is === 'printed', run: () => this.#storeResult() },
  ];

  constructor(private readonly needs: Needs) {}

  /** The amount that is on its way out; null if none is, or if it is stuck behind a lock. */
  get underWay(): Credits | null {
    return this.#stage && !this.#isStuck && this.needs.store.isReady ? this.#stage.credits : null;
  }

  get wantedNumber(): { readonly id: number; readonly credits: Credits } | null {
    const stage = this.#stage;
    return stage?.is === 'waiting_for_number' ? { id: stage.id, credits: stage.credits } : null;
  }

  locks(): LockCause[] {
    if (this.#isStuck) return [{ code: 'ticket_unsaved' }];
    return this.#stage ? [] : ticketLocks(this.needs.store.books);
  }

  obstacleTo(): Refusal | null {
    return this.#stage && { code: 'cashing_out' };
  }

  /** Its caller has checked the locks. */
  async start(): Promise<Outcome> {
    const { store, turns, printing, orders, seat, messages, backlog } = this.needs;
    const credits = redeemableOf(store.books.balance);
    if (credits === 0) {
      seat.leave();
      return DONE;
    }
    this.#stage = { is: 'checking', credits };
    messages.clear();
    backlog.tellSlotHost({ kind: 'cash_out_pressed' });
    turns.publish();

    const problem = await printing.problem();
    if (problem) return this.#oweByHand(credits, problem);
    if (!orders) return this.#issue(credits, this.#ownNumber(), 'cabinet');
    if (!orders.current.linkUp) return this.#oweByHand(credits, { code: 'host_down' });
    if (this.needs.time.trustedNowMs === null) return this.#oweByHand(credits, { code: 'clock_untrusted' });
    this.#askSlotHost(credits);
    return DONE;
  }

  /** The slot host gives the waiting cash-out its number, or with null makes it a handpay. */
  async validate(id: number, number: string | null, memo: Entry): Promise<Outcome> {
    const { store, time, messages } = this.needs;
    const wanted = this.wantedNumber;
    const isUsable = number === null || (!(number in store.books.openTickets) && time.trustedNowMs !== null);
    if (wanted?.id !== id || !isUsable) return refused({ code: 'too_late' });
    const outcome = await (number === null
      ? this.#oweByHand(wanted.credits, { code: 'host_denied' }, memo)
      : this.#issue(wanted.credits, number, 'slot_host', memo));
    if (outcome.is !== 'refused') return outcome;
    messages.say('refusal', { code: 'cash_out_unsaved' });
    return refused({ code: 'too_late' });
  }

  /** Staff say what became of a ticket that may not have printed. Confirming and voiding need no printer. */
  async decideTicket(action: 'confirm' | 'reprint' | 'void', by: string): Promise<Answer> {
    const { store, printing } = this.needs;
    const { ticket, handpays } = store.books;
    if (!ticket || this.#stage) return refused({ code: 'no_uncertain_ticket' });
    if (action === 'reprint') return this.#reprint(ticket);
    if (action === 'confirm')
      return store.commit([{ type: 'ticket_printed', by: 'staff', ticket }], { code: 'ticket_stands' });
    if (handpays.length > 0) return refused({ code: 'handpay_first' });
    const entries: Entry[] = [
      { type: 'ticket_voided', cause: { code: 'voided_by_staff' } },
      { type: 'handpay_paid', to: 'hand', by },
    ];
    const { credits, issuer } = ticket;
    return printing.withReceipt(await store.commit(entries, { code: 'ticket_voided', credits, issuer }));
  }

  /** Fits itself to books that were just read or mended. */
  takeUpBooks(): void {
    if (this.#stage?.is === 'printed' && !this.needs.store.books.ticket) this.#stage = null;
  }

  /** Gives up waiting for a number. The credits have not left the meter. */
  abandon(): void {
    if (this.#stage?.is !== 'waiting_for_number') return;
    this.#stage.cancel();
    this.#stage = null;
  }

  get #isStuck(): boolean {
    return this.#stage?.is === 'printed' && this.#stage.hasFailed;
  }

  /** 16 random digits after the prefix. */
  #ownNumber(): string {
    const eightDigits = (): string => String(this.needs.secretRandom(1e8)).padStart(8, '0');
    const number = OWN_PREFIX + eightDigits() + eightDigits();
    return number in this.needs.store.books.openTickets ? this.#ownNumber() : number;
  }

  #askSlotHost(credits: Credits): void {
    const { clock, turns } = this.needs;
    const id = ++this.#lastId;
    const giveUp = async (): Promise<unknown> =>
      this.wantedNumber?.id === id && this.#oweByHand(credits, { code: 'host_silent' });
    const cancel = clock.after(NUMBER_TIMEOUT_MS, () => void turns.run(giveUp));
    this.#stage = { is: 'waiting_for_number', credits, id, cancel };
  }

  /** Moves the amount from the meter to what is owed. If that cannot be stored, it stays and the cash-out is over. */
  async #takeOffMeter(entries: readonly Entry[]): Promise<Outcome> {
    if (this.#stage?.is === 'waiting_for_number') this.#stage.cancel();
    const outcome = await this.needs.store.commit(entries);
    this.#stage = null;
    if (outcome.is === 'done') this.needs.seat.leave();
    return outcome;
  }

  #oweByHand(credits: Credits, cause: Detail, ...after: Entry[]): Promise<Outcome> {
    return this.#takeOffMeter([{ type: 'handpay_due', credits, cause }, ...after]);
  }

  async #issue(credits: Credits, number: string, issuer: Ticket['issuer'], ...after: Entry[]): Promise<Outcome> {
    const { store, time, settings, orders } = this.needs;
    const nowMs = time.trustedNowMs;
    if (nowMs === null) return this.#oweByHand(credits, { code: 'clock_untrusted' });
    const days = orders?.current.ticketText.expiryDays ?? settings.current.venue.ticketExpiryDays;
    const expires = days === 0 ? null : timeOf(nowMs + days * DAY_MS);
    const ticket = {
      number,
      sequence: store.books.ticketSequence + 1,
      credits,
      issued: timeOf(nowMs),
      expires,
      issuer,
    };
    const outcome = await this.#takeOffMeter([{ type: 'ticket_issued', ticket }, ...after]);
    if (outcome.is === 'done') this.#print(ticket, false);
    return outcome;
  }

  async #reprint(ticket: Ticket): Promise<Outcome> {
    const { store, printing, time } = this.needs;
    const problem = time.locks().map(lockedBy)[0] ?? (await printing.problem());
    if (problem) return refused(problem);
    const outcome = await store.commit([{ type: 'ticket_reprinting' }], { code: 'ticket_reprinted' });
    if (outcome.is === 'done') this.#print(ticket, true);
    return outcome;
  }

  #print(ticket: Ticket, isReprint: boolean): void {
    const { credits } = ticket;
    this.#stage = { is: 'printing', credits };
    void this.needs.printing.printTicket(ticket, isReprint).then((result) => {
      this.#stage = { is: 'printed', credits, entry: entryOf(result, ticket, isReprint), hasFailed: false };
      this.needs.turns.wantUpkeep();
    });
  }

  async #storeResult(): Promise<void> {
    const { store, messages } = this.needs;
    const stage = this.#stage as Stage & { is: 'printed' };
    const isStored = !store.books.ticket || (await store.commit([stage.entry])).is === 'done';
    this.#stage = isStored ? null : { ...stage, hasFailed: true };
    if (isStored && stage.entry.type === 'ticket_printed')
      messages.say('info', { code: 'take_ticket', credits: stage.credits });
  }
}
