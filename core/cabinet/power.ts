import { type Clock, sleep } from '../contract/clock.ts';
import type { LockCause, Refusal } from '../contract/phrases.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { type Identity, refundableOf } from '../ledger/model/books.ts';
import type { CashIn } from './cash-in/cash-in.ts';
import type { CashOut } from './cash-out/cash-out.ts';
import { type Part, type Task, type Turns, when } from './part.ts';
import type { Banks } from './play/banks.ts';
import type { Play } from './play/play.ts';
import type { Recalled } from './play/round-view.ts';
import type { Round } from './play/round.ts';
import type { SettingsKeeper } from './service/settings.ts';
import type { Devices } from './setup.ts';
import type { DiskRoom } from './store/disk-room.ts';
import type { Store } from './store/store.ts';

const SHUTDOWN_GRACE_MS = 5000;
const GRACE_STEP_MS = 20;

interface Needs {
  readonly identity: Identity;
  readonly clock: Clock;
  readonly devices: Devices;
  readonly turns: Turns;
  readonly store: Store;
  readonly ledger: Pick<Ledger, 'status' | 'recover' | 'create'>;
  readonly room: Pick<DiskRoom, 'replenish'>;
  readonly settings: Pick<SettingsKeeper, 'entriesAtStart'>;
  readonly play: Pick<Play, 'takeUpBooks' | 'restart'>;
  readonly round: Pick<Round, 'isFrozen' | 'refund'>;
  readonly banks: Pick<Banks, 'inspect'>;
  readonly cashIn: Pick<CashIn, 'isBusy' | 'offer' | 'decline'>;
  readonly cashOut: Pick<CashOut, 'underWay' | 'takeUpBooks' | 'abandon'>;
  readonly recallLast: () => Promise<Recalled>;
  /** The start is logged, and the devices that move money may begin. */
  readonly onUp: () => void;
}

/** How a run begins and ends. */
export class Power implements Part {
  #isUp = false;
  #stage: 'running' | 'closing' | 'closed' = 'running';

  /** These run before the cabinet is up, unlike the tasks of other parts. */
  readonly starting: Task[] = [
    {
      isUrgent: true,
      // A floor ledger is made by `vpcab init` alone; its host refuses to start without one.
      isDue: () => this.needs.ledger.status.state === 'unused' && this.needs.identity.mode === 'demo',
      run: async () => this.needs.store.settle(await this.needs.ledger.create()),
    },
    { isUrgent: true, isDue: () => this.needs.store.isReady && !this.#isUp, run: () => this.#powerUp() },
  ];

  constructor(private readonly needs: Needs) {}

  get isUp(): boolean {
    return this.#isUp;
  }

  get isClosing(): boolean {
    return this.#stage !== 'running';
  }

  /** Nothing may be written any more: the writer's lock is about to go. */
  get isClosed(): boolean {
    return this.#stage === 'closed';
  }

  locks(): LockCause[] {
    return when(!this.#isUp && !this.needs.store.locks()[0], { code: 'starting' });
  }

  obstacleTo(): Refusal | null {
    return this.isClosing ? { code: 'closing' } : null;
  }

  /** Fits the parts to books that were just read or mended. Says whether the bank file could be judged. */
  async takeUpBooks(): Promise<boolean> {
    const { store, play, cashOut, banks, recallLast } = this.needs;
    // Only for show, so a log that cannot be read just now stops nothing.
    const last = store.books.round > 0 ? await recallLast() : null;
    await play.takeUpBooks(last?.round ?? null, !this.#isUp);
    cashOut.takeUpBooks();
    return (await banks.inspect()).is === 'done';
  }

  /** Lets money in flight land, then ends the open round as its stake says. Whatever is left is mended at boot. */
  async shutDown(lastUpkeep: () => Promise<void>): Promise<void> {
    const { clock, devices, turns, store, ledger, round, cashIn, cashOut } = this.needs;
    this.#stage = 'closing';
    store.stopWaiting();
    if (cashIn.offer) cashIn.decline(cashIn.offer.id);
    turns.publish();
    const isMoving = (): boolean => store.isReady && (cashIn.isBusy || cashOut.underWay !== null);
    for (let waited = 0; waited < SHUTDOWN_GRACE_MS && isMoving(); waited += GRACE_STEP_MS) {
      await sleep(clock, GRACE_STEP_MS);
    }
    await Promise.all([devices.validator?.stop(), devices.slotHost?.stop(), devices.printer?.stop()]);

    await turns.run(async () => {
      this.#stage = 'closed';
      if (ledger.status.state === 'unsettled') await store.settle(await ledger.recover());
      cashOut.abandon();
      if (!store.isReady || !this.#isUp) return;
      if (!round.isFrozen && refundableOf(store.books)?.onInterruption === 'refund') await round.refund('shutdown');
      await lastUpkeep();
    });
  }

  async #powerUp(): Promise<void> {
    const { identity, room, settings, play, onUp } = this.needs;
    await room.replenish();
    if (!(await this.takeUpBooks())) return;
    const { kind, currency } = identity;
    const outcome = await play.restart([{ type: 'power_up', kind, currency }, ...settings.entriesAtStart()]);
    this.#isUp = outcome.is === 'done';
    if (this.#isUp && !this.isClosing) onUp();
  }
}
