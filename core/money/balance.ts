import { type Credits, least, minus, NO_CREDITS, plus } from './units.ts';

/** The credit meter by kind. The other two are a casino's free play, of which `restricted` never becomes cash. */
export interface Balance {
  readonly cashable: Credits;
  readonly restricted: Credits;
  readonly nonrestricted: Credits;
}

export const KINDS = ['cashable', 'restricted', 'nonrestricted'] as const;
export type Kind = (typeof KINDS)[number];

export const byKind = (amountOf: (kind: Kind) => Credits): Balance => ({
  cashable: amountOf('cashable'),
  restricted: amountOf('restricted'),
  nonrestricted: amountOf('nonrestricted'),
});

export const cash = (cashable: Credits): Balance => ({ cashable, restricted: NO_CREDITS, nonrestricted: NO_CREDITS });

export const EMPTY_BALANCE = cash(NO_CREDITS);

export const totalOf = ({ cashable, restricted, nonrestricted }: Balance): Credits =>
  plus(cashable, restricted, nonrestricted);

/** What a cash-out may pay. */
export const redeemableOf = ({ cashable, nonrestricted }: Balance): Credits => plus(cashable, nonrestricted);

export const freePlayOf = ({ restricted, nonrestricted }: Balance): Credits => plus(restricted, nonrestricted);

export const isSameBalance = (a: Balance, b: Balance): boolean => KINDS.every((kind) => a[kind] === b[kind]);

export const deposit = (balance: Balance, added: Balance): Balance =>
  byKind((kind) => plus(balance[kind], added[kind]));
export const withdraw = (balance: Balance, taken: Balance): Balance =>
  byKind((kind) => minus(balance[kind], taken[kind]));

/** The kinds that make up an amount, such as a wager: free play first. Whatever the balance lacks is cash. */
export function fundsFor(balance: Balance, wager: Credits): Balance {
  const restricted = least(balance.restricted, wager);
  const nonrestricted = least(balance.nonrestricted, minus(wager, restricted));
  return { cashable: minus(wager, restricted, nonrestricted), restricted, nonrestricted };
}

/** The kinds that pay for a cash-out. */
export const payoutOf = (balance: Balance, credits: Credits): Balance =>
  fundsFor({ ...balance, restricted: NO_CREDITS }, credits);
