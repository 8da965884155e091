import { type Command, type Moment, parseCommand, type Reply, type Source } from '../contract/command.ts';
import type { View } from '../contract/view.ts';
import type { Rules } from '../game/rules.ts';
import { obstacleToNotes } from './cash-in.ts';
import { printerOwner } from './cash-out.ts';
import { choresAreDue, doChores, doRetries, retriesAreDue } from './chores.ts';
import { CLOSING, Context, DONE, refuse } from './context.ts';
import { deckOwner } from './deck-link.ts';
import { isAbandoned } from './lamps.ts';
import { locksOf } from './locks.ts';
import { drawRound } from './play.ts';
import { obeyPlayer, toggleServiceLamp } from './player.ts';
import { powerDown } from './power.ts';
import { endOccupancy, select, selectedEdition } from './selection.ts';
import type { Setup } from './setup.ts';
import { browse, isBrowsing, isStaffCommand, missingKey, obeyStaff } from './staff/commands.ts';
import { closeMenu } from './staff/menu.ts';
import { reloadSettings } from './staff/settings.ts';
import { viewOf } from './view.ts';

const TICK_MS = 1000;
const OCCUPANCY_IDLE_MS = 60_000;
const MENU_IDLE_MS = 120_000;

const STALLED = refuse('The cabinet is busy with its storage. Anything that was saved will show once it is back.');
const STALE = refuse('That came too late: the round has moved on.');

/** The one state machine: commands and device events go in, and views and device orders come out. */
export class Cabinet {
  /** Always shows the last committed state. */
  view: View;

  private readonly cx: Context;
  private readonly listeners = new Set<(view: View) => void>();
  private choresQueued = false;
  private accepting = false;
  private cancelTick = (): void => {};
  private closed: Promise<void> | null = null;

  /** `onBug` hears of a broken invariant. Nothing is committed after one: the host must stop the program. */
  constructor(setup: Setup, onBug: (error: unknown) => void) {
    const hooks = { publish: () => this.publish(), wantChores: () => this.queueChores(doChores), onBug };
    this.cx = new Context(setup, hooks);
    select(this.cx);
    this.view = viewOf(this.cx, locksOf(this.cx));
  }

  /** Recovers the books and starts the devices. If the books cannot be used, the cabinet starts locked. */
  async start(): Promise<void> {
    const { cx } = this;
    const opening = cx.queue.ask(async () => {
      await cx.store.settle(cx.ledger.recover());
      await doChores(cx);
      this.publish();
    }, undefined);
    const { deck, printer } = cx.setup.devices;
    deck?.start(deckOwner(cx, (button) => void this.obey({ type: 'press', button }, 'deck', this.view)));
    printer?.start(printerOwner(cx));
    this.cancelTick = cx.setup.clock.after(TICK_MS, () => this.tick());
    await opening;
  }

