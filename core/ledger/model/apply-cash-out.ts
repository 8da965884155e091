import { cash, payoutOf, withdraw } from '../../money/balance.ts';
import { type Credits, NO_CREDITS } from '../../money/units.ts';
import type { Books, Detail } from './books.ts';
import {
  adjustBalance,
  credit,
  expect,
  keepReceipt,
  meter,
  meterFlow,
  meterGame,
  remember,
  without,
} from './changes.ts';
import { lastUsed } from './numbering.ts';
import type { CashOutEntry, RecordStamp } from './records.ts';
import { type Ticket, withoutTicket, withTickets } from './tickets.ts';
import type { Time } from './time.ts';

const MOST_VOIDED = 100;

function rememberTicket(books: Books, { number, credits }: Ticket, what: string, time: Time): Books {
  const detail = { code: 'ticket_ending', digits: number.slice(-4) };
  return remember(books, 'tickets', { time, what, credits, detail });
}

function takeOffMeter(books: Books, credits: Credits): Books {
  const paid = payoutOf(books.balance, credits);
  return meterFlow({ ...books, balance: withdraw(books.balance, paid), lastBet: null }, 'cashedOut', paid);
}

function oweByHand(books: Books, credits: Credits, cause: Detail, time: Time): Books {
  const handpays = [...books.handpays, { credits, reason: 'cash_out' as const, gameKey: null }];
  return remember({ ...books, handpays }, 'handpays', { time, what: 'cash_out_due', credits, detail: cause });
}

function payHandpay(books: Books, { to, by, number }: CashOutEntry & { type: 'handpay_paid' }, time: Time): Books {
  const [handpay, ...handpays] = books.handpays;
  expect(handpay, 'no handpay is due');
  const { credits, reason, gameKey } = handpay;
  const happening = { time, what: `paid_to_${to}`, credits, detail: { code: 'by', by } };
  const receipt = {
    kind: 'handpay',
    time,
    reason,
    credits,
    to,
    round: books.round,
    ...(number && { number }),
  } as const;
  const next = keepReceipt(remember({ ...books, handpays }, 'handpays', happening), receipt);
  if (to === 'meter') return credit(next, credits);
  if (reason === 'cash_out') return meter(next, { handpaid: credits, cancelledCredits: credits });
  if (handpay.isBonus) return meter(meterFlow(next, 'bonusByHand', cash(credits)), { handpaid: credits });
  const won = { jackpots: credits, ...(handpay.isProgressive && { progressiveByHand: credits }) };
  const paid = meter(next, { handpaid: credits, ...won });
  return gameKey === null ? paid : meterGame(paid, gameKey, won);
}

function unfinishedTicket({ ticket }: Books): Ticket {
  expect(ticket, 'no ticket is being printed');
  return ticket;
}

function openTicket({ openTickets }: Books, number: string): Ticket {
  const ticket = openTickets[number];
  expect(ticket, 'that ticket is not open');
  return ticket;
}

function shelve(books: Books, numbers: readonly string[]): Books {
  const leaving = new Set(numbers);
  const tickets = [...leaving].map((number) => openTicket(books, number));
  const staying = Object.entries(books.openTickets).filter(([number]) => !leaving.has(number));
  return { ...books, openTickets: Object.fromEntries(staying), shelf: withTickets(books.shelf, tickets) };
}

export function applyCashOut(books: Books, record: CashOutEntry & RecordStamp): Books {
  const { time } = record;
  switch (record.type) {
    case 'handpay_due':
      return oweByHand(takeOffMeter(books, record.credits), record.credits, record.cause, time);
    case 'handpay_paid':
      return payHandpay(books, record, time);
    case 'numbering': {
      const { numbering } = record;
      const { machineId = 0, sequence = 0 } = numbering.current ?? {};
      expect(sequence >= (lastUsed(books.numbering, machineId) ?? 0), 'a sequence number would be used twice');
      if (machineId === books.numbering.current?.machineId) return { ...books, numbering };
      // The history never shows the ID, from which the numbers of tickets can be worked out.
      return remember({ ...books, numbering }, 'events', { time, what: 'validation_id' });
    }
    case 'free_play_cancelled': {
      const next = adjustBalance(books, { ...books.balance, restricted: NO_CREDITS });
      return remember(next, 'events', { time, what: 'free_play_cancelled', credits: books.balance.restricted });
    }
    case 'ticket_issued': {
      const { ticket } = record;
      expect(books.ticket === null, 'another ticket is being printed');
      expect(!(ticket.number in books.openTickets), 'that ticket number is in use');
      return { ...takeOffMeter(books, ticket.credits), ticket, ticketSequence: ticket.sequence };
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
      const voided = ticket.issuer === 'slot_host' ? [ticket.number] : [];
      const voidedNumbers = [...voided, ...books.voidedNumbers].slice(0, MOST_VOIDED);
      const next = oweByHand({ ...books, ticket: null, voidedNumbers }, ticket.credits, record.cause, time);
      return rememberTicket(next, ticket, 'voided', time);
    }
    case 'ticket_closed': {
      const ticket = openTicket(books, record.number);
      const next = { ...books, openTickets: without(books.openTickets, ticket.number) };
      if (!record.paid) return rememberTicket(next, ticket, 'struck_off', time);
      // If the validator kept it, and says so late, it has now been paid.
      const { note } = books.lastNote ?? {};
      const lastNote = note?.ticket === ticket.number ? { note, isCredited: true } : books.lastNote;
      const paid = meter({ ...next, lastNote }, { ticketsRedeemedByStaff: ticket.credits });
      return rememberTicket(paid, ticket, 'redeemed_by_staff', time);
    }
    case 'tickets_shelved':
      return shelve(books, record.numbers);
    case 'ticket_unshelved': {
      const { ticket } = record;
      expect(books.shelf.count > 0 && !(ticket.number in books.openTickets), 'that ticket is not on the shelf');
      const openTickets = { ...books.openTickets, [ticket.number]: ticket };
      return { ...books, openTickets, shelf: withoutTicket(books.shelf, ticket) };
    }
    case 'shelf_accepted': {
      const { shelf } = record;
      const detail = { code: 'shelf_change', from: books.shelf.count, to: shelf.count };
      return remember({ ...books, shelf }, 'events', { time, what: 'shelf_accepted', credits: shelf.credits, detail });
    }
  }
}
