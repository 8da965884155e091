import type { Credits } from './units.ts';

/** An ISO 4217 code. A credit is its smallest unit: a cent, or one yen. */
export type Currency = string;

export const DEFAULT_CURRENCY: Currency = 'USD';

export type MoneyFormat = (credits: Credits) => string;

/** The formatter is made on first use, since that takes `Intl` some milliseconds. */
export function moneyFormat(currency: Currency, language: string): MoneyFormat {
  let format: Intl.NumberFormat | undefined;
  let creditsPerUnit = 1;
  return (credits) => {
    if (!format) {
      format = new Intl.NumberFormat(language, { style: 'currency', currency, signDisplay: 'negative' });
      creditsPerUnit = 10 ** format.resolvedOptions().maximumFractionDigits!;
    }
    return format.format(credits / creditsPerUnit);
  };
}
