import type { Rules } from '../game/rules.ts';
import { type BestPlay, bestPlay } from './best-play.ts';
import { Contest } from './contest.ts';
import { addScaled, dot } from './linear.ts';
import { HOLDS } from './prospects.ts';

/** For each prospect that is ever chosen, its chance in each state. */
type HoldPolicy = ReadonlyMap<number, Float64Array>;

/** One round with the feature on, under one policy. */
export interface FeatureRound {
  readonly policy: HoldPolicy;
  /** The mean win in each state. */
  readonly wins: Float64Array;
  /** From each state, the chance of each next state. */
  readonly moves: readonly Float64Array[];
}

/**
 * Ultimate X as a Markov decision process. Lines are alike, so only the sum of their multipliers bears on a choice:
 * state `s` is a sum of `lines + s`. Money is counted in five-coin bets on one line.
 */
export class BankModel {
  readonly play: BestPlay;
  readonly lines: number;
  readonly states: number;
  /** By result, so ending with 1 for no win. */
  readonly awards: readonly number[];
  /** The 32 prospects of each suit class, and the mean pay of each prospect. */
  private readonly prospects: Int32Array;
  private readonly values: Float64Array;
  /** For each prospect, the mean of the next state. */
  private readonly meanStates: Float64Array;
  /** The chance of each next state, for the few prospects that have come near to being chosen. */
  private readonly nextStates: (Float64Array | undefined)[];
  /** For each suit class whose hold is the same in every state: that hold's prospect, and the least that it leads by. */
  private readonly leaders: Int32Array;
  private readonly leads: Float64Array;
  /** The worth that `leads` were found for. */
  private lastWorth: Float64Array;

  constructor(rules: Rules, awards: readonly number[]) {
    this.play = bestPlay(rules);
    this.lines = rules.hands;
    this.awards = [...awards, 1];
    this.states = this.lines * (Math.max(...awards) - 1) + 1;
    this.prospects = this.play.holds.everyProspect();
    this.values = this.play.holds.means(this.play.pays);
    this.meanStates = this.play.holds.means(this.awards.map((award) => (award - 1) * this.lines));
    this.nextStates = new Array<undefined>(this.play.holds.count).fill(undefined);
    this.leaders = new Int32Array(this.play.choices.length);
    this.leads = new Float64Array(this.play.choices.length);
    this.lastWorth = new Float64Array(this.states);
  }

  /** The round in which every hold is the best one, given the worth of each next state. */
  bestRound(worth: Float64Array): FeatureRound {
    const { states, lines, play } = this;
    const { deals } = play.holds;
    const policy = this.changesOfHold(worth);
    const wins = new Float64Array(states);
    const moves = Array.from(wins, () => new Float64Array(states));
    for (const [prospect, chances] of policy) {
      const value = this.values[prospect]!;
      let dealt = 0;
      for (let state = 0; state < states; state++) {
        const change = chances[state]!;
        if (change !== 0) addScaled(moves[state]!, change / deals, this.nextStatesOf(prospect));
        dealt += change;
        chances[state] = dealt / deals;
        wins[state]! += chances[state]! * value * (lines + state);
      }
    }
    for (let state = 1; state < states; state++) addScaled(moves[state]!, 1, moves[state - 1]!);
    return { policy, wins, moves };
  }

  /** For each prospect, how many more deals choose it in each state than in the state below. */
  private changesOfHold(worth: Float64Array): Map<number, Float64Array> {
    const futures = this.futureBounds(worth);
    const { states, lines, leaders, leads, prospects, values } = this;
    const { choices, holds } = this.play;
    const { members } = holds;
    const contest = new Contest(holds, values, futures);
    const rows = new Array<Float64Array | undefined>(holds.count).fill(undefined);
    // No hold can have gained more on another than this since the last sweep.
    const shifts = worth.map((value, state) => value - this.lastWorth[state]!);
    const drift = Math.max(...shifts) - Math.min(...shifts);
    this.lastWorth = worth;
    for (let deal = 0; deal < members.length; deal++) {
      if ((leads[deal]! -= drift) > 0) {
        (rows[leaders[deal]!] ??= new Float64Array(states))[0]! += members[deal]!;
        continue;
      }
      // Most deals start on the hold with the steepest line, and so stay on it.
      const steepest = values[choices[deal]!]!;
      contest.open(prospects, deal * HOLDS);
      for (let state = 0; state < states;) {
        const best = contest.bestAt(lines + state);
        if (!this.nextStates[best]) {
          // It led on its bound alone. Ask again with its true figure.
          futures[best] = dot(worth, this.nextStatesOf(best));
          continue;
        }
        const row = (rows[best] ??= new Float64Array(states));
        row[state]! += members[deal]!;
        leaders[deal] = best;
        leads[deal] = state === 0 && values[best] === steepest ? contest.lead : 0;
        if (values[best] === steepest) break;
        state = Math.max(state + 1, contest.overtakenAt(best) - lines);
        if (state < states) row[state]! -= members[deal]!;
      }
    }
    const changes = new Map<number, Float64Array>();
    rows.forEach((row, prospect) => row && changes.set(prospect, row));
    return changes;
  }

  private nextStatesOf(prospect: number): Float64Array {
    return (this.nextStates[prospect] ??= this.awardSums(prospect, this.lines));
  }

  /** What the bank that a prospect earns is worth; for a prospect that is not yet convolved, an upper bound. */
  private futureBounds(worth: Float64Array): Float64Array {
    // Worth is all but a straight line, so a line that lies above it everywhere is a close bound.
    const slope = worth.at(-1)! / Math.max(1, this.states - 1);
    const lift = Math.max(...worth.map((value, state) => value - slope * state));
    const futures = new Float64Array(this.meanStates.length);
    for (let prospect = 0; prospect < futures.length; prospect++) {
      const next = this.nextStates[prospect];
      futures[prospect] = next ? dot(worth, next) : slope * this.meanStates[prospect]! + lift;
    }
    return futures;
  }

  /** The chance of each state that the awards of `lines` lines add up to. */
  awardSums(prospect: number, lines: number): Float64Array {
    const chances: number[] = [];
    const steps: number[] = [];
    let chanceOfNone = 0;
    this.awards.forEach((award, result) => {
      const chance = this.play.holds.chance(prospect, result);
      const known = steps.indexOf(award - 1);
      if (award === 1) chanceOfNone += chance;
      else if (known >= 0) chances[known]! += chance;
      else if (chance > 0) chances[steps.push(award - 1) - 1] = chance;
    });
    const longest = Math.max(0, ...steps);
    const into = new Float64Array(this.states);
    into[0] = 1;
    for (let line = 0; line < lines; line++) {
      // Downwards, so that a state is read before anything is added to it.
      for (let state = line * longest; state >= 0; state--) {
        const chance = into[state]!;
        if (chance === 0) continue;
        into[state] = chance * chanceOfNone;
        for (let index = 0; index < steps.length; index++) into[state + steps[index]!]! += chance * chances[index]!;
      }
    }
    return into;
  }
}
