import type { Ticket } from '../model/tickets.ts';
import { seal, unseal } from './seal.ts';
import { shelfLineV2 } from './v2/schema.ts';
import { LEDGER_FORMAT } from './versions.ts';

export const shelvedLine = (ticket: Ticket): string => `${seal(LEDGER_FORMAT, { on: ticket })}\n`;
export const unshelvedLine = (number: string): string => `${seal(LEDGER_FORMAT, { off: number })}\n`;

/** The tickets that are on the shelf, by number. Each line has its own checksum, so damage costs only that line. */
export function parseShelfFile(file: string, text: string): Map<string, Ticket> {
  const tickets = new Map<string, Ticket>();
  for (const line of text.split(/(?<=\n)|(?=\{"version":)/)) {
    const { data } = shelfLineV2.safeParse(unseal(file, line.slice(0, -1), LEDGER_FORMAT));
    if (data && 'on' in data) tickets.set(data.on.number, data.on);
    else if (data) tickets.delete(data.off);
  }
  return tickets;
}
