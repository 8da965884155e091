import type { Notice, SlotBooks } from '../../core/contract/slot-host.ts';
import { bcd, bcdDateTime, bcdDigits, littleEndian16, Poll, zeros } from './codec.ts';
import type { Controls } from './controls.ts';
import { Exception } from './exception-codes.ts';
import type { Cell } from './memory.ts';
import { MoneyPoll } from './money-poll.ts';
import type { Parts } from './parts.ts';
import { data, type Handler, type Handlers, NACK, type Priority, SLOW_REPEAT_MS } from './reply.ts';

export const RING_SIZE = 31;
const RECORD_BYTES = 31;
const ASK_AGAIN_MS = 800;
const TICKET_NUMBERS = 10_000;
const NEVER_EXPIRES = 9999;
export const CASHABLE = 0x00;
const NOT_WAITING = 0x80;
const DENIED = '00';
export const RecordChoice = { oldestUnread: 0x00, peek: 0xff } as const;
export const ValidationStatus = { accepted: 0x00, notInCashOut: 0x80, improper: 0x81 } as const;

type TicketRecord = {
  readonly number: string;
  readonly credits: number;
  readonly sequence: number;
  readonly timeMs: number;
  readonly expiresMs: number | null;
};

/** Cash-out with system validation: the host gives the number, and reads the record of the printed ticket. */
export class TicketOut {
  readonly validation: MoneyPoll;
  readonly #parts: Parts;
  readonly #controls: Controls;
  /** Records ever written, and ever read. Each record has a key of its own, to keep memos small. */
  readonly #written: Cell<number>;
  readonly #read: Cell<number>;
  /** The last cash-out whose amount the host was sent, has read, and that was turned into a handpay. */
  #sentId: number | null = null;
  #readId: number | null = null;
  #declinedId: number | null = null;

  constructor(parts: Parts, controls: Controls) {
    this.#parts = parts;
    this.#controls = controls;
    this.#written = parts.memory.cell<number>('ticketsWritten', 0);
    this.#read = parts.memory.cell<number>('ticketsRead', 0);
    this.validation = new MoneyPoll(
      parts,
      'poll58',
      data([ValidationStatus.accepted]),
      data([ValidationStatus.improper]),
    );
  }

  absorb(notice: Notice): void {
    if (notice.kind !== 'ticket_out') return;
    const { number, credits, sequence, timeMs, expiresMs } = notice;
    const written = this.#written.get();
    this.#slot(indexOf(written)).set({ number, credits, sequence, timeMs, expiresMs });
    this.#written.set(written + 1);
  }

  /** A cash-out goes by hand if the host has turned tickets off, or if its record would overwrite an unread one. */
  watch({ cashOutWanted }: SlotBooks): void {
    const hasRoom = this.#written.get() - this.#read.get() < RING_SIZE;
    if (!cashOutWanted || cashOutWanted.id === this.#declinedId || (hasRoom && this.#controls.printsTickets)) return;
    this.#declinedId = cashOutWanted.id;
    this.#parts.memory.inTurn(() => this.#parts.owner.validateCashOut(cashOutWanted.id, null, { set: {} }, () => true));
  }

  numberWanted(books: SlotBooks): Priority | null {
    const wanted = this.#waiting(books);
    if (!wanted || wanted.id === this.#readId) return null;
    return { code: Exception.ticketNumberWanted, occasion: wanted.id, repeatMs: ASK_AGAIN_MS };
  }

  recordUnread(): Priority | null {
    if (this.#read.get() === this.#written.get()) return null;
    return { code: Exception.ticketPrinted, occasion: this.#read.get(), repeatMs: SLOW_REPEAT_MS };
  }

  handlers(): Handlers {
    return [
      [Poll.cashOut, this.#describeCashOut],
      [Poll.validation, this.#validate],
      [Poll.ticketRecord, this.#readRecord],
    ];
  }

  #waiting({ cashOutWanted }: SlotBooks): SlotBooks['cashOutWanted'] {
    return cashOutWanted?.id === this.#declinedId ? null : cashOutWanted;
  }

  readonly #describeCashOut: Handler = (_, books) => {
    const wanted = this.#waiting(books);
    if (!wanted) return data([NOT_WAITING, ...zeros(5)]);
    if (wanted.id !== this.#sentId) this.validation.startAfresh(books);
    this.#sentId = wanted.id;
    return data([CASHABLE, ...bcd(wanted.credits, 5)], () => (this.#readId = wanted.id));
  };

  readonly #validate: Handler = (request, books) => {
    const digits = bcdDigits(request);
    if (digits === null) return NACK;
    const known = this.validation.recall(request, books);
    if (known) return known;
    const wanted = this.#waiting(books);
    if (!wanted) return data([ValidationStatus.notInCashOut]);
    // A number that comes late was meant for an earlier cash-out, and so for another amount.
    if (wanted.id !== this.#sentId) return data([ValidationStatus.improper]);
    const number = digits.startsWith(DENIED) ? null : digits;
    return this.validation.start(request, books, (memo, begin) =>
      this.#parts.owner.validateCashOut(wanted.id, number, memo, begin),
    );
  };

  readonly #readRecord: Handler = ([choice = 0]) => {
    if (choice >= 1 && choice <= RING_SIZE) return data(this.#encode(choice));
    if (choice !== RecordChoice.oldestUnread && choice !== RecordChoice.peek) return NACK;
    const read = this.#read.get();
    if (read === this.#written.get()) return data(zeros(RECORD_BYTES));
    const markRead = (): void => this.#read.set(read + 1, 'soon');
    return data(this.#encode(indexOf(read)), choice === RecordChoice.peek ? undefined : markRead);
  };

  #slot(index: number): Cell<TicketRecord | null> {
    return this.#parts.memory.cell<TicketRecord | null>(`ticket${index}`, null);
  }

  #encode(index: number): number[] {
    const record = this.#slot(index).get();
    if (!record) return zeros(RECORD_BYTES);
    const [systemId = 0, ...number] = bcd(record.number, 9);
    return [
      ...[CASHABLE, index],
      ...bcdDateTime(this.#controls.hostTimeMs(record.timeMs)),
      ...number,
      ...bcd(record.credits, 5),
      ...littleEndian16(record.sequence % TICKET_NUMBERS),
      systemId,
      ...(record.expiresMs === null ? bcd(NEVER_EXPIRES, 4) : bcdDateTime(record.expiresMs).slice(0, 4)),
      ...zeros(2),
    ];
  }
}

const indexOf = (count: number): number => (count % RING_SIZE) + 1;
