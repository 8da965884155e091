import type { Credits } from '../game/money.ts';
import type { Books, PendingNote, Ticket, Time } from './books.ts';
import { expect, meter, meterGame, remember, without } from './changes.ts';
import { add } from './meters.ts';
import type { CashEntry, RecordStamp } from './records.ts';

/** Histories hold no more of a ticket's number than this. */
const endOf = (number: string): string => `ending ${number.slice(-4)}`;

function rememberNote(books: Books, note: PendingNote | null, what: string, time: Time): Books {
  if (note?.ticket) {
    return remember(books, 'tickets', { time, what: `in_${what}`, credits: note.credits, detail: endOf(note.ticket) });
  }
  return remember(books, 'bills', { time, what, ...(note && { credits: note.credits }) });
}

const rememberTicket = (books: Books, ticket: Ticket, what: string, time: Time): Books =>
  remember(books, 'tickets', { time, what, credits: ticket.credits, detail: endOf(ticket.number) });

function creditNote(books: Books, { credits, ticket }: PendingNote): Books {
  const next = { ...books, credits: books.credits + credits };
  if (ticket !== null) {
    return meter({ ...next, openTickets: without(books.openTickets, ticket) }, { ticketIn: credits, ticketInCount: 1 });
  }
  const bills = add(books.meters.bills, { [credits]: 1 });
  return meter({ ...next, meters: { ...books.meters, bills } }, { billIn: credits });
}

function decideDoubt(books: Books, credits: Credits, time: Time): Books {
  const [doubt, ...doubts] = books.doubts;
  expect(doubt, 'no note is in doubt');
  const next = { ...books, doubts };
  if (credits === 0) return rememberNote(next, doubt.note, 'denied_by_staff', time);
  const note = { credits, ticket: doubt.note?.ticket ?? null };
  return rememberNote(creditNote(next, note), note, 'credited_by_staff', time);
}

function oweByHand(books: Books, credits: Credits, cause: string, time: Time): Books {
  const handpays = [...books.handpays, { credits, reason: 'cash_out' as const, gameKey: null }];
  return remember({ ...books, handpays }, 'handpays', { time, what: 'cash_out_due', credits, detail: cause });
}

function payHandpay(books: Books, to: 'hand' | 'meter', by: string, time: Time): Books {
  const [handpay, ...handpays] = books.handpays;
  expect(handpay, 'no handpay is due');
  const { credits, gameKey } = handpay;
  const next = remember({ ...books, handpays }, 'handpays', { time, what: `paid_to_${to}`, credits, detail: by });
  if (to === 'meter') return { ...next, credits: books.credits + credits };
  if (handpay.reason === 'cash_out') return meter(next, { handpaid: credits, cancelledCredits: credits });
  const paid = meter(next, { handpaid: credits, jackpots: credits });
  return gameKey === null ? paid : meterGame(paid, gameKey, { jackpots: credits });
}

function unfinishedTicket({ ticket }: Books): Ticket {
  expect(ticket, 'no ticket is being printed');
  return ticket;
}

export function applyCash(books: Books, record: CashEntry & RecordStamp): Books {
  const { time } = record;
  switch (record.type) {
    case 'note_pending':
      expect(books.note === null, 'another note is pending');
      return { ...books, note: record.note };
    case 'note_credited':
      expect(books.note, 'no note is pending');
      return rememberNote(creditNote({ ...books, note: null }, books.note), books.note, 'credited', time);
    case 'note_returned':
      expect(books.note, 'no note is pending');
      return rememberNote({ ...books, note: null }, books.note, 'returned', time);
    case 'note_uncertain': {
      const doubts = [...books.doubts, { note: books.note, reason: record.reason }];
      return rememberNote({ ...books, note: null, doubts }, books.note, 'uncertain', time);
    }
    case 'doubt_decided':
      return decideDoubt(books, record.credits, time);
    case 'bonus': {
      const next = meter({ ...books, credits: books.credits + record.credits }, { bonusIn: record.credits });
      return remember(next, 'events', { time, what: 'bonus', credits: record.credits });
    }
    case 'handpay_due':
      return oweByHand({ ...books, credits: books.credits - record.credits }, record.credits, record.cause, time);
    case 'handpay_paid':
      return payHandpay(books, record.to, record.by, time);
    case 'ticket_issued': {
      const { ticket } = record;
      expect(books.ticket === null, 'another ticket is being printed');
      expect(!(ticket.number in books.openTickets), 'that ticket number is in use');
      return { ...books, ticket, ticketSequence: ticket.sequence, credits: books.credits - ticket.credits };
    }
    case 'ticket_printed': {
      const ticket = unfinishedTicket(books);
      const openTickets = { ...books.openTickets, ...(ticket.issuer === 'cabinet' && { [ticket.number]: ticket }) };
      const next = meter({ ...books, ticket: null, openTickets }, { ticketOut: ticket.credits, ticketOutCount: 1 });
      return rememberTicket(next, ticket, record.by === 'staff' ? 'confirmed_by_staff' : 'printed', time);
    }
    case 'ticket_reprinting':
      return rememberTicket(books, unfinishedTicket(books), 'reprint', time);
    case 'ticket_voided': {
      const ticket = unfinishedTicket(books);
      expect(ticket.issuer === 'cabinet', "a slot host's ticket cannot be voided here");
      return rememberTicket(
        oweByHand({ ...books, ticket: null }, ticket.credits, record.cause, time),
        ticket,
        'voided',
        time,
      );
    }
    case 'ticket_closed': {
      const ticket = books.openTickets[record.number];
      expect(ticket, 'that ticket is not open');
      const next = { ...books, openTickets: without(books.openTickets, ticket.number) };
      if (!record.paid) return rememberTicket(next, ticket, 'struck_off', time);
      return rememberTicket(meter(next, { ticketsRedeemedByStaff: ticket.credits }), ticket, 'redeemed_by_staff', time);
    }
  }
}
