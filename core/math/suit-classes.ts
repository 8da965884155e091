import { HAND_SIZE, JOKER } from '../game/cards.ts';

const RANK_COUNT = 13;
const SUIT_COUNT = 4;

/** One set of cards out of each family of sets that differ only by a renaming of the suits. */
export interface SuitClasses {
  readonly count: number;
  /** `size` cards for each class, ascending. */
  readonly cards: Uint8Array;
  /** How many sets each class stands for. */
  readonly members: Uint8Array;
}

/** Every holding of one suit, as a bit set of ranks, by its number of cards. */
function holdingsUpTo(size: number): number[][] {
  const holdings = Array.from({ length: size + 1 }, (): number[] => []);
  const lengths = new Uint8Array(1 << RANK_COUNT);
  for (let ranks = 0; ranks < lengths.length; ranks++) {
    lengths[ranks] = lengths[ranks >> 1]! + (ranks & 1);
    if (lengths[ranks]! <= size) holdings[lengths[ranks]!]!.push(ranks);
  }
  return holdings;
}

let knownHoldings: number[][] | undefined;

/** A set of cards is two bit sets, of the cards below this one and of the rest. Read off, they are in order. */
const HIGH_CARDS = 28;
const LOW_RANKS = HIGH_CARDS / SUIT_COUNT;

/** For each bit set of seven ranks, the bit set of those clubs. */
const CLUBS = new Int32Array(1 << LOW_RANKS);
for (let ranks = 1; ranks < CLUBS.length; ranks++) CLUBS[ranks] = (CLUBS[ranks >> 1]! << SUIT_COUNT) | (ranks & 1);

/** By the last suit that holds a card: the orders of the empty suits after it, which are all alike. */
const EMPTY_ORDERS = [6, 2, 1, 1];

/** Five cards of 53 have the most classes. */
const MOST_CLASSES = 150_891;

/** Lists the classes directly: in a class's chosen set, each suit's holding is no greater than the one before. */
export function suitClasses(deckSize: number, size: number): SuitClasses {
  const holdings = (knownHoldings ??= holdingsUpTo(HAND_SIZE));
  const cards = new Uint8Array(MOST_CLASSES * size);
  const members = new Uint8Array(MOST_CLASSES);
  let [count, filled] = [0, 0];

  const add = (low: number, high: number, sets: number): void => {
    for (; low !== 0; low &= low - 1) cards[filled++] = 31 - Math.clz32(low & -low);
    for (; high !== 0; high &= high - 1) cards[filled++] = HIGH_CARDS + 31 - Math.clz32(high & -high);
    members[count++] = sets;
  };

  /** `ties` counts the suits so far that hold the same as the last one; swapping those gives no new set. */
  const fill = (
    suit: number,
    left: number,
    most: number,
    last: number,
    ties: number,
    sets: number,
    low: number,
    high: number,
  ): void => {
    for (let length = Math.min(left, most); length * (SUIT_COUNT - suit) >= left; length--) {
      const ofLength = holdings[length]!;
      for (let index = 0; index < ofLength.length; index++) {
        const ranks = ofLength[index]!;
        if (length === most && ranks > last) break;
        const tied = ranks === last ? ties + 1 : 1;
        const nextLow = low | (CLUBS[ranks & (CLUBS.length - 1)]! << suit);
        const nextHigh = high | (CLUBS[ranks >> LOW_RANKS]! << suit);
        if (length === left) add(nextLow, nextHigh, sets / tied / EMPTY_ORDERS[suit]!);
        else fill(suit + 1, left - length, length, ranks, tied, sets / tied, nextLow, nextHigh);
      }
    }
  };
  const fillAround = (left: number, high: number): void =>
    left === 0 ? add(0, high, 1) : fill(0, left, size, 1 << RANK_COUNT, 0, 24, 0, high);

  fillAround(size, 0);
  if (deckSize > JOKER && size > 0) fillAround(size - 1, 1 << (JOKER - HIGH_CARDS));
  return { count, cards: cards.subarray(0, count * size), members: members.subarray(0, count) };
}

/** The 24 renamings of the suits, each as the card that every card becomes. From the joker up, none changes. */
export const SUIT_RENAMINGS: readonly Uint8Array[] = Array.from({ length: 256 }, (_, code) =>
  [0, 2, 4, 6].map((shift) => (code >> shift) & 3),
)
  .filter((suits) => new Set(suits).size === SUIT_COUNT)
  .map((suits) => new Uint8Array(64).map((_, card) => (card >= JOKER ? card : (card & ~3) | suits[card & 3]!)));
