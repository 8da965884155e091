import type { Clock } from '../../core/contract/clock.ts';
import type { SlotBooks, SlotHostOwner } from '../../core/contract/slot-host.ts';
import { Bonus } from './bonus.ts';
import { BROADCAST } from './codec.ts';
import { Controls } from './controls.ts';
import { Exceptions } from './exceptions.ts';
import { Handpays } from './handpays.ts';
import { informationHandlers } from './information.ts';
import { type Cell, Memory } from './memory.ts';
import { meterHandlers } from './meters.ts';
import type { MoneyPoll } from './money-poll.ts';
import type { Parts, SlotHostOptions } from './parts.ts';
import type { HostPoll } from './poll-reader.ts';
import { type Answer, type Handler, SILENCE } from './reply.ts';
import { TicketIn } from './ticket-in.ts';
import { TicketOut } from './ticket-out.ts';

/** The gaming machine as a host sees it: it answers from the last committed books, and waits only to move money. */
export class Machine {
  readonly #parts: Parts;
  readonly #controls: Controls;
  readonly #exceptions: Exceptions;
  readonly #handpays: Handpays;
  readonly #ticketOut: TicketOut;
  readonly #ticketIn: TicketIn;
  readonly #moneyPolls: readonly MoneyPoll[];
  readonly #lastBill: Cell<number>;
  readonly #broadcasts: ReadonlyMap<number, Handler>;
  readonly #handlers: ReadonlyMap<number, Handler>;

  constructor(options: SlotHostOptions, owner: SlotHostOwner, clock: Clock) {
    const parts: Parts = { options, owner, memory: new Memory(owner, clock), nowMs: () => clock.steadyMs() };
    this.#parts = parts;
    this.#controls = new Controls(parts, clock);
    this.#exceptions = new Exceptions(parts);
    this.#handpays = new Handpays(parts, this.#exceptions);
    this.#ticketOut = new TicketOut(parts, this.#controls);
    this.#ticketIn = new TicketIn(parts, this.#controls);
    const bonus = new Bonus(parts);
    this.#moneyPolls = [bonus.poll, this.#handpays.reset, this.#ticketOut.validation];
    this.#lastBill = parts.memory.cell<number>('lastBill', 0);
    this.#broadcasts = new Map(this.#controls.handlers());
    this.#handlers = new Map([
      ...this.#broadcasts,
      ...meterHandlers(this.#lastBill),
      ...informationHandlers(options),
      ...this.#handpays.handlers(),
      ...this.#ticketOut.handlers(),
      ...this.#ticketIn.handlers(),
      ...bonus.handlers(),
    ]);
  }

  stop(): void {
    this.#parts.memory.stop();
  }

  setLinkUp(isUp: boolean): void {
    this.#controls.setLinkUp(isUp);
  }

  /** Takes in what the cabinet has committed, and acts on time-outs. */
  catchUp(isLinkUp: boolean): SlotBooks {
    const books = this.#parts.owner.books();
    for (const notice of this.#parts.memory.takeNew(books.notices)) {
      if (notice.kind === 'bill') this.#lastBill.set(notice.credits);
      for (const part of [this.#exceptions, this.#handpays, this.#ticketOut, this.#ticketIn]) part.absorb(notice);
    }
    for (const poll of this.#moneyPolls) poll.watch(books, isLinkUp);
    this.#handpays.watch(books);
    this.#ticketOut.watch(books);
    this.#ticketIn.watch(books, isLinkUp);
    return books;
  }

  /** Money has moved, or is moving, and the host may not know. */
  owesAnswer(): boolean {
    const books = this.#parts.owner.books();
    return this.#ticketIn.owesAnswer || this.#moneyPolls.some((poll) => poll.owesAnswer(books));
  }

  answer({ address, command, data }: HostPoll, isLinkUp: boolean): Answer {
    const books = this.catchUp(isLinkUp);
    if (command !== null) {
      return (address === BROADCAST ? this.#broadcasts : this.#handlers).get(command)?.(data, books) ?? SILENCE;
    }
    return this.#exceptions.next([
      this.#ticketOut.numberWanted(books),
      this.#ticketIn.inserted(),
      this.#ticketIn.finished(),
      this.#ticketOut.recordUnread(),
      this.#handpays.priority(),
    ]);
  }
}
