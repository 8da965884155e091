import type { Clock } from '../../core/contract/clock.ts';
import { asciiText } from '../link/bytes.ts';
import { bcd, bcdDateTime, bcdNumber, littleEndian16, parseDateTime, Poll, withLength, zeros } from './codec.ts';
import type { Cell } from './memory.ts';
import type { Parts } from './parts.ts';
import { ACK, data, type Handler, type Handlers, NACK } from './reply.ts';

const MOST_TEXT_LENGTH = 40;
const NEVER_EXPIRES = 9999;
/** The two bits of poll 7B that this machine has. The others read as off. */
const TicketOption = { printing: 0x01, redemption: 0x20 } as const;
const ALL_TICKET_OPTIONS = TicketOption.printing | TicketOption.redemption;

type Settings = {
  readonly lockedOut: boolean;
  readonly sound: boolean;
  readonly bills: boolean;
  readonly ticketOptions: number;
  /** The venue and two lines of address. An empty one is not set. */
  readonly text: readonly string[];
  /** Null leaves it to the configuration. Zero is never. */
  readonly expiryDays: number | null;
};

const INITIAL: Settings = {
  lockedOut: false,
  sound: true,
  bills: true,
  ticketOptions: ALL_TICKET_OPTIONS,
  text: ['', '', ''],
  expiryDays: null,
};

/** What the host has switched and set. It outlasts a restart. */
export class Controls {
  readonly #parts: Parts;
  readonly #clock: Clock;
  readonly #settings: Cell<Settings>;
  #isLinkUp = false;
  /** The host's time is followed for its own records only: it never moves the clock that dates the ledger. */
  #hostAheadMs = 0;

  constructor(parts: Parts, clock: Clock) {
    this.#parts = parts;
    this.#clock = clock;
    this.#settings = parts.memory.cell('controls', INITIAL);
    this.#publish();
  }

  get printsTickets(): boolean {
    return (this.#settings.get().ticketOptions & TicketOption.printing) !== 0;
  }

  get redeemsTickets(): boolean {
    return (this.#settings.get().ticketOptions & TicketOption.redemption) !== 0;
  }

  hostTimeMs(wallMs: number): number {
    return wallMs + this.#hostAheadMs;
  }

  setLinkUp(isUp: boolean): void {
    if (isUp === this.#isLinkUp) return;
    this.#isLinkUp = isUp;
    this.#publish();
  }

  /** All of these may also be broadcast. */
  handlers(): Handlers {
    const switching = (change: Partial<Settings>): Handler => {
      return () => {
        this.#change(change);
        return ACK;
      };
    };
    return [
      [Poll.lockOut, switching({ lockedOut: true })],
      [Poll.enable, switching({ lockedOut: false })],
      [Poll.soundOff, switching({ sound: false })],
      [Poll.gameSoundsOff, switching({ sound: false })],
      [Poll.soundOn, switching({ sound: true })],
      [Poll.billsOn, switching({ bills: true })],
      [Poll.billsOff, switching({ bills: false })],
      [Poll.time, () => data(bcdDateTime(this.hostTimeMs(this.#clock.wallMs())))],
      [Poll.setTime, this.#setTime],
      [Poll.ticketOptions, this.#setTicketOptions],
      [Poll.ticketText, this.#setTicketText],
    ];
  }

  readonly #setTime: Handler = (request) => {
    const timeMs = parseDateTime(request);
    if (timeMs === null) return NACK;
    this.#hostAheadMs = timeMs - this.#clock.wallMs();
    return ACK;
  };

  readonly #setTicketOptions: Handler = (request, { assetNumber = 0 }) => {
    const [length, mask = 0, , bits = 0] = request;
    const days = bcdNumber(request.subarray(5, 7));
    if (length !== 8 || days === null) return NACK;
    const before = this.#settings.get();
    const ticketOptions = ((before.ticketOptions & ~mask) | (bits & mask)) & ALL_TICKET_OPTIONS;
    const expiryDays = days === 0 ? before.expiryDays : days % NEVER_EXPIRES;
    this.#change({ ticketOptions, expiryDays });
    const shownDays = expiryDays === 0 ? NEVER_EXPIRES : (expiryDays ?? 0);
    const asset = [...littleEndian16(assetNumber), ...littleEndian16(assetNumber >>> 16)];
    return data(withLength([...asset, ...littleEndian16(ticketOptions), ...bcd(shownDays, 2), ...zeros(2)]));
  };

  /** After the host's id, a host may stop at the end of any field. */
  readonly #setTicketText: Handler = (request) => {
    if (request.length < 3) return NACK;
    const before = this.#settings.get();
    const text = [...before.text];
    for (let line = 0, at = 4; line < text.length && at < request.length; line++) {
      const length = request[at++]!;
      if (length > MOST_TEXT_LENGTH || at + length > request.length) return NACK;
      if (length > 0) text[line] = asciiText(request.subarray(at, (at += length))).trim();
    }
    this.#change({ text, expiryDays: request[3] ?? before.expiryDays });
    return data([0x01]);
  };

  #change(change: Partial<Settings>): void {
    const before = this.#settings.get();
    const after = { ...before, ...change };
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    this.#settings.set(after, 'soon');
    this.#publish();
  }

  #publish(): void {
    const { lockedOut, sound, bills, text, expiryDays } = this.#settings.get();
    const [venue, ...lines] = text;
    const address = lines.filter((line) => line !== '');
    const ticketText = {
      ...(venue && { venue }),
      ...(address.length > 0 && { address }),
      ...(expiryDays !== null && { expiryDays }),
    };
    this.#parts.owner.control({ lockedOut, sound, bills, linkUp: this.#isLinkUp, ticketText });
  }
}
