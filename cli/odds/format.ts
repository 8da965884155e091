import type { Mode } from '../../core/math/modes.ts';

export const MODE_NAMES: Record<Mode, string> = { base: 'Five coins', short_coin: 'One coin', feature: 'Feature on' };

export const percent = (share: number | null, digits: number = 4): string =>
  share === null ? '-' : `${(100 * share).toFixed(digits)}%`;

const formats: Intl.NumberFormat[] = [];

export const grouped = (value: number, digits: number = 0): string =>
  (formats[digits] ??= new Intl.NumberFormat('en-US', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  })).format(value);

/** The N of "one in N". */
export function oneIn(probability: number): string {
  if (probability === 0) return '-';
  return probability < 1e-12
    ? (1 / probability).toExponential(2)
    : grouped(1 / probability, probability < 1e-3 ? 0 : 2);
}
