import { type Catalog, type Edition, editionsOf } from '../core/game/catalog.ts';
import type { CabinetKind } from '../core/game/names.ts';
import type { EditionOdds } from '../core/game/odds.ts';
import { loadOdds } from './odds.ts';
import type { ConfigFile } from './schema.ts';
import { loadCatalog } from './tables.ts';

/** The shipped editions, and their exact figures by hash. */
export interface Tables {
  readonly catalog: Catalog;
  readonly odds: ReadonlyMap<string, EditionOdds>;
}

let shipped: Tables | undefined;
export const shippedTables = (): Tables => (shipped ??= { catalog: loadCatalog(), odds: loadOdds() });

export const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;

/** The edition's returns at five coins: with the feature off and, if it has one, on. Empty if they are not known. */
export function returnsOf({ odds }: Tables, { hash }: Edition): number[] {
  const figures = odds.get(hash);
  return figures ? [figures.return, ...(figures.featureReturn === null ? [] : [figures.featureReturn])] : [];
}

/** Why the limits keep the edition from being offered; null if they do not. */
export function exclusionOf(tables: Tables, edition: Edition, limits: ConfigFile['limits']): string | null {
  const { min_return: least = -Infinity, max_return: most = Infinity } = limits;
  const returns = returnsOf(tables, edition);
  if (returns.length === 0) {
    return least === -Infinity && most === Infinity ? null : 'its return is not in the manifest (npm run manifests)';
  }
  const [lowest, highest] = [Math.min(...returns), Math.max(...returns)];
  if (lowest < least) return `its return of ${percent(lowest)} is below limits.min_return`;
  return highest > most ? `its return of ${percent(highest)} is above limits.max_return` : null;
}

export const offeredEditions = (tables: Tables, cabinet: CabinetKind, limits: ConfigFile['limits']): Edition[] =>
  editionsOf(tables.catalog, { cabinet }).filter((edition) => exclusionOf(tables, edition, limits) === null);
