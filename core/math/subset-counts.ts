import { HAND_SIZE } from '../game/cards.ts';
import { deckSizeOf } from '../game/names.ts';
import type { PayTable } from '../game/rules.ts';
import { NO_WIN, scorerFor } from '../game/scorer.ts';
import { SUIT_RENAMINGS, suitClasses } from './suit-classes.ts';

export function choose(items: number, taken: number): number {
  let ways = 1;
  for (let step = 0; step < taken; step++) ways = (ways * (items - step)) / (step + 1);
  return ways;
}

/** It fills the places that a small set leaves empty. It is above every card, and adds nothing to a number. */
const NO_CARD = 53;

/**
 * Numbers every set of up to four cards, the empty one as 0. A set's number is the sum, over its cards in ascending
 * order, of `SUBSET_STEPS[place * 64 + card]`: the combinatorial number system, with the sizes laid end to end.
 */
export const SUBSET_STEPS = new Int32Array(4 * 64).map((_, at) =>
  (at & 63) >= NO_CARD ? 0 : choose(at & 63, (at >> 6) + 1) + choose(53, at >> 6),
);
const SUBSET_COUNT = [0, 1, 2, 3, 4].reduce((sum, size) => sum + choose(53, size), 0);

function numberOf(sorted: Uint8Array): number {
  let number = 0;
  for (let place = 0; place < sorted.length; place++) number += SUBSET_STEPS[place * 64 + sorted[place]!]!;
  return number;
}

/** For each set of up to four cards, how many five-card hands that contain it end in each result. */
export interface SubsetCounts {
  /** Results are the pay table's categories, and then no win. */
  readonly width: number;
  /** The row of each set, by its number. Sets of one suit class share a row. */
  readonly rowOf: Uint16Array;
  /** `width` counts a row. The first rows stand for whole hands: row `r` is one hand with result `r`. */
  readonly counts: Int32Array;
}

function shareRow(rowOf: Uint16Array, set: Uint8Array, row: number): void {
  const cardAt = (place: number): number => (place < set.length ? set[place]! : NO_CARD);
  const first = cardAt(0);
  const second = cardAt(1);
  const third = cardAt(2);
  const fourth = cardAt(3);
  for (let index = 0; index < SUIT_RENAMINGS.length; index++) {
    const renaming = SUIT_RENAMINGS[index]!;
    const a = renaming[first]!;
    const b = renaming[second]!;
    const c = renaming[third]!;
    const d = renaming[fourth]!;
    // A card's place is the number of cards below it, so nothing needs sorting.
    const number =
      SUBSET_STEPS[(+(b < a) + +(c < a) + +(d < a)) * 64 + a]! +
      SUBSET_STEPS[(+(a < b) + +(c < b) + +(d < b)) * 64 + b]! +
      SUBSET_STEPS[(+(a < c) + +(b < c) + +(d < c)) * 64 + c]! +
      SUBSET_STEPS[(+(a < d) + +(b < d) + +(c < d)) * 64 + d]!;
    rowOf[number] = row;
  }
}

export function countSubsets(table: PayTable): SubsetCounts {
  const [deckSize, scorer, width] = [deckSizeOf(table.game), scorerFor(table), table.categories.length + 1];
  const noWin = width - 1;
  const bySize = [0, 1, 2, 3, 4].map((size) => suitClasses(deckSize, size));
  const rowOf = new Uint16Array(SUBSET_COUNT);
  const counts = new Int32Array(bySize.reduce((rows, { count }) => rows + count, width) * width);
  for (let result = 0; result < width; result++) counts[result * width + result] = 1;

  const scoreCompletions = (set: Uint8Array, at: number): void => {
    const a = set[0]!;
    const b = set[1]!;
    const c = set[2]!;
    const d = set[3]!;
    // Where suits cannot matter, one card stands for those of its rank. The joker is a rank of one card.
    const shift = scorer.canBeSuited(a, b, c, d) ? 0 : 2;
    for (let group = 0; group << shift < deckSize; group++) {
      const taken =
        +(a >> shift === group) + +(b >> shift === group) + +(c >> shift === group) + +(d >> shift === group);
      const left = Math.min(1 << shift, deckSize - (group << shift)) - taken;
      if (left === 0) continue;
      let card = group << shift;
      while (card === a || card === b || card === c || card === d) card++;
      const category = scorer.score(a, b, c, d, card);
      counts[at + (category === NO_WIN ? noWin : category)]! += left;
    }
  };

  const sumLargerSets = (set: Uint8Array, at: number): void => {
    const larger = new Uint8Array(set.length + 1);
    larger.set(set, 1);
    // The added card's place moves up the set as the card passes each of its members.
    for (let card = 0, place = 0; card < deckSize; card++) {
      larger[place] = card;
      if (place < set.length && set[place] === card) {
        place++;
        continue;
      }
      const from = rowOf[numberOf(larger)]! * width;
      for (let result = 0; result < width; result++) counts[at + result]! += counts[from + result]!;
    }
    // A hand was reached once through each of its cards that the set lacks.
    for (let result = 0; result < width; result++) counts[at + result]! /= HAND_SIZE - set.length;
  };

  let row = width;
  for (let size = 4; size >= 0; size--) {
    const { count, cards } = bySize[size]!;
    const set = new Uint8Array(size);
    for (let index = 0; index < count; index++, row++) {
      for (let place = 0; place < size; place++) set[place] = cards[index * size + place]!;
      (size === 4 ? scoreCompletions : sumLargerSets)(set, row * width);
      shareRow(rowOf, set, row);
    }
  }
  return { width, rowOf, counts };
}
