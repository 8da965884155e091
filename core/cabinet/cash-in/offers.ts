import type { Clock } from '../../contract/clock.ts';
import type { ValidatorAnswer } from '../../contract/validator.ts';
import type { Entry } from '../../ledger/model/records.ts';

const TIMEOUT_MS = 45_000;

export interface Offer {
  readonly id: number;
  readonly number: string;
  /** The validator's memo, to be committed if the ticket is taken. */
  readonly memo: readonly Entry[];
}

/** The ticket in escrow that the slot host has been asked about. */
export class Offers {
  #open: (Offer & { readonly end: (answer: ValidatorAnswer) => void }) | null = null;
  #count = 0;

  constructor(
    private readonly clock: Clock,
    private readonly onTimeout: (id: number) => void,
  ) {}

  get open(): Offer | null {
    return this.#open;
  }

  /** Gives what the validator is to do, once `end` has said so. */
  make(number: string, memo: readonly Entry[]): Promise<ValidatorAnswer> {
    return new Promise((resolve) => {
      const id = ++this.#count;
      const cancel = this.clock.after(TIMEOUT_MS, () => this.onTimeout(id));
      this.#open = { id, number, memo, end: (answer) => (cancel(), resolve(answer)) };
    });
  }

  end(answer: ValidatorAnswer): void {
    this.#open?.end(answer);
    this.#open = null;
  }
}
