import type { Clock } from '../../contract/clock.ts';
import { type LockCause, lockedBy, type Refusal } from '../../contract/phrases.ts';
import type { PrintResult } from '../../contract/printer.ts';
import type { Random } from '../../game/random.ts';
import { type Books, type Detail } from '../../ledger/model/books.ts';
import type { Entry } from '../../ledger/model/records.ts';
import type { Ticket } from '../../ledger/model/tickets.ts';
import { timeOf } from '../../ledger/model/time.ts';
import { redeemableOf, totalOf } from '../../money/balance.ts';
import type { HostCashOut } from '../../money/transfer.ts';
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
import type { Validation } from './validation.ts';

const NUMBER_TIMEOUT_MS = 10_000;
const TRANSFER_TIMEOUT_MS = 8000;
const DAY_MS = 86_400_000;

type Wait = 'waiting_for_transfer' | 'waiting_for_number';

/** The amount is fixed at the press: whatever reaches the meter after that stays on it. */
type Stage = { readonly credits: Credits } &
  /** `rest`: the slot host has taken what it wants, and the rest is paid here. */
  (
    | { readonly is: 'checking' | 'rest' }
    | { readonly is: Wait; readonly id: number; readonly cancel: () => void }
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
  readonly hostCashOut: () => HostCashOut;
  readonly validation: Pick<Validation, 'isOn' | 'forTicket' | 'payingByHand'>;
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
  const cause = result.why;
  return neverLeft ? { type: 'ticket_voided', cause } : { type: 'event', what: 'ticket_uncertain', detail: cause };
}

/** Pays out the meter: to the player's account if the slot host wants that, else by ticket, and else by hand. */
export class CashOut implements Part {
  #stage: Stage | null = null;
  #lastId = 0;

  readonly tasks: Task[] = [
    { isUrgent: true, isDue: () => this.#stage?.is === 'printed', run: () => this.#storeResult() },
    { isUrgent: true, isDue: () => this.#stage?.is === 'rest', run: () => this.#payHere() },
  ];

  constructor(private readonly needs: Needs) {}

  /** The amount that is on its way out; null if none is, or if it is stuck behind a lock. */
  get underWay(): Credits | null {
    return this.#stage && !this.#isStuck && this.needs.store.isReady ? this.#stage.credits : null;
  }

  get goesToHost(): boolean {
    return this.needs.hostCashOut() !== 'off' && this.needs.orders!.current.linkUp;
  }

  /** What a cash-out would take off the meter. */
  get payable(): Credits {
    return (this.goesToHost ? totalOf : redeemableOf)(this.needs.store.books.balance);
  }

  get way(): 'none' | 'to_host' | 'here' {
    return this.#stage ? (this.offeredToHost === null ? 'here' : 'to_host') : 'none';
  }

  get offeredToHost(): number | null {
    return this.#stage?.is === 'waiting_for_transfer' ? this.#stage.id : null;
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
    const { messages, backlog } = this.needs;
    const credits = this.payable;
    if (credits === 0) return this.#payHere();
    messages.clear();
    if (this.goesToHost) {
      return this.#wait('waiting_for_transfer', credits, TRANSFER_TIMEOUT_MS, () => this.#payWithoutHost());
    }
    backlog.tellSlotHost({ kind: 'cash_out_pressed' });
    return this.#payWithoutHost();
  }

  /** A transfer out has been made, perhaps of nothing. That answers a cash-out that waits for one. */
  hostHasTaken(cashesOutRest: boolean): void {
    if (this.offeredToHost === null && !cashesOutRest) return;
    this.abandon();
    const { balance } = this.needs.store.books;
    if (totalOf(balance) === 0) return;
    this.#stage = { is: 'rest', credits: redeemableOf(balance) };
    this.needs.turns.wantUpkeep();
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
    const { store, printing, validation } = this.needs;
    const { ticket, handpays } = store.books;
    if (!ticket || this.#stage) return refused({ code: 'no_uncertain_ticket' });
    if (action === 'reprint') return this.#reprint(ticket);
    if (action === 'confirm')
      return store.commit([{ type: 'ticket_printed', by: 'staff', ticket }], { code: 'ticket_stands' });
    if (handpays.length > 0) return refused({ code: 'handpay_first' });
    const { credits, issuer } = ticket;
    const entries: Entry[] = [
      { type: 'ticket_voided', cause: { code: 'voided_by_staff' } },
      ...validation.payingByHand({ credits, reason: 'cash_out' }, by),
    ];
    return printing.withReceipt(await store.commit(entries, { code: 'ticket_voided', credits, issuer }));
  }

  /** Fits itself to books that were just read or mended. */
  takeUpBooks(): void {
    if (this.#stage?.is === 'printed' && !this.needs.store.books.ticket) this.#stage = null;
  }

  /** Gives up waiting for the slot host. The credits have not left the meter. */
  abandon(): void {
    if (!this.#stage || !('cancel' in this.#stage)) return;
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

  #wait(is: Wait, credits: Credits, timeoutMs: number, otherwise: () => Promise<Outcome>): Outcome {
    const { clock, turns } = this.needs;
    const giveUp = async (): Promise<unknown> => this.#stage === stage && otherwise();
    const stage = { is, credits, id: ++this.#lastId, cancel: clock.after(timeoutMs, () => void turns.run(giveUp)) };
    this.#stage = stage;
    return DONE;
  }

  /** A slot host that insists on transfers leaves the cash-out to an attendant. */
  #payWithoutHost(): Promise<Outcome> {
    const credits = redeemableOf(this.needs.store.books.balance);
    const isByHand = this.needs.hostCashOut() === 'hard' && credits > 0;
    return isByHand ? this.#oweByHand(credits, { code: 'host_took_nothing' }) : this.#payHere();
  }

  async #payHere(): Promise<Outcome> {
    const { store, turns, printing, time, orders, validation } = this.needs;
    const credits = redeemableOf(store.books.balance);
    this.#stage = credits > 0 ? { is: 'checking', credits } : null;
    if (credits === 0) return this.#vacate();
    turns.publish();

    const problem = await printing.problem();
    if (problem) return this.#oweByHand(credits, problem);
    if (!orders) return this.#issue(credits, this.#ownNumber(), 'cabinet');
    if (validation.isOn) {
      const next = validation.forTicket();
      return 'cause' in next
        ? this.#oweByHand(credits, next.cause)
        : this.#issue(credits, next.number, 'slot_host', next.entry);
    }
    if (!orders.current.linkUp) return this.#oweByHand(credits, { code: 'host_down' });
    if (time.trustedNowMs === null) return this.#oweByHand(credits, { code: 'clock_untrusted' });
    const giveUp = (): Promise<Outcome> => this.#oweByHand(credits, { code: 'host_silent' });
    return this.#wait('waiting_for_number', credits, NUMBER_TIMEOUT_MS, giveUp);
  }

  /** Restricted credits stay on the meter, and keep the machine taken. */
  #vacate(): Outcome {
    const { store, seat, messages } = this.needs;
    const credits = store.books.balance.restricted;
    if (credits === 0) seat.leave();
    else messages.say('info', { code: 'free_play_stays', credits });
    return DONE;
  }

  /** Moves the amount from the meter to what is owed. If that cannot be stored, it stays and the cash-out is over. */
  async #takeOffMeter(entries: readonly Entry[]): Promise<Outcome> {
    if (this.#stage && 'cancel' in this.#stage) this.#stage.cancel();
    const outcome = await this.needs.store.commit(entries);
    this.#stage = null;
    return outcome.is === 'done' ? this.#vacate() : outcome;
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
