import { HAND_SIZE } from '../game/cards.ts';
import { deckSizeOf } from '../game/names.ts';
import type { PayTable } from '../game/rules.ts';
import { NO_WIN, scorerFor } from '../game/scorer.ts';
import { sortCards, SUIT_RENAMINGS, suitClasses } from './suit-classes.ts';

export function choose(items: number, taken: number): number {
  let ways = 1;
  for (let step = 0; step < taken; step++) ways = (ways * (items - step)) / (step + 1);
  return ways;
}

/**
 * Numbers every set of up to four cards, the empty one as 0. A set's number is the sum, over its cards in ascending
 * order, of `SUBSET_STEPS[place * 64 + card]`: the combinatorial number system, with the sizes laid end to end.
 */
export const SUBSET_STEPS = new Int32Array(4 * 64).map((_, at) => choose(at & 63, (at >> 6) + 1) + choose(53, at >> 6));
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

function shareRow(rowOf: Uint16Array, set: Uint8Array, renamed: Uint8Array, row: number): void {
  for (const renaming of SUIT_RENAMINGS) {
    for (let place = 0; place < set.length; place++) renamed[place] = renaming[set[place]!]!;
    sortCards(renamed, 0, set.length);
    rowOf[numberOf(renamed)] = row;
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
    const [a, b, c, d] = [set[0]!, set[1]!, set[2]!, set[3]!];
    for (let card = 0; card < deckSize; card++) {
      if (card === a || card === b || card === c || card === d) continue;
      const category = scorer.score(a, b, c, d, card);
      counts[at + (category === NO_WIN ? noWin : category)]!++;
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
    const [set, renamed] = [new Uint8Array(size), new Uint8Array(size)];
    for (let index = 0; index < count; index++, row++) {
      for (let place = 0; place < size; place++) set[place] = cards[index * size + place]!;
      (size === 4 ? scoreCompletions : sumLargerSets)(set, row * width);
      shareRow(rowOf, set, renamed, row);
    }
  }
  return { width, rowOf, counts };
}
