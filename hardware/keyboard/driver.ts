import {
  type Button,
  BUTTONS,
  type Deck,
  type DeckOwner,
  DEFAULT_KEYS,
  type Door,
  DOORS,
  STAFF_KEYS,
  type StaffKey,
} from '../../core/contract/deck.ts';
import type { Surroundings } from '../../core/contract/device.ts';
import { DeckInputs } from '../deck/inputs.ts';

export interface KeyboardDeckOptions {
  /** `KeyboardEvent.code` values. Buttons that are left out keep their default; null is not wired. */
  readonly keys?: Readonly<Partial<Record<Button | `door_${Door}` | `key_${StaffKey}`, string | null>>>;
}

/**
 * A keyboard, or an encoder that looks like one. A key that is down is a pressed button, an open door or a turned
 * staff key: a keyboard cannot be asked what is held, so up has to be the state at rest. It has no lamps.
 */
export class KeyboardDeck implements Deck {
  readonly #inputs: DeckInputs;
  readonly #byCode = new Map<string, (down: boolean) => void>();
  readonly #doorCodes: readonly (string | null | undefined)[];
  #owner: DeckOwner | null = null;

  constructor({ keys = {} }: KeyboardDeckOptions, { clock }: Surroundings) {
    const inputs = (this.#inputs = new DeckInputs(clock, (event) => this.#owner?.report(event)));
    const wire = (code: string | null | undefined, set: (down: boolean) => void): void => {
      if (code) this.#byCode.set(code, set);
    };
    const wireButton = (code: string | null | undefined, button: Button): void =>
      wire(code, (down) => inputs.button(button, down));
    // Defaults go first, so that a key which the map gives another job loses its default one.
    for (const button of BUTTONS) if (keys[button] === undefined) wireButton(DEFAULT_KEYS[button], button);
    for (const button of BUTTONS) wireButton(keys[button], button);
    for (const door of DOORS) wire(keys[`door_${door}`], (down) => inputs.door(door, down));
    this.#doorCodes = DOORS.map((door) => keys[`door_${door}`]);
    for (const key of STAFF_KEYS) wire(keys[`key_${key}`], (down) => inputs.key(key, down));
  }

  start(owner: DeckOwner): void {
    this.#owner = owner;
    for (const code of this.#byCode.keys()) this.key(code, false);
    owner.report({ type: 'status', fault: null });
  }

  stop(): Promise<void> {
    this.#owner = null;
    this.#inputs.forget();
    return Promise.resolve();
  }

  describe(): string {
    return 'Keyboard';
  }

  setLamps(): void {}

  /** False if the key has no job. Auto-repeat is harmless: a key that is down cannot go down again. */
  key(code: string, down: boolean): boolean {
    const set = this.#byCode.get(code);
    if (this.#owner) set?.(down);
    return set !== undefined;
  }

  /** For a window that has lost the keyboard, and so will not hear keys come up. Only its own key shuts a door. */
  releaseAll(): void {
    for (const code of this.#byCode.keys()) if (!this.#doorCodes.includes(code)) this.key(code, false);
  }
}
