import { hash } from 'node:crypto';
import { type Credits, minus, NO_CREDITS, plus, sumCredits } from '../../money/units.ts';
import type { Time } from './time.ts';

export interface Ticket {
  readonly number: string;
  readonly sequence: number;
  readonly credits: Credits;
  readonly issued: Time;
  readonly expires: Time | null;
  readonly issuer: 'cabinet' | 'slot_host';
}

export const isExpired = ({ expires }: Ticket, wallMs: number): boolean =>
  expires !== null && Date.parse(expires) < wallMs;

/** Proves a set of tickets without listing it. The books keep one for the tickets that are in the shelf file. */
export interface Shelf {
  readonly count: number;
  readonly credits: Credits;
  /** The exclusive or of each ticket's hash, so that one can be added or taken out without the others. */
  readonly digest: string;
}

const DIGEST_DIGITS = 24;

export const EMPTY_SHELF: Shelf = { count: 0, credits: NO_CREDITS, digest: '0'.repeat(DIGEST_DIGITS) };

function toggled(digest: string, tickets: readonly Ticket[]): string {
  let bits = BigInt(`0x${digest}`);
  for (const { number, credits } of tickets) {
    bits ^= BigInt(`0x${hash('sha256', `${number} ${credits}`).slice(0, DIGEST_DIGITS)}`);
  }
  return bits.toString(16).padStart(DIGEST_DIGITS, '0');
}

export const withTickets = ({ count, credits, digest }: Shelf, tickets: readonly Ticket[]): Shelf => ({
  count: count + tickets.length,
  credits: plus(credits, sumCredits(tickets)),
  digest: toggled(digest, tickets),
});

export const withoutTicket = ({ count, credits, digest }: Shelf, ticket: Ticket): Shelf => ({
  count: count - 1,
  credits: minus(credits, ticket.credits),
  digest: toggled(digest, [ticket]),
});

const proofs = new WeakMap<object, Shelf>();

/** It is asked for at every commit, and changes at few. */
export function proofOf(tickets: Readonly<Record<string, Ticket>>): Shelf {
  if (!proofs.has(tickets)) proofs.set(tickets, withTickets(EMPTY_SHELF, Object.values(tickets)));
  return proofs.get(tickets)!;
}
