import { JOKER } from '../game/cards.ts';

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
    holdings[lengths[ranks]!]?.push(ranks);
  }
  return holdings;
}

/** Sorts a few cards in place, faster than the built-in sort does. */
export function sortCards(cards: Uint8Array, start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const card = cards[next]!;
    let place = next;
    for (; place > start && cards[place - 1]! > card; place--) cards[place] = cards[place - 1]!;
    cards[place] = card;
  }
}

/** Five cards of 53 have the most classes. */
const MOST_CLASSES = 150_891;

/** Lists the classes directly: in a class's chosen set, each suit's holding is no greater than the one before. */
export function suitClasses(deckSize: number, size: number): SuitClasses {
  const holdings = holdingsUpTo(size);
  const cards = new Uint8Array(MOST_CLASSES * size);
  const members = new Uint8Array(MOST_CLASSES);
  // A place that the suits leave unfilled is the joker's.
  const set = new Uint8Array(size);
  let count = 0;

  /** `ties` counts the suits so far that hold the same as the last one; swapping those gives no new set. */
  const fill = (suit: number, left: number, most: number, last: number, ties: number, sets: number): void => {
    if (left === 0) {
      for (let empty = 2; empty <= SUIT_COUNT - suit; empty++) sets /= empty;
      for (let place = 0; place < size; place++) cards[count * size + place] = set[place]!;
      sortCards(cards, count * size, (count + 1) * size);
      members[count++] = sets;
      return;
    }
    for (let length = Math.min(left, most); length * (SUIT_COUNT - suit) >= left; length--) {
      for (const ranks of holdings[length]!) {
        if (length === most && ranks > last) break;
        for (let rest = ranks, place = left; rest; rest &= rest - 1) {
          set[--place] = (31 - Math.clz32(rest & -rest)) * SUIT_COUNT + suit;
        }
        const tied = ranks === last ? ties + 1 : 1;
        fill(suit + 1, left - length, length, ranks, tied, sets / tied);
      }
    }
  };

  fill(0, size, size, 1 << RANK_COUNT, 0, 24);
  if (deckSize > JOKER && size > 0) {
    set[size - 1] = JOKER;
    fill(0, size - 1, size, 1 << RANK_COUNT, 0, 24);
  }
  return { count, cards: cards.subarray(0, count * size), members: members.subarray(0, count) };
}

/** The 24 renamings of the suits, each as the card that every card becomes. */
export const SUIT_RENAMINGS: readonly Uint8Array[] = Array.from({ length: 256 }, (_, code) =>
  [0, 2, 4, 6].map((shift) => (code >> shift) & 3),
)
  .filter((suits) => new Set(suits).size === SUIT_COUNT)
  .map((suits) => new Uint8Array(JOKER + 1).map((_, card) => (card === JOKER ? card : (card & ~3) | suits[card & 3]!)));
