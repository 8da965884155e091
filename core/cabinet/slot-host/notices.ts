import type { Door } from '../../contract/deck.ts';
import type { NoticeBody } from '../../contract/slot-host.ts';
import { type Books, isHostsTicket, type PendingNote } from '../../ledger/model/books.ts';
import { winsJackpot } from '../../ledger/model/jackpots.ts';
import type { Entry, RoundEntry } from '../../ledger/model/records.ts';
import { totalOf } from '../../money/balance.ts';
import { type Credits, NO_CREDITS, plus } from '../../money/units.ts';

const VITAL: readonly NoticeBody['kind'][] = [
  ...(['handpay', 'handpay_reset', 'handpay_validated'] as const),
  ...(['bonus_paid', 'progressive_paid', 'ticket_out', 'ticket_in'] as const),
];

export const noticeEntry = (body: NoticeBody): Entry => ({ type: 'notice', body, vital: VITAL.includes(body.kind) });

function ofNote(books: Books, note: PendingNote | null, credited: Credits): NoticeBody[] {
  if (!note?.ticket) return credited > 0 ? [{ kind: 'bill', credits: credited }] : [];
  if (!isHostsTicket(books, note)) return [];
  return [{ kind: 'ticket_in', number: note.ticket, credits: note.credits, redeemed: credited > 0 }];
}

function ofWin(round: RoundEntry): NoticeBody[] {
  const isProgressive = winsJackpot(round);
  if (round.handpay)
    return [{ kind: 'handpay', credits: round.win, reason: 'win', ...(isProgressive && { isProgressive }) }];
  return isProgressive ? [{ kind: 'progressive_paid' }] : [];
}

function ofEntry(books: Books, entry: Entry): NoticeBody[] {
  switch (entry.type) {
    case 'power_up':
      return [{ kind: 'power_up' }];
    case 'door':
      return [{ kind: 'door', door: entry.door as Door, open: entry.open }];
    case 'stake': {
      const { wager } = entry.stake;
      return [{ kind: 'game_started', wager, coinIn: plus(books.meters.totals.wagers, wager) }];
    }
    case 'round':
      return [{ kind: 'game_ended', win: entry.win }, ...ofWin(entry)];
    case 'refund':
      return [{ kind: 'game_ended' }];
    case 'note_credited':
      return ofNote(books, books.note, books.note!.credits);
    case 'note_returned':
      return ofNote(books, books.note, NO_CREDITS);
    case 'note_decided':
      return ofNote(books, books.uncertainNotes[0]!.note, entry.credits);
    case 'bonus':
      return [{ kind: 'bonus_paid' }];
    case 'transfer': {
      const { isHandpay, moved } = entry.transfer;
      return isHandpay ? [{ kind: 'handpay', credits: totalOf(moved), reason: 'win' }] : [];
    }
    case 'handpay_due':
      return [{ kind: 'handpay', credits: entry.credits, reason: 'cash_out' }];
    case 'ticket_voided':
      return [{ kind: 'handpay', credits: books.ticket!.credits, reason: 'cash_out' }];
    case 'handpay_paid':
      return [
        { kind: 'handpay_reset' },
        ...(entry.to === 'meter' && books.handpays[0]?.isProgressive ? [{ kind: 'progressive_paid' } as const] : []),
      ];
    case 'ticket_printed': {
      const { number, credits, sequence, expires } = books.ticket!;
      return [
        { kind: 'ticket_out', number, credits, sequence, expiresMs: expires === null ? null : Date.parse(expires) },
      ];
    }
    case 'tier':
      return entry.from === null ? [] : [{ kind: 'options_changed' }];
    case 'menu':
      return books.tier === null ? [] : [{ kind: 'options_changed' }];
    case 'service':
      return entry.out ? [{ kind: 'out_of_service' }] : [];
    case 'period_closed':
      return [{ kind: 'period_closed' }];
    default:
      return [];
  }
}

/** What a slot host is told of a transaction, to be committed with it. `books` are those before it. */
export const noticesOf = (books: Books, entries: readonly Entry[]): Entry[] =>
  entries.flatMap((entry) => ofEntry(books, entry)).map(noticeEntry);