  /** Calls the listener with each new view. The function returned ends that. */
  watch(listener: (view: View) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Answers once the command's effect is durable and in `view`. A refused command changes nothing. */
  send(input: unknown, source: Source, madeAt?: Moment): Promise<Reply> {
    const parsed = parseCommand(input);
    return 'error' in parsed ? Promise.resolve(refuse(parsed.error)) : this.obey(parsed.command, source, madeAt);
  }

  /** The rules of the running round, or else of the next. */
  get rules(): Rules {
    const { books } = this.cx;
    return books.stake ? books.rules!.rules : selectedEdition(this.cx).rules;
  }

  /** True once every device has said how it is. */
  get hasHeardDevices(): boolean {
    const { live, setup } = this.cx;
    const expected = ['deck', 'printer', ...(live.poweredUp ? ['validator' as const] : [])] as const;
    return expected.every((device) => !setup.devices[device] || live.faults[device] !== undefined);
  }

  /** Why the validator is inhibited; null if it is not. */
  get obstacleToNotes(): string | null {
    return this.cx.live.menu?.test === 'bill' ? null : obstacleToNotes(this.cx);
  }

  get openDoors(): ReadonlySet<string> {
    return this.cx.live.openDoors;
  }

  /** The staff keys that are turned. */
  get keys(): ReadonlySet<string> {
    return this.cx.live.keys;
  }

  setScreenUp(up: boolean): void {
    const { live } = this.cx;
    if (live.screenUp && !up) this.cx.logEvent('screen_down');
    live.screenUp = up;
    live.shownRound = 0;
    this.publish();
  }

  /** The screen has all five cards of this round up. Until then, Deal/Draw only hurries it. */
  cardsShown(round: number): void {
    if (round === this.cx.books.round) this.cx.live.shownRound = round;
  }

  /** Loads a replaced configuration, for whoever may signal the process. */
  reload(): Promise<Reply> {
    return this.inTurn(() => reloadSettings(this.cx));
  }

  /** The console's player has moved to another cabinet, between rounds. Any credits stay on the meter. */
  vacate(): void {
    endOccupancy(this.cx);
    this.publish();
  }

  /** The console is gone: an open hand is drawn with its present holds. */
  disconnect(): Promise<Reply> {
    const { cx } = this;
    return this.inTurn(async () => (cx.store.isReady && this.view.roundOpen ? drawRound(cx, 'disconnect') : DONE));
  }

  close(): Promise<void> {
    this.closed ??= powerDown(this.cx).finally(() => this.cancelTick());
    return this.closed;
  }

  private async obey(command: Command, source: Source, madeAt?: Moment): Promise<Reply> {
    const { cx } = this;
    const { live, setup } = cx;
    if (isStaffCommand(command)) {
      live.lastStaffMs = setup.clock.steadyMs();
      if (!isBrowsing(command)) return this.inTurn(() => obeyStaff(cx, command));
      return this.published(missingKey(cx, command) ?? (await browse(cx, command)));
    }

    live.lastPlayerMs = setup.clock.steadyMs();
    if (command.type === 'press' && command.button === 'service') return this.published(toggleServiceLamp(cx));
    if (command.type === 'sit') {
      live.occupied = true;
      return this.published(DONE);
    }
    return this.inTurn(async () => {
      const { round, roundOpen } = this.view;
      if (madeAt && (madeAt.round !== round || madeAt.roundOpen !== roundOpen)) return STALE;
      live.occupied = true;
      const reply = await obeyPlayer(cx, command, source);
      // A Hold with no cards out is a dark button, and deserves no complaint.
      const isIdleHold = command.type === 'press' && command.button.startsWith('hold');
      if (!reply.ok && source !== 'console' && !isIdleHold) cx.say('refusal', reply.error);
      return reply;
    });
  }

  private inTurn(work: () => Promise<Reply>): Promise<Reply> {
    const { cx } = this;
    const lock = cx.store.trouble && this.view.locks[0];
    if (lock) return Promise.resolve(refuse(`${lock.cause} ${lock.remedy}`));
    if (cx.live.closing) return Promise.resolve(CLOSING);
    return cx.queue.ask(async () => {
      const reply = this.published(await work());
      if (!choresAreDue(cx)) return reply;
      await doChores(cx);
      return this.published(reply);
    }, STALLED);
  }

  private published(reply: Reply): Reply {
    this.publish();
    return reply;
  }

  private publish(): void {
    const { cx } = this;
    const { deck, validator, slotHost } = cx.setup.devices;
    const locks = locksOf(cx);
    this.view = viewOf(cx, locks);
    for (const listener of this.listeners) listener(this.view);

    deck?.setLamps(this.view.lamps);
    if (!cx.live.poweredUp) return;
    const accepting = obstacleToNotes(cx, locks) === null || cx.live.menu?.test === 'bill';
    if (accepting !== this.accepting) validator?.setAccepting((this.accepting = accepting));
    slotHost?.changed();
  }

  private queueChores(chores: (cx: Context) => Promise<void>): void {
    if (this.choresQueued) return;
    this.choresQueued = true;
    // Not at once: whoever asks may be in the middle of a change, or of a publication.
    queueMicrotask(() => {
      void this.cx.inTurn(async () => {
        this.choresQueued = false;
        if (!this.cx.live.closed) await chores(this.cx);
      });
    });
  }

  private tick(): void {
    const { cx } = this;
    const { live, books, setup } = cx;
    const nowMs = setup.clock.steadyMs();
    this.cancelTick = setup.clock.after(TICK_MS, () => this.tick());
    if (retriesAreDue(cx)) this.queueChores(doRetries);

    const hasLeft = setup.hasScreen && live.occupied && books.credits === 0 && !books.stake && !books.handpays[0];
    const endsOccupancy = hasLeft && nowMs - live.lastPlayerMs >= OCCUPANCY_IDLE_MS;
    const endsMenu = live.menu !== null && nowMs - live.lastStaffMs >= MENU_IDLE_MS;
    if (endsOccupancy) endOccupancy(cx);
    if (endsMenu) closeMenu(cx);
    if (endsOccupancy || endsMenu || (isAbandoned(cx) && this.view.lamps.tower_service !== 'blink')) this.publish();
  }
}
