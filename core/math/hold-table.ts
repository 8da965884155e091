import { type Card, HAND_SIZE } from '../game/cards.ts';
import { deckSizeOf } from '../game/names.ts';
import { seededRandom } from '../game/random.ts';
import type { PayTable } from '../game/rules.ts';
import { NO_WIN, type Scorer, scorerFor } from '../game/scorer.ts';
import { choose, countSubsets, SUBSET_STEPS, type SubsetCounts } from './subset-counts.ts';
import { suitClasses } from './suit-classes.ts';

/** A hold is a bit set over the five cards in ascending order. */
export const HOLDS = 32;
const HOLD_ALL = HOLDS - 1;

const MOST_PROSPECTS = 2 ** 18;
const SLOTS = 2 ** 19;

/** For each hold, the last card that it keeps, and where that card's `SUBSET_STEPS` begin. */
const LAST_CARD = new Uint8Array(HOLDS).map((_, hold) => 31 - Math.clz32(hold));
const STEPS_AT = new Int32Array(HOLDS).map((_, hold) => (hold.toString(2).replaceAll('0', '').length - 1) * 64);

/** Inclusion and exclusion: turns "hands that contain these cards" into "and none of the discarded ones". */
function excludeDiscards(values: Int32Array): void {
  for (let card = 1; card < HOLDS; card <<= 1) {
    for (let hold = card; hold < HOLDS; hold = (hold + 1) | card) values[hold ^ card]! -= values[hold]!;
  }
}

/**
 * Every hold of every deal of one game. A hold's *prospect* is the number of draws that end in each result. The four
 * million holds have only some tens of thousands of different prospects, so all later work is done on those.
 *
 * Equal prospects are found by a 64-bit fingerprint. It is linear in the counts, so inclusion and exclusion can be
 * done on the fingerprints alone, and the counts are worked out only for a prospect that is new.
 */
export class HoldTable {
  /** Results are the pay table's categories, and then no win. */
  readonly width: number;
  /** How many deals there are, and how many of them each suit class stands for. */
  readonly deals: number;
  readonly members: Uint8Array;
  /** The prospect of each of the 32 holds of each suit class. */
  readonly prospects: Int32Array;
  prospectCount = 0;
  /** `width` counts for each prospect, and their sum. */
  readonly ways: Int32Array;
  readonly draws = new Int32Array(MOST_PROSPECTS);

  private readonly scorer: Scorer;
  private readonly subsets: SubsetCounts;
  /** The two halves of the fingerprint of each row of `subsets`, and of each prospect. */
  private readonly rowPrints: Int32Array;
  private readonly prints = new Int32Array(2 * MOST_PROSPECTS);
  /** An open hash table of prospects, each plus one. */
  private readonly slots = new Int32Array(SLOTS);
  private readonly numbers = new Int32Array(HOLDS);
  private readonly rows = new Int32Array(HOLDS);
  private readonly low = new Int32Array(HOLDS);
  private readonly high = new Int32Array(HOLDS);

  constructor(table: PayTable) {
    this.scorer = scorerFor(table);
    this.subsets = countSubsets(table);
    this.width = this.subsets.width;
    this.ways = new Int32Array(MOST_PROSPECTS * this.width);
    this.rowPrints = fingerprintRows(this.subsets);

    const { count, cards, members } = suitClasses(deckSizeOf(table.game), HAND_SIZE);
    this.deals = choose(deckSizeOf(table.game), HAND_SIZE);
    this.members = members;
    this.prospects = new Int32Array(count * HOLDS);
    for (let deal = 0; deal < count; deal++) this.identify(cards, deal * HAND_SIZE, this.prospects, deal * HOLDS);
  }

  /** The prospects of the 32 holds of any five cards, given in ascending order. */
  prospectsOf(sorted: readonly Card[]): Int32Array {
    const prospects = new Int32Array(HOLDS);
    this.identify(Uint8Array.from(sorted), 0, prospects, 0);
    return prospects;
  }

  chance(prospect: number, result: number): number {
    return this.ways[prospect * this.width + result]! / this.draws[prospect]!;
  }

