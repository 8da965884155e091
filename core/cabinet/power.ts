import { sleep } from '../contract/clock.ts';
import { inspectBank } from './banks.ts';
import { rejectOffer, validatorOwner } from './cash-in.ts';
import { finishPrinting } from './cash-out.ts';
import type { Context } from './context.ts';
import { measureDisk } from './locks.ts';
import { refundRound, settleFrozen } from './play.ts';
import { recallRound } from './round-view.ts';
import { selectLastDealt } from './selection.ts';
import { slotHostOwner } from './slot-link.ts';

const SHUTDOWN_GRACE_MS = 5000;
const GRACE_STEP_MS = 20;

/** Takes the selection, the holds and the last round from the books, as they were just read or mended. */
export async function takeUpBooks(cx: Context): Promise<void> {
  const { books, live, ledger, setup } = cx;
  if (live.frozen?.round !== books.stake?.round) live.frozen = null;
  if (!books.stake) live.actions = [];
  else if (!live.poweredUp) live.actions = await cx.holds.read(books.stake);
  if (live.cashOut?.stage === 'printing' && !books.ticket) live.cashOut = null;

  selectLastDealt(cx);
  const source = { disk: setup.disk, files: ledger.files, books, position: ledger.position! };
  // Only for show, so a log that cannot be read just now stops nothing.
  live.lastRound = books.round > 0 ? await recallRound(source, {}).catch(() => null) : null;
  live.salvage = null;
}

/** Logs the start, and ends or resumes an interrupted round. Money devices start only after that. */
export async function powerUp(cx: Context): Promise<void> {
  const { live, setup } = cx;
  await takeUpBooks(cx);
  await measureDisk(cx);
  if (!(await inspectBank(cx))) return;

  const { stake, tier } = cx.books;
  const entries = [
    { type: 'power_up', kind: setup.identity.kind } as const,
    ...(tier ? [] : [{ type: 'tier', from: null, to: live.settings.authoredTier, by: 'configuration' } as const]),
  ];
  const isRefund = stake?.onInterruption === 'refund';
  if (!(await (isRefund ? refundRound(cx, 'restart', entries) : cx.store.commit(entries)))) return;

  if (stake && !isRefund) {
    live.feature = stake.fee > 0;
    live.rebet = stake.coins;
    cx.say('recovery', 'Your hand is back. Check your holds.');
  }
  if (live.program.problem) cx.logEvent('program_check_failed', live.program.problem);
  live.occupied = cx.books.credits > 0 || cx.books.stake !== null;
  live.lastValidatorMs = setup.clock.steadyMs();
  live.poweredUp = true;
  if (live.closing) return;
  setup.devices.validator?.start(validatorOwner(cx));
  setup.devices.slotHost?.start(slotHostOwner(cx));
}

/** Lets money in flight land, then ends the open round as its stake says. Whatever is left is mended at boot. */
export async function powerDown(cx: Context): Promise<void> {
  const { live, setup, store } = cx;
  live.closing = true;
  store.stopWaiting();
  // In its turn, since the slot host's word on it may be on its way to the disk.
  if (live.offer) rejectOffer(cx, live.offer.id);
  cx.hooks.publish();
  const isMoving = (): boolean => store.isReady && (cx.books.note ?? live.offer ?? live.cashOut) !== null;
  for (let waited = 0; waited < SHUTDOWN_GRACE_MS && isMoving(); waited += GRACE_STEP_MS) {
    await sleep(setup.clock, GRACE_STEP_MS);
  }
  const { validator, deck, printer, slotHost } = setup.devices;
  await Promise.all([validator?.stop(), slotHost?.stop(), printer?.stop()]);

  await cx.inTurn(async () => {
    live.closed = true;
    if (cx.ledger.status.state === 'unsettled') await store.settle(cx.ledger.recover());
    if (live.cashOut?.stage === 'waiting_for_number') live.cashOut.cancel();
    if (!store.isReady || !live.poweredUp) return;
    const { stake } = cx.books;
    if (stake && live.frozen) await settleFrozen(cx);
    else if (stake?.onInterruption === 'refund') await refundRound(cx, 'shutdown');
    await finishPrinting(cx);
    if (live.unlogged.length > 0) await store.commit(live.unlogged.splice(0));
  });
  await Promise.all([cx.holds.flush(), deck?.stop()]);
}
