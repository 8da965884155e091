import type { Note, ValidatorFault } from '../../core/contract/validator.ts';
import { asCredits } from '../../core/money/units.ts';

export const CREDITS_PER_UNIT = 100;

/** A row of a validator's own note table. */
export interface NoteType {
  readonly currency: string;
  readonly credits: number;
}

/** A note as the device read it: one to offer to the cabinet, or the reason to send it back. */
export type Reading = Note | { readonly kind: 'unusable'; readonly reason: string };

export const unusable = (reason: string): Reading => ({ kind: 'unusable', reason });

export function readBill(type: NoteType | null | undefined, currency: string): Reading {
  if (!type || !Number.isSafeInteger(type.credits) || type.credits <= 0) return unusable('Its value is not known.');
  if (type.currency !== currency) return unusable(`It is in ${type.currency}, and this cabinet takes ${currency}.`);
  return { kind: 'bill', credits: asCredits(type.credits) };
}

export function unlessUnwanted(reading: Reading, accept: readonly number[] | undefined): Reading {
  if (reading.kind !== 'bill' || !accept || accept.includes(reading.credits / CREDITS_PER_UNIT)) return reading;
  return unusable(`This cabinet takes only these bills: ${accept.join(', ')}.`);
}

export const readTicket = (barcode: string): Reading =>
  /^\d{18}$/.test(barcode) ? { kind: 'ticket', number: barcode } : unusable('Its barcode is not 18 digits.');

export function sameNote(a: Reading | null, b: Reading | null): boolean {
  if (a?.kind === 'bill') return b?.kind === 'bill' && a.credits === b.credits;
  return a?.kind === 'ticket' && b?.kind === 'ticket' && a.number === b.number;
}

export const FAULTS = {
  jam: { kind: 'jam', cause: 'A note is jammed in the validator.', remedy: 'Open the note path and take it out.' },
  box_full: { kind: 'box_full', cause: 'The cash box is full.', remedy: 'Empty the cash box.' },
  box_removed: { kind: 'box_removed', cause: 'The cash box is out.', remedy: 'Push the cash box in until it latches.' },
  cheated: {
    kind: 'cheated',
    cause: 'The validator reports an attempt to pull a note back.',
    remedy: 'Look for string or tape in the note path.',
  },
} as const satisfies Record<string, ValidatorFault>;

export const failure = (
  cause: string,
  remedy = 'Switch the validator off and on. If the fault stays, have it serviced.',
): ValidatorFault => ({ kind: 'failure', cause, remedy });

export const wrongCurrency = (currency: string): ValidatorFault =>
  failure(
    `The validator lists no ${currency} notes.`,
    'Load firmware for that currency, or correct hardware.validator.currency.',
  );
