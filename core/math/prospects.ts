import { seededRandom } from '../game/random.ts';
import type { SubsetCounts } from './subset-counts.ts';

/** A hold is a bit set over the five cards in ascending order. */
export const HOLDS = 32;
/** How many cards each hold keeps. */
export const HOLD_SIZES = new Uint8Array(HOLDS).map((_, hold) => hold.toString(2).replaceAll('0', '').length);
const SIGNS = Int8Array.from(HOLD_SIZES, (size) => (-1) ** size);

const MOST_PROSPECTS = 2 ** 18;
/** Twice as many slots as prospects, so a search always ends at an empty one. */
const SLOT_BITS = 19;

/**
 * A hold's *prospect* is the number of draws that end in each result. The four million holds of a game have far fewer
 * different prospects, so all later work is done on those. They are numbered as they are met.
 *
 * Equal prospects are found by a 64-bit fingerprint. It is linear in the counts, so inclusion and exclusion can be
 * done on the fingerprints alone, and the counts are worked out only for a prospect that is new.
 */
export class Prospects {
  /** Results are the pay table's categories, and then no win. */
  readonly width: number;
  count = 0;
  /** The number of draws of each prospect. */
  readonly draws = new Int32Array(MOST_PROSPECTS);
  /** The two halves of the fingerprint of each row of the subsets. */
  protected readonly rowLows: Int32Array;
  protected readonly rowHighs: Int32Array;

  /** `width` counts for each prospect. */
  private readonly ways: Int32Array;
  private readonly prints = new Int32Array(2 * MOST_PROSPECTS);
  /** An open hash table of prospects, each plus one. */
  private readonly slots = new Int32Array(2 ** SLOT_BITS);

  constructor(protected readonly subsets: SubsetCounts) {
    const random = seededRandom(1);
    const factors = (): number[] => Array.from({ length: subsets.width }, () => random(2 ** 32) - 2 ** 31);
    this.width = subsets.width;
    this.ways = new Int32Array(MOST_PROSPECTS * this.width);
    this.rowLows = new Int32Array(weighRows(subsets, factors()));
    this.rowHighs = new Int32Array(weighRows(subsets, factors()));
  }

  /** The prospect of one hold. From `at`, `rows` has the row of the subsets for each hold of its deal. */
  protected prospectOf(rows: Uint16Array, at: number, hold: number): number {
    let low = 0;
    let high = 0;
    for (let larger = hold; larger < HOLDS; larger = (larger + 1) | hold) {
      low = (low + Math.imul(SIGNS[larger ^ hold]!, this.rowLows[rows[at + larger]!]!)) | 0;
      high = (high + Math.imul(SIGNS[larger ^ hold]!, this.rowHighs[rows[at + larger]!]!)) | 0;
    }
    return this.find(rows, at, hold, low, high);
  }

  /** The same, for a hold whose fingerprint is known. */
  protected find(rows: Uint16Array, at: number, hold: number, low: number, high: number): number {
    const { prints, slots } = this;
    for (let slot = high >>> (32 - SLOT_BITS); ; slot = (slot + 1) & (slots.length - 1)) {
      const prospect = slots[slot]! - 1;
      if (prospect < 0) return this.add(rows, at, hold, low, high, slot);
      if (prints[2 * prospect] === low && prints[2 * prospect + 1] === high) return prospect;
    }
  }

  chance(prospect: number, result: number): number {
    return this.ways[prospect * this.width + result]! / this.draws[prospect]!;
  }

  /** The mean of a figure that is given by result. Whole figures that tie come out exactly equal. */
  mean(prospect: number, byResult: readonly number[]): number {
    const { width, ways } = this;
    let sum = 0;
    for (let result = 0; result < width; result++) sum += ways[prospect * width + result]! * byResult[result]!;
    return sum / this.draws[prospect]!;
  }

  /** Of every prospect that has been met so far. */
  means(byResult: readonly number[]): Float64Array {
    const { width, ways, draws, count } = this;
    const means = weighRows({ width, counts: ways.subarray(0, count * width) }, byResult);
    for (let prospect = 0; prospect < count; prospect++) means[prospect]! /= draws[prospect]!;
    return means;
  }

  /**
   * Breaks every tie, so that figures and hints describe one strategy. It is negative if `a` is preferred: for losing
   * less often, or else for ending less often in the lowest categories, or else for drawing fewer cards.
   */
  compare(a: number, b: number): number {
    for (let result = this.width - 1; a !== b && result >= 0; result--) {
      const lead = this.chance(a, result) - this.chance(b, result);
      if (lead !== 0) return lead;
    }
    return this.draws[a]! - this.draws[b]!;
  }

  private add(rows: Uint16Array, at: number, hold: number, low: number, high: number, slot: number): number {
    const { width, ways } = this;
    const { counts } = this.subsets;
    const prospect = this.count++;
    if (prospect >= MOST_PROSPECTS) throw new Error(`This game has over ${MOST_PROSPECTS} different draws.`);
    this.slots[slot] = prospect + 1;
    this.prints[2 * prospect] = low;
    this.prints[2 * prospect + 1] = high;
    const to = prospect * width;
    for (let larger = hold; larger < HOLDS; larger = (larger + 1) | hold) {
      const sign = SIGNS[larger ^ hold]!;
      const from = rows[at + larger]! * width;
      for (let result = 0; result < width; result++) ways[to + result]! += Math.imul(sign, counts[from + result]!);
    }
    for (let result = 0; result < width; result++) this.draws[prospect]! += ways[to + result]!;
    return prospect;
  }
}

/** For each row of the subsets, the sum of its counts times a figure that is given by result. */
export function weighRows({ width, counts }: Omit<SubsetCounts, 'rowOf'>, byResult: readonly number[]): Float64Array {
  const [sums, figures] = [new Float64Array(counts.length / width), Float64Array.from(byResult)];
  for (let row = 0; row < sums.length; row++) {
    let sum = 0;
    for (let result = 0; result < width; result++) sum += counts[row * width + result]! * figures[result]!;
    sums[row] = sum;
  }
  return sums;
}
