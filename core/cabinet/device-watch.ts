import type { DeviceFault } from '../contract/device.ts';
import { type LockCause, remedyOf } from '../contract/phrases.ts';
import type { Backlog } from './store/backlog.ts';

/** How one device is, as its driver last said. */
export class DeviceWatch {
  /** Undefined until the device has first reported. */
  #fault: DeviceFault | null | undefined;

  constructor(
    private readonly device: 'deck' | 'validator' | 'printer',
    private readonly backlog: Backlog,
  ) {}

  get fault(): DeviceFault | null | undefined {
    return this.#fault;
  }

  /** Logs the state if it is news, and says so. A device that is well from the start is none. */
  report(fault: DeviceFault | null): boolean {
    const isNews = this.#fault?.kind !== fault?.kind;
    this.#fault = fault;
    if (isNews && fault) this.backlog.event(`${this.device}_fault`, fault.why);
    else if (isNews) this.backlog.event(`${this.device}_ready`);
    return isNews;
  }

  locks(): LockCause[] {
    if (!this.#fault) return [];
    const { kind, cause, remedy, why } = this.#fault;
    return [{ code: `${this.device}_fault`, fault: kind, cause, remedy, why, advice: remedyOf(why) }];
  }
}
