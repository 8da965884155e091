import { owedOf } from '../ledger/books.ts';
import { inspectBank } from './banks.ts';
import { finishPrinting } from './cash-out.ts';
import type { Context } from './context.ts';
import { measureDisk, RESERVE_BYTES } from './locks.ts';
import { settleFrozen } from './play.ts';
import { powerUp } from './power.ts';
import { select } from './selection.ts';

const NOTE_TIMEOUT_MS = 60_000;

/** Why the tier or configuration cannot change now; null if it can. */
export function obstacleToSettings({ books, live, isFloor }: Context): string | null {
  if (books.stake) return 'A round is open.';
  const hasMoney = books.credits > 0 || owedOf(books) > 0 || books.note !== null || live.offer !== null;
  return isFloor && hasMoney ? 'There is money on the machine.' : null;
}

const settingsAreDue = (cx: Context): boolean => cx.live.restoreTier && obstacleToSettings(cx) === null;

/** A restart or a replaced configuration brings the authored tier back, as soon as that is allowed. */
async function applySettings(cx: Context): Promise<void> {
  const { live, tier } = cx;
  const { nextSettings } = live;
  const { authoredTier } = nextSettings ?? live.settings;
  const entries = [
    ...(nextSettings ? [{ type: 'event', what: 'configuration_loaded', detail: '' } as const] : []),
    ...(tier === authoredTier ? [] : [{ type: 'tier', from: tier, to: authoredTier, by: 'configuration' } as const]),
  ];
  if (entries.length > 0 && !(await cx.store.commit(entries))) return;
  if (nextSettings) cx.tellSlotHost({ kind: 'options_changed' });
  if (tier !== authoredTier) live.coins = 0;
  live.settings = nextSettings ?? live.settings;
  live.nextSettings = null;
  live.restoreTier = false;
  select(cx);
}

const noteIsOverdue = ({ books, live, setup }: Context): boolean =>
  books.note !== null && setup.clock.steadyMs() - live.lastValidatorMs >= NOTE_TIMEOUT_MS;

const diskIsLow = ({ live }: Context): boolean => live.freeBytes !== null && live.freeBytes < RESERVE_BYTES;

/** Work that must be finished before the next command. */
export function choresAreDue(cx: Context): boolean {
  const { live } = cx;
  if (!cx.store.isReady) return !live.salvage || cx.ledger.status.state === 'unused';
  const hasPrintResult = live.cashOut?.stage === 'printing' && live.cashOut.result !== null;
  return !live.poweredUp || hasPrintResult || live.unlogged.length > 0 || settingsAreDue(cx);
}

/** Work that is tried again once a second. */
export const retriesAreDue = (cx: Context): boolean =>
  choresAreDue(cx) || cx.live.frozen !== null || cx.live.bankDamage !== null || diskIsLow(cx) || noteIsOverdue(cx);

/** Does what is outstanding. Each step may fail and be tried again, so none is lost to a failing disk. */
export async function doChores(cx: Context): Promise<void> {
  const { live, store, ledger } = cx;
  // A floor ledger is made by `vpcab init` alone; its host refuses to start without one.
  if (ledger.status.state === 'unused' && !cx.isFloor) await store.settle(ledger.create());
  if (store.isReady && !live.poweredUp) await powerUp(cx);
  if (store.isReady && live.poweredUp) {
    await finishPrinting(cx);
    if (settingsAreDue(cx)) await applySettings(cx);
    const batch = [...live.unlogged];
    if (batch.length > 0 && (await store.commit(batch))) live.unlogged.splice(0, batch.length);
  }
  if (ledger.status.state === 'damaged') live.salvage ??= await ledger.salvage().catch(() => null);
}

export async function doRetries(cx: Context): Promise<void> {
  const { live, store } = cx;
  if (diskIsLow(cx)) await measureDisk(cx);
  if (store.isReady && live.frozen) await settleFrozen(cx);
  if (store.isReady && live.bankDamage) await inspectBank(cx);
  if (live.poweredUp && noteIsOverdue(cx)) {
    await store.commit([{ type: 'note_uncertain', reason: 'The validator said nothing of it for a minute.' }]);
  }
  await doChores(cx);
}
