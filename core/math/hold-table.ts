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
/** Twice as many slots as prospects, so a search always ends at an empty one. */
const SLOT_BITS = 19;
const RECENT_BITS = 15;

/** How many cards each hold keeps. */
const SIZES = new Uint8Array(HOLDS).map((_, hold) => hold.toString(2).replaceAll('0', '').length);
const SIGNS = Int8Array.from(SIZES, (size) => (-1) ** size);

/** Inclusion and exclusion over two cards, which are `bit` and `2 * bit` of a hold. */
function excludeTwo(values: Int32Array, at: number, bit: number): void {
  const both = values[at + 3 * bit]!;
  const first = (values[at + bit]! - both) | 0;
  const second = values[at + 2 * bit]!;
  values[at] = values[at]! - second - first;
  values[at + bit] = first;
  values[at + 2 * bit] = second - both;
}

/** Turns "hands that contain the held cards" into "and none of the discarded ones". */
function excludeDiscards(values: Int32Array): void {
  for (let at = 0; at < HOLDS; at += 4) excludeTwo(values, at, 1);
  for (let at = 0; at < 4; at++) {
    excludeTwo(values, at, 4);
    excludeTwo(values, at + 16, 4);
  }
  for (let at = 0; at < 16; at++) values[at]! -= values[at + 16]!;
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
  private readonly slots = new Int32Array(2 ** SLOT_BITS);
  /** Entries of a fingerprint and its prospect. */
  private readonly recent = new Int32Array(3 * 2 ** RECENT_BITS);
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

  /** The mean of a figure that is given by result. Whole figures that tie come out exactly equal. */
  mean(prospect: number, byResult: readonly number[]): number {
    const { width, ways } = this;
    let sum = 0;
    for (let result = 0; result < width; result++) sum += ways[prospect * width + result]! * byResult[result]!;
    return sum / this.draws[prospect]!;
  }

  means(byResult: readonly number[]): Float64Array {
    const means = new Float64Array(this.prospectCount);
    for (let prospect = 0; prospect < means.length; prospect++) means[prospect] = this.mean(prospect, byResult);
    return means;
  }

  private identify(cards: Uint8Array, at: number, into: Int32Array, intoAt: number): void {
    const { numbers, rows, low, high, rowPrints, recent, width } = this;
    const { rowOf } = this.subsets;
    const category = this.scorer.score(cards[at]!, cards[at + 1]!, cards[at + 2]!, cards[at + 3]!, cards[at + 4]!);
    const noWin = width - 1;
    rows[0] = rowOf[0]!;
    rows[HOLD_ALL] = category === NO_WIN ? noWin : category;
    for (let last = 0; last < HAND_SIZE; last++) {
      const card = cards[at + last]!;
      const bit = 1 << last;
      for (let before = 0; before < bit && before + bit < HOLD_ALL; before++) {
        const number = numbers[before]! + SUBSET_STEPS[SIZES[before]! * 64 + card]!;
        numbers[before + bit] = number;
        rows[before + bit] = rowOf[number]!;
      }
    }
    for (let hold = 0; hold < HOLDS; hold++) {
      const row = rows[hold]!;
      low[hold] = rowPrints[2 * row]!;
      high[hold] = rowPrints[2 * row + 1]!;
    }
    excludeDiscards(low);
    excludeDiscards(high);
    for (let hold = 0; hold < HOLDS; hold++) {
      // Neighbouring deals share most prospects, so a small table of recent ones spares the large one.
      const lowPrint = low[hold]!;
      const highPrint = high[hold]!;
      const entry = (lowPrint >>> (32 - RECENT_BITS)) * 3;
      if (recent[entry] !== lowPrint || recent[entry + 1] !== highPrint) {
        recent[entry] = lowPrint;
        recent[entry + 1] = highPrint;
        recent[entry + 2] = this.findProspect(hold);
      }
      into[intoAt + hold] = recent[entry + 2]!;
    }
  }

  private findProspect(hold: number): number {
    const { low, high, prints, slots } = this;
    for (let slot = high[hold]! >>> (32 - SLOT_BITS); ; slot = (slot + 1) % slots.length) {
      const prospect = slots[slot]! - 1;
      if (prospect < 0) return this.addProspect(hold, slot);
      if (prints[2 * prospect] === low[hold] && prints[2 * prospect + 1] === high[hold]) return prospect;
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
    for (let result = 0; result < width; result++) {
      let hands = 0;
      for (let larger = hold; larger < HOLDS; larger = (larger + 1) | hold) {
        hands = (hands + Math.imul(SIGNS[larger ^ hold]!, counts[rows[larger]! * width + result]!)) | 0;
      }
      ways[prospect * width + result] = hands;
      this.draws[prospect]! += hands;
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
