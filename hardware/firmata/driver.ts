import type { Deck, DeckOwner, Lamps } from '../../core/contract/deck.ts';
import type { Surroundings } from '../../core/contract/device.ts';
import { DeckInputs } from '../deck/inputs.ts';
import { Link, type LinkOptions } from '../link/link.ts';
import type { Port, PortProblem } from '../link/port.ts';
import { Timer } from '../link/timer.ts';
import {
  ASK_VERSION,
  type BoardMessage,
  Code,
  decodeFromBoard,
  FIRMATA_LINE,
  maskOf,
  MessageReader,
  Mode,
  portOf,
  reportPort,
  setPinMode,
  Sysex,
  sysex,
} from './codec.ts';
import { LampWriter } from './lamps.ts';
import { type PinChoices, resolvePins } from './pins.ts';

const BEAT_MS = 1000;
const MOST_MISSED_BEATS = 3;
/** Opening the port resets most boards, and bytes sent to the boot loader keep it waiting. */
const BOOT_BEATS = 4;
const REOPEN_AFTER_BEATS = 12;
const REWRITE_LAMPS_EVERY_BEATS = 5;

const RESTARTED: PortProblem = { cause: 'The button board restarted.', remedy: 'Wait: it is being set up again.' };

export interface FirmataDeckOptions extends LinkOptions {
  readonly pins?: PinChoices;
}

interface Input {
  readonly pin: number;
  /** Doors and keys, as against buttons. */
  readonly isSwitch: boolean;
  set(isClosed: boolean): void;
}

/** Buttons, lamps, doors and keys on an Arduino that runs StandardFirmata. */
export class FirmataDeck implements Deck {
  readonly #name: string;
  readonly #link: Link;
  readonly #reader = new MessageReader('board');
  readonly #timer: Timer;
  readonly #events: DeckInputs;
  readonly #lamps: LampWriter;
  readonly #inputs: readonly Input[];
  readonly #ports: readonly number[];
  readonly #modes: readonly (readonly [pin: number, mode: number])[];
  #owner: DeckOwner | null = null;
  #phase: 'greeting' | 'configuring' | 'reading' | 'ready' = 'greeting';
  #configured = 0;
  #beats = 0;
  #missedBeats = 0;
  #isRefreshDue = false;
  readonly #values = new Map<number, number>();
  /** Reports that count only once the board has shown that it still has its set-up. */
  readonly #unproven = new Map<number, number>();
  #cause: string | null | undefined;
  #firmware = '';

