import { createRequire } from 'node:module';
import type Encoder from '@point-of-sale/receipt-printer-encoder';
import { formatDollars, formatTime } from '../../core/contract/format.ts';
import type { ReportSlip, Slip, TicketSlip } from '../../core/contract/printer.ts';
import { amountInWords, groupDigits, printable } from './wording.ts';

/** The library doubles this for Interleaved 2 of 5. At 2 dots a bar, 18 digits fit even on 58 mm paper. */
const BARCODE = { width: 1, height: 100, text: false };

/** The widths that the library lays out. Paper of any other width takes the next narrower one. */
const WIDTHS = [32, 35, 42, 44, 48] as const;
const widthFor = (columns: number): number => WIDTHS.findLast((width) => width <= columns) ?? WIDTHS[0];

let EncoderClass: typeof Encoder | undefined;

/** Loaded at the first slip, to keep it out of start-up, and synchronously, so that a virtual clock can drive it. */
function newEncoder(columns: number): Encoder {
  EncoderClass ??= createRequire(import.meta.url)('@point-of-sale/receipt-printer-encoder') as typeof Encoder;
  return new EncoderClass({ language: 'esc-pos', columns: widthFor(columns), newline: '\n' })
    .initialize()
    .align('center');
}

function banner(page: Encoder, text: string): void {
  page.bold(true).size(2, 2).line(text).size(1, 1).bold(false);
}

function addMachine(page: Encoder, { machine, assetNumber }: Slip): void {
  page.line(`Machine ${printable(machine)}`);
  if (assetNumber !== undefined) page.line(`Asset ${assetNumber}`);
}

/** The whole slip, short of the cut. */
export function encodeSlip(slip: Slip, columns: number): Uint8Array {
  const page = newEncoder(columns);
  // The number is on the leading edge, so that even a stub can be traced.
  if (slip.kind === 'ticket') page.line(groupDigits(slip.number));
  page.bold(true).line(printable(slip.venue)).bold(false);
  for (const line of slip.address) page.line(printable(line));
  if (slip.isVoid) banner(page, 'VOID');
  if (slip.kind === 'ticket') addTicket(page, slip);
  else addReport(page, slip, widthFor(columns));
  return page.encode();
}

function addTicket(page: Encoder, ticket: TicketSlip): void {
  if (!/^\d{18}$/.test(ticket.number)) throw new Error('A ticket needs a number of 18 digits.');
  banner(page, 'CASH OUT TICKET');
  if (ticket.duplicate) banner(page, 'DUPLICATE');
  banner(page, formatDollars(ticket.credits));
  page.line(amountInWords(ticket.credits));
  page.line(formatTime(ticket.timeMs));
  addMachine(page, ticket);
  page.line(`Ticket ${ticket.sequence}`);
  page.line(ticket.expiresMs === null ? 'Never expires' : `Expires ${formatTime(ticket.expiresMs)}`);
  // The barcode comes last, so that a ticket which breaks off early cannot be read by a validator.
  page.barcode(ticket.number, 'itf', BARCODE);
  page.line(groupDigits(ticket.number));
}

function addReport(page: Encoder, report: ReportSlip, columns: number): void {
  page.bold(true).line(printable(report.title)).bold(false);
  page.line(formatTime(report.timeMs));
  addMachine(page, report);
  for (const row of report.rows) {
    const [label, value] = [printable(row[0]), printable(row[1])];
    const gap = columns - label.length - value.length;
    if (gap > 0) page.align('left').line(label + ' '.repeat(gap) + value);
    else page.align('left').line(label).align('right').line(value);
  }
  page.align('center').line('NO CASH VALUE');
}

/** Follows a slip that came out after the cabinet had given up on it. */
export function encodeLateNotice(columns: number): Uint8Array {
  const page = newEncoder(columns);
  banner(page, 'CALL ATTENDANT');
  return page.line('The slip before this one was interrupted, and came out late. It may have been replaced.').encode();
}
