import { type Card, HAND_SIZE, JOKER, rankOf, suitOf } from './cards.ts';
import type { Category } from './categories.ts';
import { type GameId, GAMES } from './names.ts';

const [DEUCE, THREE, FOUR, FIVE, JACK, KING, ACE] = [0, 1, 2, 3, 9, 11, 12];

/** Each run of five ranks as a bit set, from ace-to-five up to the royal. */
const RUNS = [0b1_0000_0000_1111, ...Array.from({ length: 9 }, (_, low) => 0b11111 << low)];
const ROYAL_RUN = RUNS.at(-1)!;

export function isWild(game: GameId, card: Card): boolean {
  return card === JOKER || (GAMES[game].wild === 'deuces' && rankOf(card) === DEUCE);
}

/** Every category that the hand can be read as. The pay table then chooses the one that pays most. */
export function classify(game: GameId, hand: readonly Card[]): Record<Category, boolean> {
  const naturals = hand.filter((card) => !isWild(game, card));
  const wilds = HAND_SIZE - naturals.length;
  const counts = new Array<number>(ACE + 1).fill(0);
  let ranks = 0;
  for (const card of naturals) {
    counts[rankOf(card)]!++;
    ranks |= 1 << rankOf(card);
  }
  const [most = 0, second = 0] = counts.filter(Boolean).sort((a, b) => b - a);

  const flush = naturals.every((card) => suitOf(card) === suitOf(naturals[0]!));
  const fits = (run: number): boolean => most === 1 && (ranks & ~run) === 0;
  const straight = RUNS.some(fits);
  const royal = flush && fits(ROYAL_RUN);
  const canMake = (size: number, low: number, high: number): boolean =>
    counts.some((count, rank) => rank >= low && rank <= high && count + wilds >= size);
  const kicker = counts.indexOf(1);
  const lowKicker = kicker >= DEUCE && kicker <= FOUR;

  return {
    royal_flush: royal && wilds === 0,
    four_deuces_with_ace: wilds === 4 && kicker === ACE,
    four_deuces: wilds === 4,
    wild_royal: royal && wilds > 0,
    five_aces: canMake(5, ACE, ACE),
    five_3_5: canMake(5, THREE, FIVE),
    five_6_k: canMake(5, FIVE + 1, KING),
    five_of_a_kind: most + wilds === 5,
    straight_flush: straight && flush,
    four_aces_kicker_2_4: canMake(4, ACE, ACE) && lowKicker,
    four_2_4_kicker_a_4: canMake(4, DEUCE, FOUR) && (lowKicker || kicker === ACE),
    four_aces: canMake(4, ACE, ACE),
    four_2_4: canMake(4, DEUCE, FOUR),
    four_5_k: canMake(4, FIVE, KING),
    four_of_a_kind: most + wilds >= 4,
    full_house: most <= 3 && most + second + wilds === 5,
    flush,
    straight,
    three_of_a_kind: most + wilds >= 3,
    two_pair: Math.min(most, 2) + Math.min(second, 2) + wilds >= 4,
    kings_or_better: canMake(2, KING, ACE),
    jacks_or_better: canMake(2, JACK, ACE),
  };
}
