import { isBalanced } from '../../game/jackpot.ts';
import { applyCashIn } from './apply-cash-in.ts';
import { applyCashOut } from './apply-cash-out.ts';
import { applyJackpot } from './apply-jackpot.ts';
import { applyPlay } from './apply-play.ts';
import { applyService } from './apply-service.ts';
import { type Books, creditsOf, EMPTY_SUMMARY, netOf, newBooks, owedOf } from './books.ts';
import { expect } from './changes.ts';
import { FREE_PLAY, netOfKind } from './kinds.ts';
import type { Entry, LogRecord, RecordStamp } from './records.ts';
import { tallySession } from './session.ts';
import { followsOn } from './time.ts';

function applyEntry(books: Books, record: Entry & RecordStamp): Books {
  switch (record.type) {
    case 'rules':
    case 'stake':
    case 'round':
    case 'refund':
    case 'bet_chosen':
    case 'session':
    case 'banks_reset':
      return applyPlay(books, record);
    case 'progressive':
    case 'progressive_hit':
    case 'progressive_moved':
    case 'progressive_set':
      return applyJackpot(books, record);
    case 'note_pending':
    case 'note_credited':
    case 'note_returned':
    case 'note_uncertain':
    case 'note_decided':
    case 'bonus_held':
    case 'bonus':
    case 'transfer':
      return applyCashIn(books, record);
    case 'handpay_due':
    case 'handpay_paid':
    case 'numbering':
    case 'free_play_cancelled':
    case 'ticket_issued':
    case 'ticket_printed':
    case 'ticket_reprinting':
    case 'ticket_voided':
    case 'ticket_closed':
    case 'tickets_shelved':
    case 'ticket_unshelved':
    case 'shelf_accepted':
      return applyCashOut(books, record);
    default:
      return applyService(books, record);
  }
}

/** `apply` without its last checks. Only salvage uses this, since a lost record leaves the money out of balance. */
export function applyUnchecked(books: Books | null, record: LogRecord): Books | null {
  if (record.type === 'segment') return books && { ...books, summary: EMPTY_SUMMARY };
  if (record.type === 'created') return newBooks(record.identity, record.time);
  if (record.type === 'checkpoint' || record.type === 'epoch') return record.books;
  expect(books, 'the segment does not open with the books');
  const next = tallySession(books, applyEntry(books, record));
  const { time, notBefore } = record;
  return time > next.trustedTime && !notBefore && followsOn(time, next.trustedTime)
    ? { ...next, trustedTime: time }
    : next;
}

/**
 * The books after one more record. Play, boot and audit all use this one function, and it checks each time that the
 * money balances. The books are null only before a segment's second record.
 */
export function apply(books: Books | null, record: LogRecord): Books | null {
  const next = applyUnchecked(books, record);
  if (!next) return null;
  const isSound = (credits: number): boolean => Number.isSafeInteger(credits) && credits >= 0;
  expect(Object.values(next.balance).every(isSound), 'the credits are negative or not whole');
  expect(netOf(next.meters.totals) === creditsOf(next) + owedOf(next), 'the money does not balance');
  for (const kind of FREE_PLAY) {
    expect(netOfKind(next.meters, kind) === next.balance[kind], `the ${kind} credits do not balance`);
  }
  expect(next.jackpots === books?.jackpots || next.jackpots.every(isBalanced), 'a jackpot does not balance');
  expect(!next.stake || next.stake.rulesHash === next.rules?.rulesHash, 'its rules were not logged');
  return next;
}
