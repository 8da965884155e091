/** The exact figures of one edition under best play. A return of 1 gives back all that is wagered. */
export interface EditionOdds {
  /** At five coins, with the feature off. */
  readonly return: number;
  /** Below five coins. */
  readonly shortCoinReturn: number;
  /** With the feature on, its fee counted; null where there is no feature. */
  readonly featureReturn: number | null;
  /** The long-run variance of a round's total win divided by its total wager, for each of the three ways to play. */
  readonly roundVariance: number;
  readonly shortCoinRoundVariance: number;
  readonly featureRoundVariance: number | null;
}
