import { type Balance, deposit, EMPTY_BALANCE, KINDS, withdraw } from '../../../core/money/balance.ts';

/** The players' accounts of one host, each by kind of credit. */
export class Accounts {
  readonly #balances = new Map<string, Balance>();

  get all(): ReadonlyMap<string, Balance> {
    return this.#balances;
  }

  of(player: string): Balance {
    return this.#balances.get(player) ?? EMPTY_BALANCE;
  }

  add(player: string, amounts: Balance): void {
    this.#balances.set(player, deposit(this.of(player), amounts));
  }

  /** False, and nothing is taken, if the account lacks any of it. */
  take(player: string, amounts: Balance): boolean {
    const rest = withdraw(this.of(player), amounts);
    const isCovered = KINDS.every((kind) => rest[kind] >= 0);
    if (isCovered) this.#balances.set(player, rest);
    return isCovered;
  }
}
