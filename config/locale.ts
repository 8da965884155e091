import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Currency, DEFAULT_CURRENCY } from '../core/money/currency.ts';
import type { ConfigFile } from './schema.ts';
import { packageRoot } from './shipped.ts';

const FOLDER = join(packageRoot, 'locales');

/** The names of the catalogues, each a language tag. */
export const catalogueNames = (): string[] =>
  readdirSync(FOLDER).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);

export const readCatalogue = (name: string): Record<string, string> =>
  JSON.parse(readFileSync(join(FOLDER, `${name}.json`), 'utf8')) as Record<string, string>;

/** Also the currency of a ledger of format 1, which has no stamp. */
export const unstampedCurrencyOf = ({ hardware }: ConfigFile): Currency =>
  hardware.validator?.currency ?? DEFAULT_CURRENCY;

export const namedCurrencyOf = ({ locale, hardware }: ConfigFile): Currency | undefined =>
  locale.currency ?? hardware.validator?.currency;

export const currencyOf = (config: ConfigFile): Currency => namedCurrencyOf(config) ?? DEFAULT_CURRENCY;
