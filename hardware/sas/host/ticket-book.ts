const SYSTEM_ID = '01';
const NUMBER_DIGITS = 16;
export const Verdict = { cashable: 0x00, unknown: 0x82, pending: 0x83, alreadyRedeemed: 0x84 } as const;

export interface HostTicket {
  readonly number: string;
  readonly credits: number;
  readonly issuedBy: string;
  /** `offered`: the machine has not yet taken the number. `void`: it never did. `pending`: a validator holds it. */
  state: 'offered' | 'void' | 'issued' | 'pending' | 'redeemed';
  /** Whether the machine's record of printing it has been read. */
  isPrinted: boolean;
  redeemedBy: string | null;
}

/** The tickets of every machine on one host. */
export class TicketBook {
  readonly #tickets = new Map<string, HostTicket>();
  #lastNumber: number;

  /** Numbers count up from after `lastNumber`. This is a simulator: a real host's must not be guessable. */
  constructor(lastNumber: number) {
    this.#lastNumber = lastNumber;
  }

  get all(): HostTicket[] {
    return [...this.#tickets.values()];
  }

  offer(credits: number, issuedBy: string): HostTicket {
    const number = SYSTEM_ID + String(++this.#lastNumber).padStart(NUMBER_DIGITS, '0');
    const ticket: HostTicket = { number, credits, issuedBy, state: 'offered', isPrinted: false, redeemedBy: null };
    this.#tickets.set(number, ticket);
    return ticket;
  }

  /** Books a machine's record. Null if it has been read before, or is of a ticket that this host never issued. */
  printed(number: string): HostTicket | null {
    const ticket = this.#tickets.get(number);
    if (!ticket || ticket.isPrinted) return null;
    ticket.isPrinted = true;
    if (ticket.state === 'offered' || ticket.state === 'void') ticket.state = 'issued';
    return ticket;
  }

  /** Holds the ticket for one machine, or gives the code that says why not. */
  reserve(number: string): HostTicket | number {
    const ticket = this.#tickets.get(number);
    if (ticket?.state === 'pending') return Verdict.pending;
    if (ticket?.state === 'redeemed') return Verdict.alreadyRedeemed;
    if (ticket?.state !== 'issued') return Verdict.unknown;
    ticket.state = 'pending';
    return ticket;
  }
}
