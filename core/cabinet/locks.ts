import { coded, type LockCause, lockedBy, type Refusal, remedyOf, type Words } from '../contract/phrases.ts';
import type { Activity, Lock, LockKind } from '../contract/view.ts';
import type { Part } from './part.ts';

const ALL: Activity[] = ['play', 'deals', 'bills', 'cash_out'];
const NEW_MONEY: Activity[] = ['deals', 'bills'];

/** Each cause's kind, and what it blocks. The most serious comes first. */
const CAUSES: Record<LockCause['code'], [kind: LockKind, blocks: Activity[]]> = {
  starting: ['starting', ALL],
  system_on_trial: ['starting', ALL],
  system_busy: ['starting', ALL],
  storage_failed: ['storage', ALL],
  ticket_unsaved: ['storage', ALL],
  ledger_damaged: ['ledger', ALL],
  round_unsaved: ['saving_round', ALL],
  unconfirmed: ['unconfirmed', ALL],
  progressive_unanswered: ['claim_unanswered', ALL],
  progressive_claimed: ['claim', ALL],
  handpay_due: ['handpay', ALL],
  note_uncertain: ['note_uncertain', ALL],
  ticket_uncertain: ['ticket_uncertain', ALL],
  door_open: ['door', ALL],
  screen_down: ['screen', ALL],
  deck_starting: ['deck', ['play', ...NEW_MONEY]],
  deck_fault: ['deck', ['play', ...NEW_MONEY]],
  program_changed: ['program', NEW_MONEY],
  bank_damaged: ['bank', NEW_MONEY],
  disk_full: ['disk_full', NEW_MONEY],
  progressive_stranded: ['progressive', NEW_MONEY],
  no_games: ['no_games', NEW_MONEY],
  out_of_service: ['out_of_service', NEW_MONEY],
  locked_out: ['slot_host', NEW_MONEY],
  no_validation_id: ['validation', NEW_MONEY],
  records_unread: ['validation', NEW_MONEY],
  transfer_lock: ['transfer', ['cash_out', ...NEW_MONEY]],
  validator_fault: ['validator', ['bills']],
  progressive_paused: ['progressive_link', []],
  clock_wrong: ['clock', []],
  printer_fault: ['printer', []],
  shelf_damaged: ['shelf', []],
};
const ORDER = Object.keys(CAUSES);

export const kindOf = ({ code }: LockCause): LockKind => CAUSES[code][0];
export const blocks = ({ code }: LockCause, activity: Activity): boolean => CAUSES[code][1].includes(activity);

export const mostSeriousFirst = (causes: readonly LockCause[]): LockCause[] =>
  causes.toSorted((a, b) => ORDER.indexOf(a.code) - ORDER.indexOf(b.code));

export const causesOf = (parts: readonly Part[]): LockCause[] =>
  mostSeriousFirst(parts.flatMap((part) => part.locks?.() ?? []));

/** A lock that blocks the activity, or else the first thing that a part is in the middle of. */
export function obstacleTo(activity: Activity, parts: readonly Part[], causes: readonly LockCause[]): Refusal | null {
  const cause = causes.find((one) => blocks(one, activity));
  if (cause) return lockedBy(cause);
  for (const part of parts) {
    const obstacle = part.obstacleTo?.(activity);
    if (obstacle) return obstacle;
  }
  return null;
}

export const lockOf = (cause: LockCause, words: Words): Lock => ({
  kind: kindOf(cause),
  title: words({ code: `title.${kindOf(cause)}` }),
  cause: words(cause),
  remedy: words(remedyOf(cause)),
  blocks: CAUSES[cause.code][1],
  ...coded(cause),
});
