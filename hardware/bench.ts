import type { Clock } from '../core/contract/clock.ts';
import { type Door, DOORS, type Lamp, STAFF_KEYS, type StaffKey } from '../core/contract/deck.ts';
import type { Note } from '../core/contract/validator.ts';
import { creditsIn, type Currency, DEFAULT_CURRENCY } from '../core/money/currency.ts';
import {
  BENCH_DEVICES,
  BENCH_FAULT_NAMES,
  BENCH_FAULTS,
  type BenchAction,
  type BenchDevice,
  type BenchFault,
} from './bench-actions.ts';
import type { ValidatorProtocol } from './drivers.ts';
import { type EbdsFirmware, EbdsSimulator } from './ebds/simulator.ts';
import { type PrintedSlip, PrinterSimulator, type PrinterSimulatorOptions } from './escpos/simulator.ts';
import { DeckSimulator, type DeckSimulatorOptions } from './firmata/simulator.ts';
import { type Id003Firmware, Id003Simulator } from './id003/simulator.ts';
import { MemoryWire } from './link/memory-wire.ts';
import type { SimulatedDevice, SimulatorOptions } from './link/simulated-device.ts';
import type { Fate, ValidatorSimulator, ValidatorSimulatorOptions } from './validator/simulator.ts';

type ValidatorChoice = { readonly protocol: ValidatorProtocol } & ValidatorSimulatorOptions &
  Id003Firmware &
  EbdsFirmware;

/** The simulators to have. One that is left out is absent. */
export interface BenchOptions extends SimulatorOptions {
  readonly validator?: ValidatorChoice;
  readonly deck?: DeckSimulatorOptions;
  readonly printer?: PrinterSimulatorOptions;
}

/** `fate` is there for a note that was fed in. */
export type BenchResult =
  { readonly ok: true; readonly fate?: Exclude<Fate, 'refused'> } | { readonly ok: false; readonly error: string };

export interface BenchSnapshot {
  readonly devices: readonly BenchDevice[];
  /** Null with no deck, as are the doors and keys. */
  readonly lamps: Readonly<Record<Lamp, boolean>> | null;
  /** True for open. */
  readonly doors: Readonly<Record<Door, boolean>> | null;
  readonly keys: Readonly<Record<StaffKey, boolean>> | null;
  readonly faults: readonly BenchFault[];
  readonly lastSlip: PrintedSlip | null;
}

const OK: BenchResult = { ok: true };
const absent = (device: BenchDevice): BenchResult => ({ ok: false, error: `The ${device} is not simulated.` });

function tabulate<Name extends string>(names: readonly Name[], read: (name: Name) => boolean): Record<Name, boolean> {
  return Object.fromEntries(names.map((name) => [name, read(name)])) as Record<Name, boolean>;
}

/** The simulated devices of one cabinet, and the hands that work them. */
export class Bench {
  readonly validator: ValidatorSimulator | null;
  readonly deck: DeckSimulator | null;
  readonly printer: PrinterSimulator | null;
  readonly currency: Currency;
  readonly #listeners = new Set<() => void>();
  readonly #clock: Clock;

  constructor(clock: Clock, { validator, deck, printer, unkind }: BenchOptions) {
    const Validator = validator?.protocol === 'ebds' ? EbdsSimulator : Id003Simulator;
    this.#clock = clock;
    this.currency = validator?.currency ?? DEFAULT_CURRENCY;
    this.validator = validator ? new Validator(clock, { unkind, ...validator }) : null;
    this.deck = deck ? new DeckSimulator(clock, { unkind, ...deck }) : null;
    this.printer = printer ? new PrinterSimulator(clock, { unkind, ...printer }) : null;
    for (const [, device] of this.simulators) device.onChange = () => this.#listeners.forEach((listener) => listener());
  }

  get simulators(): (readonly [BenchDevice, SimulatedDevice<string>])[] {
    return BENCH_DEVICES.flatMap((name) => (this[name] ? [[name, this[name]] as const] : []));
  }

  /** Gives each simulator a wire in memory. A driver takes the wire's `host` end. Call it once. */
  connectInMemory(): Partial<Record<BenchDevice, MemoryWire>> {
    const wires: Partial<Record<BenchDevice, MemoryWire>> = {};
    for (const [name, device] of this.simulators) {
      wires[name] = new MemoryWire(this.#clock, 'a simulated port');
      void device.connect(wires[name].device);
    }
    return wires;
  }

  /** Calls the listener whenever `snapshot` may have changed. The function returned ends that. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  snapshot(): BenchSnapshot {
    const { deck } = this;
    return {
      devices: this.simulators.map(([name]) => name),
      lamps: deck && deck.lamps,
      doors: deck && tabulate(DOORS, (door) => deck.isOpen(door)),
      keys: deck && tabulate(STAFF_KEYS, (key) => deck.isTurned(key)),
      faults: BENCH_FAULT_NAMES.filter((name) => {
        const [device, kind] = BENCH_FAULTS[name];
        return this.#simulator(device)?.faults.includes(kind);
      }),
      lastSlip: this.printer?.slips.at(-1) ?? null,
    };
  }

  /** Settles when the physical act is over. The driver hears of it a moment later. */
  async act(action: BenchAction): Promise<BenchResult> {
    switch (action.type) {
      case 'insert':
        return this.#feed({ kind: 'bill', credits: creditsIn(action.dollars, this.currency) });
      case 'ticket': {
        const number = action.number ?? this.printer?.slips.findLast((slip) => slip.barcode)?.barcode;
        return number ? this.#feed({ kind: 'ticket', number }) : { ok: false, error: 'No ticket has been printed.' };
      }
      case 'press':
        await this.deck?.tap(action.button);
        return this.#worked('deck');
      case 'hold':
        this.deck?.press(action.button);
        return this.#worked('deck');
      case 'release':
        this.deck?.release(action.button);
        return this.#worked('deck');
      case 'door':
        this.deck?.setDoor(action.door, action.open);
        return this.#worked('deck');
      case 'key':
        this.deck?.setKey(action.key, action.turned);
        return this.#worked('deck');
      case 'restart':
        this[action.device]?.restart();
        return this.#worked(action.device);
      case 'fault':
      case 'clear': {
        if (!action.fault) {
          for (const [, device] of this.simulators) device.clear();
          return OK;
        }
        const [device, kind] = BENCH_FAULTS[action.fault];
        this.#simulator(device)?.[action.type](kind);
        return this.#worked(device);
      }
    }
  }

  /** Ends the simulators' unkindness, so that all can come to rest. */
  calm(): void {
    for (const [, device] of this.simulators) device.calm();
  }

  async close(): Promise<void> {
    this.#listeners.clear();
    await Promise.all(this.simulators.map(([, device]) => device.close()));
  }

  #simulator(name: BenchDevice): SimulatedDevice<string> | null {
    return this[name];
  }

  #worked(device: BenchDevice): BenchResult {
    return this[device] ? OK : absent(device);
  }

  async #feed(note: Note): Promise<BenchResult> {
    if (!this.validator) return absent('validator');
    const fate = await this.validator.insert(note);
    return fate === 'refused' ? { ok: false, error: 'The validator is not taking notes now.' } : { ok: true, fate };
  }
}
