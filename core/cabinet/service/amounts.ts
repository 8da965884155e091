import type { Phrase, Refusal } from '../../contract/phrases.ts';
import { amountOf } from '../../game/jackpot.ts';
import { TIERS } from '../../game/names.ts';
import { MAX_COINS, payCoins, topMultiplier } from '../../game/rules.ts';
import type { Books } from '../../ledger/model/books.ts';
import { type Credits, minus, most, NO_CREDITS, plus, times, worthOf } from '../../money/units.ts';
import type { SettingsKeeper } from './settings.ts';

/** What an operator says is on the meter and owed. */
export interface Amounts {
  readonly credits: Credits;
  readonly handpays: Credits;
}

export type Bounds = Pick<SettingsKeeper, 'current' | 'lineUp'>;

const JACKPOT_GROWTH = 10;

function largestWin({ lineUp }: Bounds): Credits {
  const wins = TIERS.flatMap((tier) => lineUp.offersAt(tier)).flatMap(({ rules, denomination }) =>
    rules.pays.map((_, index) =>
      worthOf(times(payCoins(rules, index, MAX_COINS), rules.hands * topMultiplier(rules)), denomination),
    ),
  );
  return wins.reduce(most, NO_CREDITS);
}

/**
 * Entered amounts keep to what the cabinet could have reached by itself: a full meter, and one more handpay than is
 * known of. What the books propose is always allowed, since a refund can pass the limit.
 */
export function problemWithAmounts(
  entered: Amounts,
  proposed: Amounts,
  settings: Bounds,
  books: Books,
): Refusal | null {
  const limit = settings.current.limits.credits;
  if (entered.credits > most(limit, proposed.credits))
    return { code: 'too_many_credits', limit, proposed: proposed.credits };
  // A jackpot may have grown in records that are lost, and a linked one is not in the books at all.
  const jackpots = books.jackpots.map((jackpot) => times(amountOf(jackpot), JACKPOT_GROWTH));
  const mostOwed = plus(proposed.handpays, [limit, largestWin(settings), ...jackpots].reduce(most));
  return entered.handpays > mostOwed ? { code: 'too_much_owed', limit: mostOwed, proposed: proposed.handpays } : null;
}

function against(credits: Credits, proposed: Credits): Phrase {
  const side = credits > proposed ? 'more' : credits < proposed ? 'less' : 'same';
  const difference = side === 'more' ? minus(credits, proposed) : minus(proposed, credits);
  return { code: 'amount_against', credits, proposed, side, difference };
}

export const describeAmounts = (entered: Amounts, proposed: Amounts): Phrase => ({
  code: 'amounts',
  credits: against(entered.credits, proposed.credits),
  handpays: against(entered.handpays, proposed.handpays),
});
