import type { DevicePhrase, Json } from '../../core/contract/device.ts';
import type { Note, ValidatorEvent, ValidatorFault } from '../../core/contract/validator.ts';
import { creditsPerUnit } from '../../core/money/currency.ts';
import { asCredits } from '../../core/money/units.ts';
import { because, problemOf } from '../problem.ts';

/** A row of a validator's own note table. */
export interface NoteType {
  readonly currency: string;
  readonly credits: number;
}

/** A note as the device read it: one to offer to the cabinet, or the reason to send it back. */
export type NoteReading = Note | { readonly kind: 'unusable'; readonly reason: string };

export const unusable = (reason: string): NoteReading => ({ kind: 'unusable', reason });

export function readBill(type: NoteType | null | undefined, currency: string): NoteReading {
  if (!type || !Number.isSafeInteger(type.credits) || type.credits <= 0) return unusable('Its value is not known.');
  if (type.currency !== currency) return unusable(`It is in ${type.currency}, and this cabinet takes ${currency}.`);
  return { kind: 'bill', credits: asCredits(type.credits) };
}

export function unlessUnwanted(
  reading: NoteReading,
  currency: string,
  accept: readonly number[] | undefined,
): NoteReading {
  if (reading.kind !== 'bill' || !accept || accept.includes(reading.credits / creditsPerUnit(currency))) return reading;
  return unusable(`This cabinet takes only these bills: ${accept.join(', ')}.`);
}

export const readTicket = (barcode: string): NoteReading =>
  /^\d{18}$/.test(barcode) ? { kind: 'ticket', number: barcode } : unusable('Its barcode is not 18 digits.');

export function sameNote(a: NoteReading | null, b: NoteReading | null): boolean {
  if (a?.kind === 'bill') return b?.kind === 'bill' && a.credits === b.credits;
  return a?.kind === 'ticket' && b?.kind === 'ticket' && a.number === b.number;
}

export const FAULTS = {
  jam: { kind: 'jam', ...problemOf({ code: 'device.note_jam' }) },
  box_full: { kind: 'box_full', ...problemOf({ code: 'device.box_full' }) },
  box_removed: { kind: 'box_removed', ...problemOf({ code: 'device.box_removed' }) },
  cheated: { kind: 'cheated', ...problemOf({ code: 'device.cheated' }) },
} as const satisfies Record<string, ValidatorFault>;

export const failure = (why: DevicePhrase): ValidatorFault => ({ kind: 'failure', ...problemOf(why) });

export const wrongCurrency = (currency: string): ValidatorFault => failure({ code: 'device.wrong_currency', currency });

export const pathCleared = (memo: Json): ValidatorEvent => ({ type: 'path_cleared', memo });

export function uncertainNote(why: DevicePhrase, memo: Json): ValidatorEvent {
  return { type: 'uncertain', reason: because(why).cause, why, memo };
}
