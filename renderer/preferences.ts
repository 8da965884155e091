import { type Speed, SPEEDS } from './table/reveal.ts';

export const MOST_VOLUME = 3;

export interface Preferences {
  readonly speed: Speed;
  /** From 0, for silence. */
  readonly volume: number;
  readonly fourColours: boolean;
  /** The meters count coins, not money. */
  readonly inCoins: boolean;
}

const DEFAULTS: Preferences = { speed: 'medium', volume: 2, fourColours: false, inCoins: false };
/** The format's version is in the key, so that no version reads or overwrites another's. */
const KEY = 'preferences-1';

export function loadPreferences(): Preferences {
  try {
    const { speed, volume, fourColours, inCoins } = JSON.parse(localStorage.getItem(KEY) ?? '') as Preferences;
    const isSound = SPEEDS.includes(speed) && Number.isInteger(volume) && volume >= 0 && volume <= MOST_VOLUME;
    return isSound ? { speed, volume, fourColours: fourColours === true, inCoins: inCoins === true } : DEFAULTS;
  } catch {
    return DEFAULTS;
  }
}

export function savePreferences(preferences: Preferences): void {
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // On a full disk they last until the screen restarts.
  }
}
