import type { HandOdds, ScheduleOdds } from '../game/odds.ts';
import { MAX_COINS, type PayTable } from '../game/rules.ts';
import { asCoins, type Coins } from '../money/units.ts';
import { average, bestPlay } from './best-play.ts';

/** As in the manifest. The figures are logged, so they should not vary with the order of a sum. */
const rounded = (figure: number): number => Number(figure.toFixed(9));

function handOddsOf(table: PayTable, coins: Coins): HandOdds {
  const { holds, pays, usage, meanPay, return: mean } = bestPlay(table, coins);
  const squares = pays.map((pay) => pay * pay);
  return {
    return: rounded(mean),
    variance: rounded(average(usage, (prospect) => holds.mean(prospect, squares)) - mean ** 2),
    covariance: rounded(average(usage, (prospect) => meanPay(prospect) ** 2) - mean ** 2),
  };
}

export const scheduleOddsOf = (table: PayTable): ScheduleOdds => ({
  base: handOddsOf(table, MAX_COINS),
  shortCoin: handOddsOf(table, asCoins(1)),
});
