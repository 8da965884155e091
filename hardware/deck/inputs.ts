import type { Clock } from '../../core/contract/clock.ts';
import { type Button, BUTTONS, type DeckEvent, type Door, type StaffKey } from '../../core/contract/deck.ts';
import { Timer } from '../link/timer.ts';

/** How long a contact must stay open before its button counts as released. A second Deal costs most, so waits most. */
const releaseMs = (button: Button): number => (button === 'deal_draw' ? 50 : 30);
const SWITCH_SETTLE_MS = 50;
const TIMER_LATE_MS = 10;
const STUCK_AFTER_MS = 10_000;

/** One debounced contact. It turns `eager` at the first edge, and turns back only after a quiet spell. */
class Contact {
  /** Null until the level is first known. */
  state: boolean | null = null;
  readonly #clock: Clock;
  readonly #timer: Timer;
  readonly #eager: boolean;
  readonly #settleMs: number;
  readonly #changed: (state: boolean, isFirst: boolean) => void;

  constructor(clock: Clock, eager: boolean, settleMs: number, changed: (state: boolean, isFirst: boolean) => void) {
    this.#clock = clock;
    this.#timer = new Timer(clock);
    this.#eager = eager;
    this.#settleMs = settleMs;
    this.#changed = changed;
  }

  set(level: boolean): void {
    if (level === this.state) this.#timer.clear();
    else if (this.state === null || level === this.#eager) this.#become(level);
    else if (!this.#timer.isSet) this.#settle(level, true);
  }

  forget(): void {
    this.#timer.clear();
    this.state = null;
  }

  #settle(level: boolean, mayExtend: boolean): void {
    const dueMs = this.#clock.steadyMs() + this.#settleMs;
    this.#timer.set(this.#settleMs, () => {
      // After a stall, timers run before the port is read, and the rest of a bounce may still be waiting there.
      if (mayExtend && this.#clock.steadyMs() - dueMs > TIMER_LATE_MS) this.#settle(level, false);
      else this.#become(level);
    });
  }

  #become(state: boolean): void {
    const isFirst = this.state === null;
    this.state = state;
    this.#changed(state, isFirst);
  }
}

class ButtonInput {
  readonly contact: Contact;
  readonly #button: Button;
  readonly #report: (event: DeckEvent) => void;
  readonly #stuckTimer: Timer;
  #isPressed = false;
  #isStuck = false;

  constructor(button: Button, clock: Clock, report: (event: DeckEvent) => void) {
    this.#button = button;
    this.#report = report;
    this.#stuckTimer = new Timer(clock);
    this.contact = new Contact(clock, true, releaseMs(button), (down, isFirst) => {
      if (!down) return this.release();
      this.#stuckTimer.set(STUCK_AFTER_MS, () => {
        this.#isStuck = true;
        report({ type: 'stuck', button, stuck: true });
      });
      this.#isPressed = !isFirst;
      if (this.#isPressed) report({ type: 'button', button, down });
    });
  }

  release(): void {
    this.#stuckTimer.clear();
    if (this.#isPressed) this.#report({ type: 'button', button: this.#button, down: false });
    if (this.#isStuck) this.#report({ type: 'stuck', button: this.#button, stuck: false });
    this.#isPressed = this.#isStuck = false;
  }
}

/** Turns raw levels into deck events. The first level of each input is its starting state, never a press. */
export class DeckInputs {
  readonly #clock: Clock;
  readonly #report: (event: DeckEvent) => void;
  readonly #buttons: Map<Button, ButtonInput>;
  readonly #doors = new Map<Door, Contact>();
  readonly #keys = new Map<StaffKey, Contact>();

  constructor(clock: Clock, report: (event: DeckEvent) => void) {
    this.#clock = clock;
    this.#report = report;
    this.#buttons = new Map(BUTTONS.map((button) => [button, new ButtonInput(button, clock, report)]));
  }

  button(button: Button, down: boolean): void {
    this.#buttons.get(button)!.contact.set(down);
  }

  /** A door opens at once, and is shut only when it has stayed so. */
  door(door: Door, isOpen: boolean): void {
    this.#switch(this.#doors, door, true, (open) => ({ type: 'door', door, open })).set(isOpen);
  }

  /** A key goes off at once, and is turned only when it has stayed so. */
  key(key: StaffKey, isTurned: boolean): void {
    this.#switch(this.#keys, key, false, (turned) => ({ type: 'key', key, turned })).set(isTurned);
  }

  /** The levels are no longer known: buttons come up, keys go off, and no timer is left. */
  forget(): void {
    for (const input of this.#buttons.values()) {
      input.contact.forget();
      input.release();
    }
    for (const contact of this.#keys.values()) if (contact.state) contact.set(false);
    for (const contact of [...this.#doors.values(), ...this.#keys.values()]) contact.forget();
  }

  #switch<Name>(all: Map<Name, Contact>, name: Name, eager: boolean, event: (state: boolean) => DeckEvent): Contact {
    if (!all.has(name)) {
      all.set(name, new Contact(this.#clock, eager, SWITCH_SETTLE_MS, (state) => this.#report(event(state))));
    }
    return all.get(name)!;
  }
}
