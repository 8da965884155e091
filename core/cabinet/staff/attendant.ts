import type { Reply } from '../../contract/command.ts';
import { formatDollars, formatTime, spellOut } from '../../contract/format.ts';
import type { Credits } from '../../game/money.ts';
import type { Ticket } from '../../ledger/books.ts';
import { metersSince } from '../../ledger/meters.ts';
import type { Entry } from '../../ledger/records.ts';
import { passesCreditLimit } from '../cash-in.ts';
import { cashOut, printTicket } from '../cash-out.ts';
import { type Context, done, NOT_SAVED, refuse } from '../context.ts';
import { refundRound } from '../play.ts';
import { printReport } from '../slips.ts';
import { turnedKey } from './menu.ts';

/** The bills that staff may credit when the validator took one without saying its value. */
export const BILL_VALUES: readonly Credits[] = [100, 200, 500, 1000, 2000, 5000, 10_000];

const paidByHand = (cx: Context): Entry => ({ type: 'handpay_paid', to: 'hand', by: turnedKey(cx)! });

function printReceipt(cx: Context, reason: string, credits: Credits, to: 'hand' | 'meter'): void {
  printReport(cx, 'HANDPAY RECEIPT', [
    ['For', spellOut(reason)],
    ['Amount', formatDollars(credits)],
    ['Paid', to === 'hand' ? 'By hand' : 'To the meter'],
    ['Last round', String(cx.books.round)],
  ]);
}

export async function payHandpay(cx: Context, to: 'hand' | 'meter'): Promise<Reply> {
  const [handpay] = cx.books.handpays;
  if (!handpay) return refuse('No handpay is due.');
  const { credits, reason } = handpay;
  if (to === 'meter' && passesCreditLimit(cx, credits)) {
    return refuse(`The meter holds at most ${formatDollars(cx.live.settings.limits.credits)}. Pay it by hand.`);
  }
  if (to === 'meter' && cx.live.cashOut) return refuse('A cash-out is under way.');
  if (!(await cx.store.commit([{ type: 'handpay_paid', to, by: turnedKey(cx) ?? 'staff' }]))) return NOT_SAVED;
  printReceipt(cx, reason, credits, to);
  return done(`${formatDollars(credits)} is paid ${to === 'hand' ? 'by hand' : 'to the meter'}.`);
}

export async function evict(cx: Context): Promise<Reply> {
  const { live, books } = cx;
  if (live.frozen) return refuse('This round has been drawn, and must be saved first.');
  if (live.cashOut || books.ticket) return refuse('A ticket is unfinished. Settle that first.');
  if (books.note || live.offer) return refuse('Wait until the bill or ticket is in.');
  const event: Entry = { type: 'event', what: 'eviction', detail: turnedKey(cx)! };
  if (!(await (books.stake ? refundRound(cx, 'eviction', [event]) : cx.store.commit([event])))) return NOT_SAVED;
  const reply = await cashOut(cx);
  return reply.ok ? reply : refuse('The occupant is evicted, but the cash-out could not be saved. Evict again.');
}

export async function decideNote(cx: Context, credits: Credits): Promise<Reply> {
  const [doubt] = cx.books.doubts;
  if (!doubt) return refuse('No bill or ticket is in doubt.');
  const values = doubt.note ? [doubt.note.credits] : BILL_VALUES;
  if (credits !== 0 && !values.includes(credits)) {
    return refuse(`It can be credited only as ${values.map(formatDollars).join(', ')}.`);
  }
  if (cx.live.cashOut) return refuse('A cash-out is under way.');
  const message = credits > 0 ? `${formatDollars(credits)} is credited.` : 'Nothing is credited.';
  return cx.transact([{ type: 'doubt_decided', credits }], done(message));
}

async function reprint(cx: Context): Promise<Reply> {
  const { printer } = cx.setup.devices;
  if (!printer) return refuse('There is no printer.');
  const fault = await printer.check();
  if (fault) return refuse(`${fault.cause} ${fault.remedy}`);
  if (!(await cx.store.commit([{ type: 'ticket_reprinting' }]))) return NOT_SAVED;
  printTicket(cx, true);
  return done('The same number is printed again, marked DUPLICATE.');
}

export async function decideTicket(cx: Context, action: 'confirm' | 'reprint' | 'void'): Promise<Reply> {
  const { ticket, handpays } = cx.books;
  if (!ticket || cx.live.cashOut) return refuse('No ticket is in doubt.');
  if (action === 'reprint') return reprint(cx);
  if (action === 'confirm') return cx.transact([{ type: 'ticket_printed', by: 'staff' }], done('The ticket stands.'));

  if (ticket.issuer === 'slot_host') return refuse('The slot host issued this number. Confirm or reprint the ticket.');
  if (handpays.length > 0) return refuse('Pay the handpay that is due first.');
  if (!(await cx.store.commit([{ type: 'ticket_voided', cause: 'voided by staff' }, paidByHand(cx)]))) return NOT_SAVED;
  printReceipt(cx, 'voided_ticket', ticket.credits, 'hand');
  return done(`The number is void. Pay ${formatDollars(ticket.credits)} by hand.`);
}

/** `paid`: staff pay the ticket now. Otherwise it is struck off, as having been paid before. */
export async function closeTicket(cx: Context, ticket: Ticket | undefined, paid: boolean): Promise<Reply> {
  if (!ticket) return refuse('This cabinet has no such open ticket. It may have been redeemed.');
  const notes = [cx.books.note, ...cx.books.doubts.map(({ note }) => note)];
  if (notes.some((note) => note?.ticket === ticket.number)) return refuse('That ticket is in the validator.');
  const isExpired = ticket.expires !== null && Date.parse(ticket.expires) < cx.setup.clock.wallMs();
  const message = paid
    ? `Pay ${formatDollars(ticket.credits)} for the ticket, and keep it.${isExpired ? ' It had expired.' : ''}`
    : `Ticket ${ticket.sequence} can no longer be redeemed.`;
  return cx.transact([{ type: 'ticket_closed', number: ticket.number, paid }], done(message));
}

/** What the cash box should hold. */
export function collectionRows({ books: { meters, period } }: Context): [string, string][] {
  const { bills, totals } = metersSince(meters, period.start);
  const counted = Object.entries(bills).filter(([, count]) => count > 0);
  return [
    ['Period', String(period.number)],
    ['Since', formatTime(period.since)],
    ...counted.map(([value, count]): [string, string] => [
      `${count} x ${formatDollars(+value)}`,
      formatDollars(count * +value),
    ]),
    ['Bills', formatDollars(totals.billIn)],
    [`Tickets (${totals.ticketInCount})`, formatDollars(totals.ticketIn)],
    ['Total', formatDollars(totals.billIn + totals.ticketIn)],
  ];
}

export async function collect(cx: Context): Promise<Reply> {
  if (cx.books.note || cx.books.doubts[0]) return refuse('A bill or ticket is not yet decided. Settle that first.');
  const rows = collectionRows(cx);
  if (!(await cx.store.commit([{ type: 'period_closed' }]))) return NOT_SAVED;
  printReport(cx, 'CASH BOX COLLECTION', rows);
  return done(`The period is closed. The box should hold ${rows.at(-1)![1]}.`);
}