  /** The mean, for each prospect, of a figure that is given by result. Whole figures that tie come out equal. */
  means(byResult: readonly number[]): Float64Array {
    const { width, ways, draws } = this;
    const means = new Float64Array(this.prospectCount);
    for (let prospect = 0; prospect < means.length; prospect++) {
      let sum = 0;
      for (let result = 0; result < width; result++) sum += ways[prospect * width + result]! * byResult[result]!;
      means[prospect] = sum / draws[prospect]!;
    }
    return means;
  }

  private identify(cards: Uint8Array, at: number, into: Int32Array, intoAt: number): void {
    const { numbers, rows, low, high, rowPrints, prints, slots } = this;
    const { rowOf } = this.subsets;
    const category = this.scorer.score(cards[at]!, cards[at + 1]!, cards[at + 2]!, cards[at + 3]!, cards[at + 4]!);
    rows[0] = rowOf[0]!;
    rows[HOLD_ALL] = category === NO_WIN ? this.width - 1 : category;
    for (let hold = 1; hold < HOLD_ALL; hold++) {
      const last = LAST_CARD[hold]!;
      const number = numbers[hold ^ (1 << last)]! + SUBSET_STEPS[STEPS_AT[hold]! + cards[at + last]!]!;
      numbers[hold] = number;
      rows[hold] = rowOf[number]!;
    }
    for (let hold = 0; hold < HOLDS; hold++) {
      low[hold] = rowPrints[2 * rows[hold]!]!;
      high[hold] = rowPrints[2 * rows[hold]! + 1]!;
    }
    excludeDiscards(low);
    excludeDiscards(high);
    for (let hold = 0; hold < HOLDS; hold++) {
      let slot = low[hold]! & (SLOTS - 1);
      let prospect = slots[slot]! - 1;
      while (prospect >= 0 && (prints[2 * prospect] !== low[hold] || prints[2 * prospect + 1] !== high[hold])) {
        slot = (slot + 1) & (SLOTS - 1);
        prospect = slots[slot]! - 1;
      }
      into[intoAt + hold] = prospect >= 0 ? prospect : this.addProspect(hold, slot);
    }
  }

  private addProspect(hold: number, slot: number): number {
    const { width, ways, rows } = this;
    const { counts } = this.subsets;
    const prospect = this.prospectCount++;
    if (prospect >= MOST_PROSPECTS) throw new Error(`This game has over ${MOST_PROSPECTS} different draws.`);
    this.slots[slot] = prospect + 1;
    this.prints[2 * prospect] = this.low[hold]!;
    this.prints[2 * prospect + 1] = this.high[hold]!;
    for (let larger = hold; larger < HOLDS; larger = (larger + 1) | hold) {
      const sign = (STEPS_AT[larger]! - STEPS_AT[hold]!) & 64 ? -1 : 1;
      for (let result = 0; result < width; result++) {
        const hands = sign * counts[rows[larger]! * width + result]!;
        ways[prospect * width + result]! += hands;
        this.draws[prospect]! += hands;
      }
    }
    return prospect;
  }
}

function fingerprintRows({ width, counts }: SubsetCounts): Int32Array {
  const random = seededRandom(1);
  const factors = new Int32Array(2 * width).map(() => random(2 ** 32));
  const prints = new Int32Array((2 * counts.length) / width);
  for (let row = 0; row < prints.length / 2; row++) {
    for (let result = 0; result < width; result++) {
      prints[2 * row]! += Math.imul(counts[row * width + result]!, factors[2 * result]!);
      prints[2 * row + 1]! += Math.imul(counts[row * width + result]!, factors[2 * result + 1]!);
    }
  }
  return prints;
}

/** One entry for each game and order of pays, so the catalog bounds it. */
const holdTables = new Map<string, HoldTable>();

/** Pays decide a hand's category only through their order, so the schedules of a game share a table. */
export function holdTableFor(table: PayTable): HoldTable {
  const { game, categories, pays } = table;
  const order = categories.map((_, index) => index).sort((a, b) => pays[b]! - pays[a]!);
  const key = `${game} ${categories.join()} ${order.join()}`;
  const holds = holdTables.get(key) ?? new HoldTable(table);
  holdTables.set(key, holds);
  return holds;
}
