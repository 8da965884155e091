import { maskOf, Mode, portOf, portValue, setPin, setPinMode } from './codec.ts';

/** How a version of Firmata sets up an input and writes a pin. */
export interface Dialect {
  /** The mode that an input reads back with. */
  readonly inputMode: number;
  /** Whether it reports a port when asked. Otherwise it reports only a change, and starts from all zeros. */
  readonly reportsWhenAsked: boolean;
  pullUp(pin: number): number[];
  write(pin: number, isHigh: boolean): number[];
}

const PRESENT: Dialect = {
  inputMode: Mode.pullUp,
  reportsWhenAsked: true,
  pullUp: (pin) => setPinMode(pin, Mode.pullUp),
  write: setPin,
};

/** Before 2.5, only a whole port can be written, and writing an input high turns on its pull-up. */
class PortDialect implements Dialect {
  readonly inputMode = Mode.input;
  readonly reportsWhenAsked = false;
  readonly #written = new Map<number, number>();

  pullUp(pin: number): number[] {
    return [...setPinMode(pin, Mode.input), ...this.write(pin, true)];
  }

  write(pin: number, isHigh: boolean): number[] {
    const port = portOf(pin);
    const others = (this.#written.get(port) ?? 0) & ~maskOf(pin);
    const value = isHigh ? others | maskOf(pin) : others;
    this.#written.set(port, value);
    return portValue(port, value);
  }
}

/** Null for a version that is too old. */
export function dialectOf(major: number, minor: number): Dialect | null {
  const version = major * 100 + minor;
  if (version >= 205) return PRESENT;
  return version >= 203 ? new PortDialect() : null;
}
