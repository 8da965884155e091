export const TIERS = ['low', 'normal', 'full'] as const;
export type Tier = (typeof TIERS)[number];

/** The tier that a schedule belongs to. Only a menu offers one that belongs to none. */
export type Payout = Tier | 'custom';

export const CABINET_NAMES = {
  classic: 'Classic',
  ultimate_x_single: 'Ultimate X Single',
  ultimate_x_multi: 'Ultimate X Multi',
  super_times_pay: 'Super Times Pay',
  hot_roll: 'Hot Roll',
} as const;
export type CabinetKind = keyof typeof CABINET_NAMES;
export const CABINET_KINDS = Object.keys(CABINET_NAMES) as CabinetKind[];

export interface Game {
  readonly name: string;
  readonly shortNames: readonly string[];
  readonly wild: 'deuces' | 'joker' | null;
}

/** Add new games at the end: a slot host knows each game that has tiers by its place in this list. */
export const GAMES = {
  jacks_or_better: { name: 'Jacks or Better', shortNames: ['jacks', 'job'], wild: null },
  bonus_poker: { name: 'Bonus Poker', shortNames: ['bonus'], wild: null },
  bonus_poker_deluxe: { name: 'Bonus Poker Deluxe', shortNames: ['deluxe'], wild: null },
  double_bonus: { name: 'Double Bonus', shortNames: ['db'], wild: null },
  double_double_bonus: { name: 'Double Double Bonus', shortNames: ['ddb'], wild: null },
  deuces_wild: { name: 'Deuces Wild', shortNames: ['deuces'], wild: 'deuces' },
  joker_poker: { name: 'Joker Poker', shortNames: ['joker'], wild: 'joker' },
  triple_double_bonus: { name: 'Triple Double Bonus', shortNames: ['tdb'], wild: null },
  bonus_deuces_wild: { name: 'Bonus Deuces Wild', shortNames: ['bdw', 'bonus_deuces'], wild: 'deuces' },
} as const satisfies Record<string, Game>;
export type GameId = keyof typeof GAMES;
export const GAME_IDS = Object.keys(GAMES) as GameId[];

export const deckSizeOf = (game: GameId): number => (GAMES[game].wild === 'joker' ? 53 : 52);

/** Folds case, spaces and dashes, so that `Ultimate X Multi` reads as `ultimate_x_multi`. */
export const toIdentifier = (text: string): string =>
  text
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, '_');

/** Finds a game by its id, short name or full name. */
export function findGame(text: string): GameId | undefined {
  const wanted = toIdentifier(text);
  return GAME_IDS.find((id) => [id, toIdentifier(GAMES[id].name), ...GAMES[id].shortNames].includes(wanted));
}
