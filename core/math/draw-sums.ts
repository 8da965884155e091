// The solver's inner loops. From sums over the hands that contain each hold, inclusion and exclusion gives the sums
// over those that also have none of its discards. A hold is a bit set; `rows` has the 32 rows of each deal.
import { HOLDS } from './prospects.ts';

const partial = new Float64Array(HOLDS);

/** Excludes the first three cards, for each way to hold the last two. Whole sums below 2^53 stay exact. */
function excludeThree(byRow: Float64Array, rows: Uint16Array, at: number): void {
  for (let hold = 0; hold < HOLDS; hold += 8, at += 8) {
    const s7 = byRow[rows[at + 7]!]!;
    const s6 = byRow[rows[at + 6]!]! - s7;
    const r5 = byRow[rows[at + 5]!]!;
    const r4 = byRow[rows[at + 4]!]! - r5;
    const r3 = byRow[rows[at + 3]!]!;
    const r2 = byRow[rows[at + 2]!]! - r3;
    const r1 = byRow[rows[at + 1]!]!;
    const r0 = byRow[rows[at]!]! - r1;
    partial[hold] = r0 - r2 - (r4 - s6);
    partial[hold + 1] = r1 - r3 - (r5 - s7);
    partial[hold + 2] = r2 - s6;
    partial[hold + 3] = r3 - s7;
    partial[hold + 4] = r4 - s6;
    partial[hold + 5] = r5 - s7;
    partial[hold + 6] = s6;
    partial[hold + 7] = s7;
  }
}

/** The sum for each hold, modulo 2^32. */
export function sumDraws(byRow: Float64Array, rows: Uint16Array, at: number, into: Int32Array): void {
  excludeThree(byRow, rows, at);
  for (let hold = 0; hold < 8; hold++) {
    const both = partial[hold + 24]!;
    const fifth = partial[hold + 16]! - both;
    const fourth = partial[hold + 8]!;
    into[hold] = partial[hold]! - fourth - fifth;
    into[hold + 8] = fourth - both;
    into[hold + 16] = fifth;
    into[hold + 24] = both;
  }
}

/** The holds whose sum, times the weight for their size, is the highest: as a bit set of holds. */
export function leadingHolds(byRow: Float64Array, rows: Uint16Array, at: number, weights: Float64Array): number {
  excludeThree(byRow, rows, at);
  let best = -1;
  let leaders = 0;
  for (let hold = 0; hold < 8; hold++) {
    const both = partial[hold + 24]!;
    const fifth = partial[hold + 16]! - both;
    const fourth = partial[hold + 8]!;
    const a = (partial[hold]! - fourth - fifth) * weights[hold]!;
    const b = (fourth - both) * weights[hold + 8]!;
    const c = fifth * weights[hold + 16]!;
    const d = both * weights[hold + 24]!;
    if (a < best && b < best && c < best && d < best) continue;
    const top = Math.max(a, b, c, d);
    const tied = (+(a === top) | (+(b === top) << 8) | (+(c === top) << 16) | (+(d === top) << 24)) << hold;
    leaders = top === best ? leaders | tied : tied;
    best = top;
  }
  return leaders;
}
