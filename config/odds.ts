import { readFileSync } from 'node:fs';
import type { EditionOdds } from '../core/game/odds.ts';
import { shippedFile } from './shipped.ts';

/** The generated manifest of exact figures. `npm run manifests` writes it. */
export interface OddsManifest {
  readonly version: 1;
  readonly editions: readonly (EditionOdds & { readonly hash: string })[];
}

/**
 * The manifest's figures by the hash of their rules, so that a figure can never be shown for other tables than those
 * it was computed from. An unreadable manifest gives no figures.
 */
export function loadOdds(file: string = shippedFile('tables/odds.json')): ReadonlyMap<string, EditionOdds> {
  try {
    const { version, editions } = JSON.parse(readFileSync(file, 'utf8')) as OddsManifest;
    return new Map(version === 1 ? editions.map((odds) => [odds.hash, odds]) : []);
  } catch {
    return new Map();
  }
}
