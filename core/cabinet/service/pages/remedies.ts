import type { StaffCommand } from '../../../contract/command.ts';
import type { LockCause } from '../../../contract/phrases.ts';
import type { StaffAction } from '../../../contract/staff.ts';
import { notesOf } from '../../../money/notes.ts';
import { NO_CREDITS } from '../../../money/units.ts';
import { when } from '../../part.ts';
import { amountsOf } from '../repair.ts';
import type { Pen } from './blocks.ts';
import type { StaffFacts } from './facts.ts';
import { moveActions, settleAction } from './progressives-page.ts';

const withAmounts = (pen: Pen, name: string, does: StaffCommand): StaffAction => ({
  ...pen.action(name, does),
  questions: [
    { field: 'credits', label: pen.say('ask_credits'), format: 'money' },
    { field: 'handpays', label: pen.say('ask_handpays'), format: 'money' },
  ],
});

function noteRemedies(pen: Pen, { note, credits }: LockCause & { code: 'note_uncertain' }): StaffAction[] {
  const isKnown = note !== 'unknown';
  return [
    {
      ...pen.asking(
        'in_box',
        { type: 'decide_note', credits: isKnown ? credits : notesOf(pen.words.locale.currency)[0]! },
        { isKnown, credits },
      ),
      questions: when(!isKnown, { field: 'credits', label: pen.say('ask_bill'), format: 'money' }),
    },
    pen.asking('not_in_box', { type: 'decide_note', credits: NO_CREDITS }),
  ];
}

function ledgerRemedies(pen: Pen, canRebuild: boolean, { salvage }: StaffFacts): StaffAction[] {
  const { credits = NO_CREDITS, handpays = NO_CREDITS } = salvage ?? {};
  return [
    canRebuild
      ? pen.asking('rebuild_wallet', { type: 'rebuild_wallet' })
      : withAmounts(pen, 'new_epoch', { type: 'new_epoch', credits, handpays, review: true }),
    pen.action('read_again', { type: 'retry_storage' }),
  ];
}

/** What staff can do about a lock. None of it needs the device that caused the lock. */
export function remediesFor(pen: Pen, cause: LockCause, facts: StaffFacts): StaffAction[] {
  switch (cause.code) {
    case 'handpay_due': {
      const toMeter = pen.asking('pay_to_meter', { type: 'handpay', to: 'meter' }, cause);
      return [
        pen.asking('pay_by_hand', { type: 'handpay', to: 'hand' }, cause),
        facts.handpayFitsMeter ? toMeter : { ...toMeter, unavailable: pen.say('passes_limit') },
      ];
    }
    case 'progressive_unanswered':
      return [settleAction(pen, cause.shown)];
    case 'progressive_stranded':
      return moveActions(pen, facts);
    case 'note_uncertain':
      return noteRemedies(pen, cause);
    case 'ticket_uncertain':
      return [
        pen.asking('it_printed', { type: 'ticket', action: 'confirm' }),
        pen.asking('reprint', { type: 'ticket', action: 'reprint' }),
        pen.asking('void', { type: 'ticket', action: 'void' }, cause),
      ];
    case 'ledger_damaged':
      return ledgerRemedies(pen, cause.remedy === 'rebuild', facts);
    case 'storage_failed':
      return [pen.action('retry_storage', { type: 'retry_storage' })];
    case 'program_changed':
      return [pen.action('check_program', { type: 'check_program' })];
    case 'bank_damaged':
      return [pen.asking('set_bank_aside', { type: 'set_bank_aside' })];
    case 'shelf_damaged':
      return [pen.asking('accept_shelf', { type: 'accept_shelf' })];
    case 'clock_wrong':
      return [pen.asking('confirm_clock', { type: 'confirm_clock' }, cause)];
    case 'unconfirmed':
      return [withAmounts(pen, 'confirm_books', { type: 'confirm_books', ...amountsOf(facts.books), review: true })];
    default:
      return [];
  }
}
