import { type Currency, DEFAULT_CURRENCY } from '../core/money/currency.ts';
import type { ConfigFile } from './schema.ts';

/** Also the currency of a ledger of format 1, which has no stamp. */
export const unstampedCurrencyOf = ({ hardware }: ConfigFile): Currency =>
  hardware.validator?.currency ?? DEFAULT_CURRENCY;

export const currencyOf = (config: ConfigFile): Currency => config.locale.currency ?? unstampedCurrencyOf(config);
