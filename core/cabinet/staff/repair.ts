import type { Reply } from '../../contract/command.ts';
import type { Credits } from '../../game/money.ts';
import type { LedgerStatus } from '../../ledger/ledger.ts';
import { inspectBank } from '../banks.ts';
import { CLOSING, type Context, done, NOT_SAVED, refuse } from '../context.ts';
import { takeUpBooks } from '../power.ts';

const SOUND = refuse('The ledger is sound.');

async function mend(cx: Context, repair: Promise<LedgerStatus>, message: string): Promise<Reply> {
  await cx.store.settle(repair);
  if (!cx.store.isReady) {
    // The files may have changed since the last proposal for a new epoch was made.
    cx.live.salvage = await cx.ledger.salvage().catch(() => null);
    return NOT_SAVED;
  }
  await takeUpBooks(cx);
  await inspectBank(cx);
  return done(message);
}

export async function rebuildWallet(cx: Context): Promise<Reply> {
  const { status } = cx.ledger;
  if (status.state !== 'damaged') return SOUND;
  if (!status.canRebuild) return refuse(`The wallet cannot be rebuilt: ${status.damage.message}.`);
  return mend(cx, cx.ledger.rebuildWallet(), 'The wallet is rebuilt from the log. The damaged one is kept.');
}

export async function openEpoch(cx: Context, credits: Credits, handpays: Credits): Promise<Reply> {
  const { status } = cx.ledger;
  if (status.state !== 'damaged') return SOUND;
  if (status.canRebuild) return refuse('The log is whole. Rebuild the wallet from it instead.');
  const confirmed = { credits, handpays, reason: status.damage.message };
  return mend(cx, cx.ledger.openEpoch(confirmed), 'A new ledger epoch is open. The damaged files are kept.');
}

/** For when the right files have been put back. */
export async function rereadLedger(cx: Context): Promise<Reply> {
  if (cx.store.isReady) return SOUND;
  if (cx.live.closing) return CLOSING;
  const reply = await mend(cx, cx.ledger.recover(), 'The ledger is sound again.');
  if (!reply.ok) return refuse('The ledger still cannot be used.');
  cx.logEvent('ledger_reread');
  return reply;
}

export async function confirmBooks(cx: Context, credits: Credits, handpays: Credits): Promise<Reply> {
  if (!cx.books.unconfirmed) return refuse('There is nothing to confirm.');
  return cx.transact([{ type: 'confirmed', credits, handpays }], done('The books are confirmed.'));
}

export async function checkProgram(cx: Context): Promise<Reply> {
  const program = await cx.setup.services.checkProgram().catch((error: Error) => error);
  if (program instanceof Error) return refuse(`The program could not be checked: ${program.message}`);
  cx.live.program = program;
  cx.logEvent(
    program.problem ? 'program_check_failed' : 'program_check_passed',
    program.problem ?? program.digest ?? '',
  );
  return program.problem ? refuse(program.problem) : done('The program and its tables match their manifest.');
}
