import type { Button, DeckEvent, Door, StaffKey } from '../../contract/deck.ts';
import type { DeviceFault } from '../../contract/device.ts';
import type { LockCause } from '../../contract/phrases.ts';
import { DeviceWatch } from '../device-watch.ts';
import { type Part, when } from '../part.ts';
import type { Backlog } from '../store/backlog.ts';

export interface Inputs {
  readonly openDoors: ReadonlySet<Door>;
  readonly keys: ReadonlySet<StaffKey>;
  readonly buttonsDown: ReadonlySet<Button>;
  readonly stuckButtons: ReadonlySet<Button>;
}

/** Says whether that changed the set. */
function setMember<T>(set: Set<T>, item: T, isMember: boolean): boolean {
  const changes = set.has(item) !== isMember;
  if (isMember) set.add(item);
  else set.delete(item);
  return changes;
}

/** The doors, keys and buttons, as the deck's driver last gave them, and the service lamp. */
export class DeckLink implements Part {
  readonly #watch: DeviceWatch;
  readonly #inputs = {
    openDoors: new Set<Door>(),
    keys: new Set<StaffKey>(),
    buttonsDown: new Set<Button>(),
    stuckButtons: new Set<Button>(),
  };
  #isServiceLampOn = false;

  constructor(
    private readonly isFitted: boolean,
    private readonly backlog: Backlog,
    private readonly onKey: (turned: boolean) => void,
  ) {
    this.#watch = new DeviceWatch('deck', backlog);
  }

  get inputs(): Inputs {
    return this.#inputs;
  }

  get fault(): DeviceFault | null | undefined {
    return this.#watch.fault;
  }

  /** The highest key that is turned. */
  get key(): StaffKey | null {
    const { keys } = this.#inputs;
    return keys.has('operator') ? 'operator' : keys.has('attendant') ? 'attendant' : null;
  }

  get isServiceLampOn(): boolean {
    return this.#isServiceLampOn;
  }

  locks(): LockCause[] {
    return [
      ...[...this.#inputs.openDoors].map((door): LockCause => ({ code: 'door_open', door })),
      ...when<LockCause>(this.isFitted && this.fault === undefined, { code: 'deck_starting' }),
      ...this.#watch.locks(),
    ];
  }

  toggleServiceLamp(): void {
    this.#isServiceLampOn = !this.#isServiceLampOn;
    this.backlog.tellSlotHost({ kind: 'service_lamp', on: this.#isServiceLampOn });
  }

  take(event: DeckEvent): void {
    const { backlog } = this;
    const { openDoors, keys, buttonsDown, stuckButtons } = this.#inputs;
    switch (event.type) {
      case 'button':
        return void setMember(buttonsDown, event.button, event.down);
      case 'door':
        if (setMember(openDoors, event.door, event.open))
          backlog.add({ type: 'door', door: event.door, open: event.open });
        return;
      case 'key':
        if (!setMember(keys, event.key, event.turned)) return;
        backlog.event(event.turned ? 'key_turned' : 'key_released', { code: 'key', key: event.key });
        return this.onKey(event.turned);
      case 'stuck':
        if (!setMember(stuckButtons, event.button, event.stuck) || !event.stuck) return;
        return backlog.event('button_stuck', { code: 'button', button: event.button });
      case 'status':
        this.#watch.report(event.fault);
        if (event.fault) for (const key of [...keys]) this.take({ type: 'key', key, turned: false });
    }
  }
}
