import type { Clock } from '../../core/contract/clock.ts';
import type { Port } from '../link/port.ts';
import type { HostEvent } from './host/events.ts';
import { HostedMachine, type HostTiming } from './host/hosted-machine.ts';
import { type HostTicket, TicketBook } from './host/ticket-book.ts';

const DEFAULT_TIMING: HostTiming = { pollMs: 40, replyTimeoutMs: 100, metersEveryMs: 1000 };

export interface SasHostOptions extends Partial<HostTiming> {
  readonly onEvent?: (machine: HostedMachine, event: HostEvent) => void;
}

/** A slot accounting system for several machines, each on a line of its own, with one book of tickets. */
export class SasHostSimulator {
  readonly machines: HostedMachine[] = [];
  readonly #clock: Clock;
  readonly #options: SasHostOptions;
  readonly #book: TicketBook;

  constructor(clock: Clock, options: SasHostOptions = {}) {
    this.#clock = clock;
    this.#options = options;
    // The book is not stored, so numbers start from the time, clear of those of an earlier run.
    this.#book = new TicketBook(Math.floor(clock.wallMs()) * 1000);
  }

  get tickets(): readonly Readonly<HostTicket>[] {
    return this.#book.all;
  }

  /** Starts to poll the machine at the far end: give it the `device` end of a wire or of a pseudo-terminal. */
  async connect(port: Port, address = 1, name = port.name): Promise<HostedMachine> {
    const { onEvent, ...timing } = this.#options;
    const settings = { ...DEFAULT_TIMING, ...timing, name, address };
    const machine: HostedMachine = new HostedMachine(this.#clock, settings, this.#book, (event) =>
      onEvent?.(machine, event),
    );
    await machine.open(port);
    this.machines.push(machine);
    return machine;
  }

  async close(): Promise<void> {
    await Promise.all(this.machines.map((machine) => machine.close()));
  }
}
