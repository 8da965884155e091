import type { Reply } from '../contract/command.ts';
import { formatDollars } from '../contract/format.ts';
import type { PrinterOwner } from '../contract/printer.ts';
import type { Ticket } from '../ledger/books.ts';
import type { Entry } from '../ledger/records.ts';
import { type Context, DONE, NOT_SAVED } from './context.ts';
import { reportFault } from './faults.ts';
import type { CashOut } from './live.ts';
import { endOccupancy } from './selection.ts';
import { ticketSlip } from './slips.ts';

const NUMBER_TIMEOUT_MS = 10_000;
const DAY_MS = 86_400_000;

/** `00`, which no slot host uses, and 16 random digits. */
function localNumber(cx: Context): string {
  const eightDigits = (): string => String(cx.setup.secretRandom(1e8)).padStart(8, '0');
  const number = `00${eightDigits()}${eightDigits()}`;
  return number in cx.books.openTickets ? localNumber(cx) : number;
}

/** Sends the unfinished ticket to the printer. The chores store the result. */
export function printTicket(cx: Context, isReprint: boolean): void {
  const ticket = cx.books.ticket!;
  const job: CashOut = { stage: 'printing', credits: ticket.credits, isReprint, result: null };
  cx.live.cashOut = job;
  void cx.setup.devices.printer!.print(ticketSlip(cx, ticket, isReprint)).then((result) => {
    job.result = result;
    cx.hooks.wantChores();
  });
}

/** Moves the whole meter to what is owed. If that cannot be stored, the credits stay and the cash-out is over. */
async function emptyMeter(cx: Context, entries: readonly Entry[]): Promise<boolean> {
  if (cx.live.cashOut?.stage === 'waiting_for_number') cx.live.cashOut.cancel();
  const isStored = await cx.store.commit(entries);
  cx.live.cashOut = null;
  if (isStored) endOccupancy(cx);
  return isStored;
}

export const oweByHand = (cx: Context, cause: string, ...entries: Entry[]): Promise<boolean> =>
  emptyMeter(cx, [{ type: 'handpay_due', credits: cx.books.credits, cause }, ...entries]);

export async function issueTicket(
  cx: Context,
  number: string,
  issuer: Ticket['issuer'],
  ...entries: Entry[]
): Promise<boolean> {
  const { books, live, setup } = cx;
  const nowMs = setup.clock.wallMs();
  const days = live.slotControls.ticketText.expiryDays ?? live.settings.venue.ticketExpiryDays;
  const ticket: Ticket = {
    number,
    sequence: books.ticketSequence + 1,
    credits: books.credits,
    issued: new Date(nowMs).toISOString(),
    expires: days === 0 ? null : new Date(nowMs + days * DAY_MS).toISOString(),
    issuer,
  };
  if (!(await emptyMeter(cx, [{ type: 'ticket_issued', ticket }, ...entries]))) return false;
  printTicket(cx, false);
  return true;
}

export const waitsForNumber = ({ live: { cashOut } }: Context, id: number): boolean =>
  cashOut?.stage === 'waiting_for_number' && cashOut.id === id;

function askSlotHost(cx: Context): void {
  const id = ++cx.live.lastId;
  const cancel = cx.setup.clock.after(NUMBER_TIMEOUT_MS, () => {
    void cx.inTurn(async () => waitsForNumber(cx, id) && oweByHand(cx, 'the slot host gave no ticket number'));
  });
  cx.live.cashOut = { stage: 'waiting_for_number', credits: cx.books.credits, id, cancel };
}

/** Starts paying out the meter: by ticket if one can be printed, and else by hand. */
export async function cashOut(cx: Context): Promise<Reply> {
  const { live, books } = cx;
  const { printer, slotHost } = cx.setup.devices;
  if (books.credits === 0) {
    endOccupancy(cx);
    return DONE;
  }
  live.cashOut = { stage: 'checking', credits: books.credits };
  live.message = null;
  cx.tellSlotHost({ kind: 'cash_out_pressed' });
  cx.hooks.publish();

  const printerProblem = printer ? (await printer.check())?.cause : 'there is no printer';
  const problem = printerProblem ?? (slotHost && !live.slotControls.linkUp ? 'the slot host is not connected' : null);
  if (problem) return (await oweByHand(cx, problem)) ? DONE : NOT_SAVED;
  if (!slotHost) return (await issueTicket(cx, localNumber(cx), 'cabinet')) ? DONE : NOT_SAVED;
  askSlotHost(cx);
  return DONE;
}

/** Stores what the printer answered. If the ticket is still unfinished after this, it locks the machine for staff. */
export async function finishPrinting(cx: Context): Promise<void> {
  const { live, books } = cx;
  if (live.cashOut?.stage !== 'printing' || !live.cashOut.result) return;
  const { result, isReprint, credits } = live.cashOut;

  let entry: Entry = { type: 'ticket_printed', by: 'printer' };
  if (result.outcome !== 'printed') {
    const neverLeft = result.outcome === 'not_sent' && !isReprint && books.ticket?.issuer === 'cabinet';
    const { cause } = result;
    entry = neverLeft ? { type: 'ticket_voided', cause } : { type: 'event', what: 'ticket_uncertain', detail: cause };
  }
  if (books.ticket && !(await cx.store.commit([entry]))) return;
  live.cashOut = null;
  if (result.outcome === 'printed') cx.say('info', `Take your ticket for ${formatDollars(credits)}.`);
}

export function printerOwner(cx: Context): PrinterOwner {
  const { live } = cx;
  return {
    status(fault, paperLow) {
      const ranLow = paperLow && !live.paperLow;
      live.paperLow = paperLow;
      if (reportFault(cx, 'printer', fault)) cx.tellSlotHost({ kind: 'printer', fault: fault?.kind ?? null });
      if (ranLow && !fault) {
        cx.logEvent('paper_low');
        cx.tellSlotHost({ kind: 'printer', fault: 'paper_low' });
      }
      cx.hooks.publish();
    },
  };
}
