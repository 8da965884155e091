import type { LockCause } from '../../contract/phrases.ts';
import type { SlotControls } from '../../contract/slot-host.ts';
import { type Part, when } from '../part.ts';

/** What the other parts may know of the slot host's orders. */
export interface Orders {
  readonly current: SlotControls;
}

/** What the slot host has ordered. Its driver stores these, and sets them again at start. */
export class HostControls implements Part, Orders {
  #current: SlotControls = { lockedOut: false, sound: true, bills: true, linkUp: false, ticketText: {} };

  get current(): SlotControls {
    return this.#current;
  }

  set(controls: SlotControls): void {
    this.#current = controls;
  }

  locks(): LockCause[] {
    return when(this.#current.lockedOut, { code: 'locked_out' });
  }
}
