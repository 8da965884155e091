import {
  type Button,
  BUTTONS,
  type Door,
  DOORS,
  type Lamp,
  LAMPS,
  STAFF_KEYS,
  type StaffKey,
} from '../../core/contract/deck.ts';

type Choices<Name extends string> = Readonly<Partial<Record<Name, number | null>>>;

/** Null is not wired. What is left out takes its pin on the default Arduino Mega map. */
export interface PinChoices {
  readonly buttons?: Choices<Button>;
  readonly doors?: Choices<Door>;
  readonly keys?: Choices<StaffKey>;
  readonly lamps?: Choices<Lamp>;
}

export interface PinMap {
  readonly buttons: ReadonlyMap<Button, number>;
  readonly doors: ReadonlyMap<Door, number>;
  readonly keys: ReadonlyMap<StaffKey, number>;
  readonly lamps: ReadonlyMap<Lamp, number>;
}

/** The start of the Mega's double row of pins. */
const FIRST_DEFAULT_PIN = 22;

export function resolvePins(choices: PinChoices = {}): PinMap {
  let nextDefault = FIRST_DEFAULT_PIN;
  function assign<Name extends string>(names: readonly Name[], chosen?: Choices<Name>): Map<Name, number> {
    const pins = new Map<Name, number>();
    for (const name of names) {
      const pin = chosen?.[name];
      if (pin !== null) pins.set(name, pin ?? nextDefault);
      nextDefault++;
    }
    return pins;
  }
  return {
    buttons: assign(BUTTONS, choices.buttons),
    doors: assign(DOORS, choices.doors),
    keys: assign(STAFF_KEYS, choices.keys),
    lamps: assign(LAMPS, choices.lamps),
  };
}
