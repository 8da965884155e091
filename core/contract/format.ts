import { DEFAULT_CURRENCY, moneyFormat } from '../money/currency.ts';

export const formatDollars = moneyFormat(DEFAULT_CURRENCY, 'en-US');

export const formatPercent = (share: number, digits = 2): string => `${(share * 100).toFixed(digits)}%`;

/** `2026-03-15 14:30:05`, in the machine's time zone. */
export function formatTime(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** `bank_damaged` as `Bank damaged`. */
export const spellOut = (code: string): string => code.charAt(0).toUpperCase() + code.slice(1).replaceAll('_', ' ');
