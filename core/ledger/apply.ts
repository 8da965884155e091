import { applyCash } from './apply-cash.ts';
import { applyPlay } from './apply-play.ts';
import { applyService } from './apply-service.ts';
import { type Books, EMPTY_SUMMARY, netOf, newBooks, owedOf } from './books.ts';
import { BooksError, expect } from './changes.ts';
import type { LogRecord } from './records.ts';

function change(books: Books | null, record: LogRecord): Books | null {
  if (record.type === 'segment') return books && { ...books, summary: EMPTY_SUMMARY };
  if (record.type === 'created') return newBooks(record.identity, record.time);
  if (record.type === 'checkpoint' || record.type === 'epoch') return record.books;
  expect(books, 'the segment does not open with the books');

  switch (record.type) {
    case 'rules':
    case 'stake':
    case 'round':
    case 'refund':
    case 'banks_reset':
      return applyPlay(books, record);
    case 'note_pending':
    case 'note_credited':
    case 'note_returned':
    case 'note_uncertain':
    case 'doubt_decided':
    case 'bonus':
    case 'handpay_due':
    case 'handpay_paid':
    case 'ticket_issued':
    case 'ticket_printed':
    case 'ticket_reprinting':
    case 'ticket_voided':
    case 'ticket_closed':
      return applyCash(books, record);
    default: {
      const next = applyService(books, record) as Books | undefined;
      if (!next) throw new BooksError('its type is unknown');
      return next;
    }
  }
}

/**
 * The books after one more record. Play, boot and audit all use this one function, and it checks each time that the
 * money balances. The books are null only before a segment's second record.
 */
export function apply(books: Books | null, record: LogRecord): Books | null {
  const next = change(books, record);
  if (next) {
    expect(Number.isSafeInteger(next.credits) && next.credits >= 0, 'the credits are negative or not whole');
    expect(netOf(next.meters.totals) === next.credits + owedOf(next), 'the money does not balance');
  }
  return next;
}
