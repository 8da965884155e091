import { type Card, HAND_SIZE } from '../game/cards.ts';
import { deckSizeOf } from '../game/names.ts';
import { Recent } from '../game/recent.ts';
import type { PayTable } from '../game/rules.ts';
import { NO_WIN, rankingOf, type Scorer, scorerFor } from '../game/scorer.ts';
import { leadingHolds, sumDraws } from './draw-sums.ts';
import { HOLD_SIZES, HOLDS, Prospects, weighRows } from './prospects.ts';
import { choose, countSubsets, SUBSET_STEPS } from './subset-counts.ts';
import { type SuitClasses, suitClasses } from './suit-classes.ts';

const HOLD_ALL = HOLDS - 1;
const RECENT_BITS = 15;

const dealClasses = new Recent<SuitClasses>(2);

/** Every hold of every deal of one game, with one deal standing for each suit class. */
export class HoldTable extends Prospects {
  /** How many deals there are, and how many of them each suit class stands for. */
  readonly deals: number;
  readonly members: Uint8Array;

  private readonly scorer: Scorer;
  /** For each suit class, the row of the subsets of each of its 32 holds. */
  private readonly rows: Uint16Array;
  /** Times these, the sums over the draws of holds of any size compare as their means do, and are still whole. */
  private readonly weights: Float64Array;
  /** The last pays that were solved, and for each suit class its best holds and the prospect chosen among them. */
  private lastPays: readonly number[] | null = null;
  private readonly leaders: Int32Array;
  private readonly choices: Int32Array;
  private all: Int32Array | undefined;
  /** Entries of a fingerprint and its prospect. */
  private readonly recent = new Int32Array(3 * 2 ** RECENT_BITS);
  private readonly wideLows = new Float64Array(this.rowLows);
  private readonly wideHighs = new Float64Array(this.rowHighs);
  private readonly numbers = new Int32Array(8);
  private readonly low = new Int32Array(HOLDS);
  private readonly high = new Int32Array(HOLDS);

  constructor(table: PayTable) {
    super(countSubsets(table));
    const deckSize = deckSizeOf(table.game);
    const { count, cards, members } = dealClasses.get(String(deckSize), () => suitClasses(deckSize, HAND_SIZE));
    const drawsOf = (size: number): number => choose(deckSize - HAND_SIZE, HAND_SIZE - size);
    this.members = members;
    this.scorer = scorerFor(table);
    this.deals = choose(deckSize, HAND_SIZE);
    this.weights = Float64Array.from(HOLD_SIZES, (size) => (HAND_SIZE * drawsOf(0)) / drawsOf(size));
    this.leaders = new Int32Array(count);
    this.choices = new Int32Array(count);
    this.rows = new Uint16Array(count * HOLDS);
    for (let deal = 0; deal < count; deal++) this.findRows(cards, deal * HAND_SIZE, this.rows, deal * HOLDS);
  }

  /** For each suit class, the prospect with the highest mean of whole pays that are given by result. */
  bestProspects(pays: readonly number[]): Int32Array {
    const { rows, weights, leaders, choices } = this;
    if (Math.max(...pays) * this.deals * HOLDS > Number.MAX_SAFE_INTEGER) {
      throw new Error('These pays are too large to analyse.');
    }
    const [rowPays, stands] = [weighRows(this.subsets, pays), this.stillBest(pays)];
    for (let deal = 0; deal < choices.length; deal++) {
      if (stands[choices[deal]!] === 1) continue;
      const holds = leadingHolds(rowPays, rows, deal * HOLDS, weights);
      if (holds === leaders[deal]) continue;
      leaders[deal] = holds;
      choices[deal] = this.preferred(deal * HOLDS, holds);
    }
    this.lastPays = pays;
    return choices.slice();
  }

  /** The prospects of the 32 holds of each suit class. Only Ultimate X needs them, so they are found on demand. */
  everyProspect(): Int32Array {
    if (this.all) return this.all;
    const all = new Int32Array(this.members.length * HOLDS);
    for (let deal = 0; deal < this.members.length; deal++) this.identify(this.rows, deal * HOLDS, all);
    return (this.all = all);
  }

