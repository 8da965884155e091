import type { LockCause } from '../../contract/phrases.ts';
import { type Part, when } from '../part.ts';
import type { Backlog } from '../store/backlog.ts';

/** A cabinet with a screen takes no money and plays no round while the screen is down. */
export class Screen implements Part {
  #isUp = false;

  constructor(
    private readonly isFitted: boolean,
    private readonly backlog: Backlog,
  ) {}

  get isUp(): boolean {
    return this.#isUp;
  }

  set(isUp: boolean): void {
    if (this.#isUp && !isUp) this.backlog.event('screen_down');
    this.#isUp = isUp;
  }

  locks(): LockCause[] {
    return when(this.isFitted && !this.#isUp, { code: 'screen_down' });
  }
}
