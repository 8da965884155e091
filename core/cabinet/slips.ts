import type { ReportSlip, Slip, TicketSlip } from '../contract/printer.ts';
import type { Ticket } from '../ledger/books.ts';
import type { Context } from './context.ts';

function heading({ live, setup, isFloor }: Context): Pick<Slip, 'venue' | 'address' | 'machine' | 'timeMs' | 'isVoid'> {
  const { venue = live.settings.venue.name, address = [] } = live.slotControls.ticketText;
  const { room, id } = setup.identity;
  return { venue, address, machine: `${room} ${id}`, timeMs: setup.clock.wallMs(), isVoid: !isFloor };
}

export const ticketSlip = (cx: Context, ticket: Ticket, duplicate: boolean): TicketSlip => ({
  ...heading(cx),
  kind: 'ticket',
  timeMs: Date.parse(ticket.issued),
  number: ticket.number,
  sequence: ticket.sequence,
  credits: ticket.credits,
  expiresMs: ticket.expires === null ? null : Date.parse(ticket.expires),
  duplicate,
});

export const testSlip = (cx: Context): TicketSlip => ({
  ...heading(cx),
  kind: 'ticket',
  isVoid: true,
  number: '0'.repeat(18),
  sequence: 0,
  credits: 0,
  expiresMs: null,
  duplicate: false,
});

/** A receipt is a courtesy: the log is the record, so nothing waits for it. */
export function printReport(cx: Context, title: string, rows: ReportSlip['rows']): void {
  void cx.setup.devices.printer?.print({ ...heading(cx), kind: 'report', title, rows }).then((result) => {
    if (result.outcome !== 'printed') cx.logEvent('slip_not_printed', `${title}: ${result.cause}`);
  });
}
