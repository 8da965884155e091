import type { Reply } from '../contract/command.ts';
import type { Entry } from '../ledger/records.ts';
import { type Context, done, NOT_SAVED, refuse } from './context.ts';

const MISSING: Entry = { type: 'banks_reset', reason: 'the bank file was missing' };

/** Judges the bank file between rounds. False if a reset that is due could not be logged. */
export async function inspectBank(cx: Context): Promise<boolean> {
  const verdict = await cx.ledger.judgeBank();
  const damage = verdict.state === 'damaged' ? verdict.cause : null;
  if (damage && damage !== cx.live.bankDamage) cx.logEvent('bank_damaged', damage);
  cx.live.bankDamage = damage;
  return verdict.state !== 'missing' || cx.store.commit([MISSING]);
}

/**
 * Renames a damaged bank file aside, and gives the entries that must then lead the next commit. Null if the rename
 * failed.
 */
export async function clearDamagedBank({ ledger, live, setup }: Context): Promise<Entry[] | null> {
  const verdict = await ledger.judgeBank();
  try {
    const kept = verdict.state === 'damaged' && (await ledger.setAside(ledger.files.bank));
    live.bankDamage = null;
    if (verdict.state === 'damaged') return [{ type: 'banks_reset', reason: `${verdict.cause}; kept as ${kept}` }];
    return verdict.state === 'missing' ? [MISSING] : [];
  } catch (error) {
    setup.log.error({ cause: (error as Error).message }, 'the bank file could not be set aside');
    return null;
  }
}

export async function setBankAside(cx: Context): Promise<Reply> {
  const entries = await clearDamagedBank(cx);
  if (!entries) return NOT_SAVED;
  if (entries.length === 0) return refuse('The bank file is sound.');
  return cx.transact(entries, done('The damaged bank file is set aside, and the banks are empty.'));
}