  /** The prospects of the 32 holds of any five cards, given in ascending order. */
  prospectsOf(sorted: readonly Card[]): Int32Array {
    const prospects = new Int32Array(HOLDS);
    const rows = new Uint16Array(HOLDS);
    this.findRows(Uint8Array.from(sorted), 0, rows, 0);
    this.identify(rows, 0, prospects);
    return prospects;
  }

  /** Where pays have only fallen, a chosen prospect that wins none of those is still the best: a 1 for each such. */
  private stillBest(pays: readonly number[]): Uint8Array {
    const [last, stands] = [this.lastPays, new Uint8Array(this.count + 1)];
    if (!last || pays.some((pay, result) => pay > last[result]!)) return stands;
    stands.fill(1);
    pays.forEach((pay, result) => {
      if (pay === last[result]) return;
      for (let prospect = 0; prospect < this.count; prospect++)
        if (this.chance(prospect, result) > 0) stands[prospect] = 0;
    });
    return stands;
  }

  private findRows(cards: Uint8Array, at: number, rows: Uint16Array, into: number): void {
    const { numbers } = this;
    const { rowOf, width } = this.subsets;
    const a = cards[at]!;
    const b = cards[at + 1]!;
    const c = cards[at + 2]!;
    const d = cards[at + 3]!;
    const e = cards[at + 4]!;
    // The numbers of the holds of the first three cards. Each is then taken alone, and with either or both of the rest.
    numbers[1] = SUBSET_STEPS[a]!;
    numbers[2] = SUBSET_STEPS[b]!;
    numbers[3] = numbers[1] + SUBSET_STEPS[64 + b]!;
    numbers[4] = SUBSET_STEPS[c]!;
    numbers[5] = numbers[1] + SUBSET_STEPS[64 + c]!;
    numbers[6] = numbers[2] + SUBSET_STEPS[64 + c]!;
    numbers[7] = numbers[3] + SUBSET_STEPS[128 + c]!;
    for (let hold = 0; hold < 8; hold++) {
      const number = numbers[hold]!;
      const place = HOLD_SIZES[hold]! * 64;
      const withFourth = number + SUBSET_STEPS[place + d]!;
      rows[into + hold] = rowOf[number]!;
      rows[into + hold + 8] = rowOf[withFourth]!;
      rows[into + hold + 16] = rowOf[number + SUBSET_STEPS[place + e]!]!;
      if (hold < 7) rows[into + hold + 24] = rowOf[withFourth + SUBSET_STEPS[place + 64 + e]!]!;
    }
    const category = this.scorer.score(a, b, c, d, e);
    rows[into + HOLD_ALL] = category === NO_WIN ? width - 1 : category;
  }

  /** The prospect that is preferred among holds of equal mean, which are given as a bit set. */
  private preferred(at: number, holds: number): number {
    let best = -1;
    for (; holds !== 0; holds &= holds - 1) {
      const prospect = this.prospectOf(this.rows, at, 31 - Math.clz32(holds & -holds));
      if (best < 0 || this.compare(prospect, best) < 0) best = prospect;
    }
    return best;
  }

  private identify(rows: Uint16Array, at: number, into: Int32Array): void {
    const { low, high, recent } = this;
    sumDraws(this.wideLows, rows, at, low);
    sumDraws(this.wideHighs, rows, at, high);
    for (let hold = 0; hold < HOLDS; hold++) {
      // Neighbouring deals share most prospects, so a small table of recent ones spares the large one.
      const lowPrint = low[hold]!;
      const highPrint = high[hold]!;
      const entry = (lowPrint >>> (32 - RECENT_BITS)) * 3;
      if (recent[entry] !== lowPrint || recent[entry + 1] !== highPrint) {
        recent[entry] = lowPrint;
        recent[entry + 1] = highPrint;
        recent[entry + 2] = this.find(rows, at, hold, lowPrint, highPrint);
      }
      into[at + hold] = recent[entry + 2]!;
    }
  }
}

const holdTables = new Recent<HoldTable>(4);

/** The schedules of a game share a table, unless they rank its categories differently. */
export const holdTableFor = (table: PayTable): HoldTable =>
  holdTables.get(rankingOf(table), () => new HoldTable(table));
