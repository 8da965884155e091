import { HOLDS } from './deals.ts';
import type { Prospects } from './prospects.ts';

/**
 * Finds the best hold of one Ultimate X deal for rising sums of the multipliers. A hold's total is a straight line in
 * that sum: its slope is the mean pay, and it starts at the worth of the bank that the hold earns.
 */
export class Contest {
  /** The holds that may still win are `field[start]` up to `field[end - 1]`. */
  private field: Int32Array;
  private start = 0;
  private end = 0;
  private readonly rivals = new Int32Array(HOLDS);

  constructor(
    private readonly holds: Prospects,
    private readonly values: Float64Array,
    private readonly futures: Float64Array,
  ) {
    this.field = this.rivals;
  }

  open(prospects: Int32Array, start: number, end: number): void {
    this.field = prospects;
    this.start = start;
    this.end = end;
  }

  bestAt(sum: number): number {
    const { field, start, values, futures } = this;
    let best = -1;
    let bestTotal = -Infinity;
    for (let at = start; at < this.end; at++) {
      const prospect = field[at]!;
      const total = sum * values[prospect]! + futures[prospect]!;
      if (total > bestTotal || (total === bestTotal && this.holds.compare(prospect, best) < 0)) {
        best = prospect;
        bestTotal = total;
      }
    }
    return best;
  }

  /** The least sum at which another hold is as good as `leader`. Holds with a lower slope leave the field. */
  overtakenAt(leader: number): number {
    const { field, end, rivals, values, futures } = this;
    let sum = 2 ** 20;
    let left = 0;
    for (let at = this.start; at < end; at++) {
      const prospect = field[at]!;
      const gain = values[prospect]! - values[leader]!;
      if (gain < 0) continue;
      rivals[left++] = prospect;
      if (gain > 0) sum = Math.min(sum, (futures[leader]! - futures[prospect]!) / gain);
    }
    this.field = rivals;
    this.start = 0;
    this.end = left;
    return Math.ceil(sum) | 0;
  }
}
