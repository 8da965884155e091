import { Ledger, type LedgerStatus } from '../ledger/ledger.ts';
import type { Entry } from '../ledger/records.ts';
import { noticesOf } from './notices.ts';
import type { Setup } from './setup.ts';

const RETRY_PAUSE_MS = 1000;
const UNAIDED_TRIES = 30;

/** The ledger, with one promise added: no caller goes on until it is known whether its transaction stands. */
export class Store {
  readonly ledger: Ledger;
  /** Set while recovery keeps failing. */
  trouble: { readonly cause: string; readonly needsOperator: boolean } | null = null;
  private wake: (() => void) | null = null;
  private lastTry = false;

  constructor(
    private readonly setup: Setup,
    private readonly onTrouble: () => void,
  ) {
    const { disk, identity, clock, segmentBytes } = setup;
    this.ledger = new Ledger({ disk, identity, segmentBytes, now: () => new Date(clock.wallMs()).toISOString() });
  }

  get isReady(): boolean {
    return this.ledger.status.state === 'ready';
  }

  /** True if the entries are durable. False if they never will be, or if the cabinet is closing without knowing. */
  async commit(entries: readonly Entry[]): Promise<boolean> {
    const { ledger, setup } = this;
    if (!this.isReady) return false;
    const before = ledger.position!.transaction;
    const notices = setup.devices.slotHost ? noticesOf(ledger.books!, entries) : [];
    await this.settle(ledger.commit([...entries, ...notices]));
    return ledger.position!.transaction > before;
  }

  /** Waits for a step of the ledger, and then recovers for as long as its outcome is unknown. */
  async settle(step: Promise<LedgerStatus>): Promise<void> {
    let status = await step;
    for (let tries = 0; status.state === 'unsettled'; tries++) {
      this.setup.log.error({ cause: status.cause, tries }, 'storage failed');
      if (tries > 0) {
        if (this.lastTry) return;
        this.trouble = { cause: status.cause, needsOperator: tries >= UNAIDED_TRIES };
        const pause = this.pause(this.trouble.needsOperator);
        this.onTrouble();
        await pause;
      }
      status = await this.ledger.recover();
    }
    this.trouble = null;
  }

  retryNow(): void {
    this.wake?.();
  }

  /** For shutdown: from now on, recovery is tried once more and never waited for. */
  stopWaiting(): void {
    this.lastTry = true;
    this.retryNow();
  }

  private pause(untilWoken: boolean): Promise<void> {
    return new Promise((resolve) => {
      const cancel = untilWoken ? null : this.setup.clock.after(RETRY_PAUSE_MS, resolve);
      this.wake = () => {
        cancel?.();
        resolve();
      };
    });
  }
}
