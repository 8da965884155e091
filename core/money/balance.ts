import { type Credits, least, minus, NO_CREDITS, plus } from './units.ts';

/** The credit meter by kind. The other two are a casino's free play, of which `restricted` never becomes cash. */
export interface Balance {
  readonly cashable: Credits;
  readonly restricted: Credits;
  readonly nonrestricted: Credits;
}

export const cash = (cashable: Credits): Balance => ({ cashable, restricted: NO_CREDITS, nonrestricted: NO_CREDITS });

export const EMPTY_BALANCE = cash(NO_CREDITS);

export const totalOf = ({ cashable, restricted, nonrestricted }: Balance): Credits =>
  plus(cashable, restricted, nonrestricted);

/** What a cash-out may pay. */
export const redeemableOf = ({ cashable, nonrestricted }: Balance): Credits => plus(cashable, nonrestricted);

const combine = (a: Balance, b: Balance, by: (a: Credits, b: Credits) => Credits): Balance => ({
  cashable: by(a.cashable, b.cashable),
  restricted: by(a.restricted, b.restricted),
  nonrestricted: by(a.nonrestricted, b.nonrestricted),
});

export const deposit = (balance: Balance, added: Balance): Balance => combine(balance, added, plus);
export const withdraw = (balance: Balance, taken: Balance): Balance => combine(balance, taken, minus);

/** The kinds that pay for a wager: free play goes first. Whatever the balance lacks is charged to cash. */
export function fundsFor(balance: Balance, wager: Credits): Balance {
  const restricted = least(balance.restricted, wager);
  const nonrestricted = least(balance.nonrestricted, minus(wager, restricted));
  return { cashable: minus(wager, restricted, nonrestricted), restricted, nonrestricted };
}

/** The kinds that pay for a cash-out. */
export const payoutOf = (balance: Balance, credits: Credits): Balance =>
  fundsFor({ ...balance, restricted: NO_CREDITS }, credits);