  constructor(options: FirmataDeckOptions, port: Port, surroundings: Surroundings) {
    const { buttons, doors, keys, lamps } = resolvePins(options.pins);
    const events = (this.#events = new DeckInputs(surroundings.clock, (event) => this.#owner?.report(event)));
    this.#name = `Firmata on ${port.name}`;
    this.#timer = new Timer(surroundings.clock);
    this.#lamps = new LampWriter(lamps, surroundings.clock, (bytes) => this.#write(bytes));
    this.#inputs = [
      ...[...buttons].map(([name, pin]): Input => ({ pin, isSwitch: false, set: (is) => events.button(name, is) })),
      ...[...doors].map(([name, pin]): Input => ({ pin, isSwitch: true, set: (is) => events.door(name, !is) })),
      ...[...keys].map(([name, pin]): Input => ({ pin, isSwitch: true, set: (is) => events.key(name, is) })),
    ];
    this.#ports = [...new Set(this.#inputs.map(({ pin }) => portOf(pin)))];
    this.#modes = [
      ...this.#inputs.map(({ pin }) => [pin, Mode.pullUp] as const),
      ...[...lamps.values()].map((pin) => [pin, Mode.output] as const),
    ];
    this.#link = new Link(port, FIRMATA_LINE, surroundings, options, {
      data: (bytes) => this.#receive(bytes),
      opened: () => {
        this.#missedBeats = 0;
        this.#write(ASK_VERSION);
        this.#timer.set(BEAT_MS, this.#beat);
      },
      down: (problem) => {
        this.#timer.clear();
        this.#lose(problem);
      },
    });
  }

  start(owner: DeckOwner): void {
    this.#owner = owner;
    this.#link.start();
  }

  stop(): Promise<void> {
    this.#owner = null;
    this.#timer.clear();
    // Outputs keep their level, and a lit button would promise a game.
    this.#lamps.set(null);
    this.#lose(RESTARTED);
    return this.#link.stop();
  }

  describe(): string {
    return this.#firmware ? `${this.#name}: ${this.#firmware}` : this.#name;
  }

  setLamps(lamps: Lamps): void {
    this.#lamps.set(lamps);
  }

  readonly #beat = (): void => {
    this.#timer.set(BEAT_MS, this.#beat);
    const missed = ++this.#missedBeats;
    if (this.#phase === 'greeting') {
      if (missed > BOOT_BEATS + 1) this.#lose(this.#link.silence('button board'));
      if (missed >= REOPEN_AFTER_BEATS) this.#link.reopen();
      else if (missed >= BOOT_BEATS) this.#write(ASK_VERSION);
    } else if (missed > MOST_MISSED_BEATS) {
      this.#lose(this.#link.silence('button board'));
    } else if (this.#phase === 'ready') {
      this.#isRefreshDue = true;
      this.#write(this.#probe);
    } else if (missed > 1) this.#configure();
  };

  /** Asks for the mode of one input. A board that has restarted gives another. */
  get #probe(): number[] {
    return sysex(Sysex.pinStateQuery, this.#modes[0]?.[0] ?? 0);
  }

  #receive(bytes: Uint8Array): void {
    for (const frame of this.#reader.read(bytes)) {
      this.#link.trace('in', frame);
      if (this.#owner) this.#hear(decodeFromBoard(frame));
    }
  }

  #hear(message: BoardMessage): void {
    switch (message.type) {
      case 'version':
        if (message.major * 100 + message.minor < 205) {
          const cause = `The button board speaks Firmata ${message.major}.${message.minor}.`;
          return this.#refuse({ cause, remedy: 'Load StandardFirmata 2.5 or later.' });
        }
        if (this.#phase === 'ready') this.#lose(RESTARTED);
        this.#missedBeats = 0;
        return this.#configure();
      case 'firmware':
        this.#firmware = message.name;
        if (this.#phase === 'ready') this.#restarted();
        return;
      case 'pin':
        return this.#heardPin(message.pin, message.mode);
      case 'port':
        return this.#heardPort(message.port, message.value);
      case 'other':
        return;
    }
  }

  #configure(): void {
    this.#phase = 'configuring';
    this.#configured = 0;
    this.#unproven.clear();
    this.#write([Code.reset, ...sysex(Sysex.firmware)]);
    this.#configureNext();
  }

  /** Each pin is set and read back: there is no checksum, and the board's buffer is small. */
  #configureNext(): void {
    const next = this.#modes[this.#configured];
    if (next) return this.#write([...setPinMode(...next), ...sysex(Sysex.pinStateQuery, next[0])]);
    this.#phase = 'reading';
    this.#write([...this.#ports.flatMap(reportPort), ...this.#probe]);
  }

  #heardPin(pin: number, mode: number | null): void {
    const expected = this.#modes[this.#phase === 'configuring' ? this.#configured : 0];
    if (this.#phase === 'greeting' || pin !== expected?.[0]) return;
    if (this.#phase === 'configuring') {
      if (mode !== expected[1]) {
        const cause = `The button board cannot use pin ${pin}.`;
        return this.#refuse({ cause, remedy: 'Correct hardware.deck.pins. The default map is for an Arduino Mega.' });
      }
      this.#configured++;
      return this.#configureNext();
    }
    if (mode !== expected[1]) return this.#restarted();
    if (this.#phase === 'reading' && this.#unproven.size < this.#ports.length) return;

    this.#missedBeats = 0;
    const wasReady = this.#phase === 'ready';
    for (const [port, value] of [...this.#unproven]) this.#accept(port, value);
    if (!wasReady) {
      this.#phase = 'ready';
      this.#lamps.restore();
      this.#tell(null);
    } else if (this.#isRefreshDue) {
      // These repair a report or a lamp command that was lost on the line.
      this.#isRefreshDue = false;
      this.#write(this.#ports.flatMap(reportPort));
      if (++this.#beats % REWRITE_LAMPS_EVERY_BEATS === 0) this.#lamps.restore();
    }
  }

  #heardPort(port: number, value: number): void {
    if (!this.#ports.includes(port)) return;
    if (this.#phase === 'reading') this.#unproven.set(port, value);
    if (this.#phase !== 'ready') return;
    if (value !== 0 || this.#values.get(port) === 0) return this.#accept(port, value);
    // A restarted board reads all zeros, which would mean every button down, every door shut and every key turned.
    this.#unproven.set(port, value);
    this.#write(this.#probe);
  }

  #accept(port: number, value: number): void {
    const before = this.#values.get(port);
    const changed = before === undefined ? 0xff : before ^ value;
    this.#unproven.delete(port);
    this.#values.set(port, value);
    let hasSwitchMoved = false;
    for (const input of this.#inputs) {
      if (portOf(input.pin) !== port || !(changed & maskOf(input.pin))) continue;
      hasSwitchMoved ||= input.isSwitch;
      input.set((value & maskOf(input.pin)) === 0);
    }
    // A second reading arrives before a door or key has settled, so one damaged byte cannot turn a key.
    if (hasSwitchMoved && before !== undefined) this.#write(reportPort(port));
  }

  #restarted(): void {
    this.#lose(RESTARTED);
    this.#write(ASK_VERSION);
  }

  /** The board answers, but cannot serve. It is tried again in a few seconds. */
  #refuse(problem: PortProblem): void {
    this.#missedBeats = 0;
    this.#lose(problem);
  }

  #lose(problem: PortProblem): void {
    this.#phase = 'greeting';
    this.#values.clear();
    this.#lamps.suspend();
    this.#events.forget();
    this.#tell(problem);
  }

  #tell(problem: PortProblem | null): void {
    if (this.#cause === (problem?.cause ?? null)) return;
    this.#cause = problem?.cause ?? null;
    this.#owner?.report({ type: 'status', fault: problem && { kind: 'lost', ...problem } });
  }

  #write(bytes: readonly number[]): void {
    this.#link.write(Uint8Array.from(bytes));
  }
}
