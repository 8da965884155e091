import { type Card, HAND_SIZE } from '../game/cards.ts';
import { deckSizeOf } from '../game/names.ts';
import { Recent } from '../game/recent.ts';
import type { PayTable } from '../game/rules.ts';
import { NO_WIN, rankingOf, type Scorer, scorerFor } from '../game/scorer.ts';
import { HOLD_SIZES, HOLDS, Prospects, weighRows } from './prospects.ts';
import { choose, countSubsets, SUBSET_STEPS } from './subset-counts.ts';
import { suitClasses } from './suit-classes.ts';

const HOLD_ALL = HOLDS - 1;
const RECENT_BITS = 15;

/** Inclusion and exclusion over two cards, which are `bit` and `2 * bit` of a hold. */
function excludeTwo(values: Int32Array, at: number, bit: number): void {
  const both = values[at + 3 * bit]!;
  const first = (values[at + bit]! - both) | 0;
  const second = values[at + 2 * bit]!;
  values[at] = values[at]! - second - first;
  values[at + bit] = first;
  values[at + 2 * bit] = second - both;
}

/** From a sum over the hands that contain each hold, the sum over those that also have none of its discards. */
function sumDraws(byRow: Int32Array, rows: Int32Array, into: Int32Array): void {
  for (let hold = 0; hold < HOLDS; hold++) into[hold] = byRow[rows[hold]!]!;
  for (let at = 0; at < HOLDS; at += 4) excludeTwo(into, at, 1);
  for (let at = 0; at < 4; at++) {
    excludeTwo(into, at, 4);
    excludeTwo(into, at + 16, 4);
  }
  for (let at = 0; at < 16; at++) into[at]! -= into[at + 16]!;
}

/** Every hold of every deal of one game, with one deal standing for each suit class. */
export class HoldTable extends Prospects {
  /** How many deals there are, and how many of them each suit class stands for. */
  readonly deals: number;
  readonly members: Uint8Array;

  private readonly cards: Uint8Array;
  private readonly scorer: Scorer;
  private readonly drawsByHold: Float64Array;
  private all: Int32Array | undefined;
  /** Entries of a fingerprint and its prospect. */
  private readonly recent = new Int32Array(3 * 2 ** RECENT_BITS);
  private readonly numbers = new Int32Array(HOLDS);
  private readonly rows = new Int32Array(HOLDS);
  private readonly low = new Int32Array(HOLDS);
  private readonly high = new Int32Array(HOLDS);

  constructor(table: PayTable) {
    super(countSubsets(table));
    const deckSize = deckSizeOf(table.game);
    ({ cards: this.cards, members: this.members } = suitClasses(deckSize, HAND_SIZE));
    this.scorer = scorerFor(table);
    this.deals = choose(deckSize, HAND_SIZE);
    this.drawsByHold = Float64Array.from(HOLD_SIZES, (size) => choose(deckSize - HAND_SIZE, HAND_SIZE - size));
  }

  /** For each suit class, the prospect with the highest mean of whole pays that are given by result. */
  bestProspects(pays: readonly number[]): Int32Array {
    const { width, counts, rowOf } = this.subsets;
    // No hold can win more than all hands together.
    if (pays.reduce((sum, pay, result) => sum + pay * counts[rowOf[0]! * width + result]!, 0) >= 2 ** 31) {
      throw new Error('These pays are too large to analyse.');
    }
    const rowPays = weighRows(this.subsets, pays);
    const best = new Int32Array(this.members.length);
    for (let deal = 0; deal < best.length; deal++) best[deal] = this.bestProspect(deal, rowPays);
    return best;
  }

  /** The prospects of the 32 holds of each suit class. Only Ultimate X needs them, so they are found on demand. */
  everyProspect(): Int32Array {
    if (this.all) return this.all;
    const all = new Int32Array(this.members.length * HOLDS);
    for (let deal = 0; deal < this.members.length; deal++)
      this.identify(this.cards, deal * HAND_SIZE, all, deal * HOLDS);
    return (this.all = all);
  }

  /** The prospects of the 32 holds of any five cards, given in ascending order. */
  prospectsOf(sorted: readonly Card[]): Int32Array {
    const prospects = new Int32Array(HOLDS);
    this.identify(Uint8Array.from(sorted), 0, prospects, 0);
    return prospects;
  }

  private findRows(cards: Uint8Array, at: number): Int32Array {
    const { numbers, rows } = this;
    const { rowOf, width } = this.subsets;
    const category = this.scorer.score(cards[at]!, cards[at + 1]!, cards[at + 2]!, cards[at + 3]!, cards[at + 4]!);
    const noWin = width - 1;
    rows[0] = rowOf[0]!;
    rows[HOLD_ALL] = category === NO_WIN ? noWin : category;
    for (let last = 0; last < HAND_SIZE; last++) {
      const card = cards[at + last]!;
      const bit = 1 << last;
      for (let before = 0; before < bit && before + bit < HOLD_ALL; before++) {
        const number = numbers[before]! + SUBSET_STEPS[HOLD_SIZES[before]! * 64 + card]!;
        numbers[before + bit] = number;
        rows[before + bit] = rowOf[number]!;
      }
    }
    return rows;
  }

  private bestProspect(deal: number, rowPays: Int32Array): number {
    const { low: totals, drawsByHold } = this;
    const rows = this.findRows(this.cards, deal * HAND_SIZE);
    sumDraws(rowPays, rows, totals);
    let bestMean = -1;
    let leaders = 0;
    for (let hold = 0; hold < HOLDS; hold++) {
      const mean = totals[hold]! / drawsByHold[hold]!;
      if (mean < bestMean) continue;
      leaders = (mean === bestMean ? leaders : 0) | (1 << hold);
      bestMean = mean;
    }
    let best = -1;
    for (; leaders !== 0; leaders &= leaders - 1) {
      const prospect = this.prospectOf(rows, 31 - Math.clz32(leaders & -leaders));
      if (best < 0 || this.compare(prospect, best) < 0) best = prospect;
    }
    return best;
  }

  private identify(cards: Uint8Array, at: number, into: Int32Array, intoAt: number): void {
    const { low, high, recent } = this;
    const rows = this.findRows(cards, at);
    sumDraws(this.rowLows, rows, low);
    sumDraws(this.rowHighs, rows, high);
    for (let hold = 0; hold < HOLDS; hold++) {
      // Neighbouring deals share most prospects, so a small table of recent ones spares the large one.
      const lowPrint = low[hold]!;
      const highPrint = high[hold]!;
      const entry = (lowPrint >>> (32 - RECENT_BITS)) * 3;
      if (recent[entry] !== lowPrint || recent[entry + 1] !== highPrint) {
        recent[entry] = lowPrint;
        recent[entry + 1] = highPrint;
        recent[entry + 2] = this.find(rows, hold, lowPrint, highPrint);
      }
      into[intoAt + hold] = recent[entry + 2]!;
    }
  }
}

const holdTables = new Recent<HoldTable>(6);

/** The schedules of a game share a table, unless they rank its categories differently. */
export const holdTableFor = (table: PayTable): HoldTable =>
  holdTables.get(rankingOf(table), () => new HoldTable(table));
