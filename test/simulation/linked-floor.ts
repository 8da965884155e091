// The floor's real pools, for worlds on a virtual clock. Each world's link can be cut, and an answer can be lost.
import { amountOf } from '../../core/game/jackpot.ts';
import { storedName } from '../../core/ledger/storage/files.ts';
import { PoolBook } from '../../floor/progressives/pool-book.ts';
import { never } from './disk.ts';

const HEARTBEAT_MS = 1000;

export class FloorLink {
  isUp = true;
  losesAnswers = false;
  /** What the floor has said that each round won. */
  answers = new Map();
  #unsent = [];
  #last = null;

  constructor(world, book = new PoolBook()) {
    Object.assign(this, { world, book, cabinet: storedName(world.identity) });
    world.floorLink = this;
    world.observers.push(this);
  }

  get pool() {
    return [...this.book.pools.all.values()].at(-1).jackpot;
  }

  get hits() {
    return [...this.book.events.all.values()];
  }

  saw() {
    const books = this.world.process.ledger?.books;
    if (books && books !== this.#last) this.#unsent.push((this.#last = books));
  }

  send() {
    for (const books of this.isUp ? this.#unsent.splice(0) : [])
      this.book.read({ cabinet: this.cabinet, books, time: books.trustedTime, day: books.trustedTime.slice(0, 10) });
  }

  /** What one process of the cabinet is given. */
  forProcess(process) {
    return {
      listen: (listener) => {
        const beat = () => {
          this.send();
          const pools = [...this.book.pools.all.values()];
          if (this.isUp)
            listener(
              pools.map(({ jackpot }) => ({ terms: jackpot.terms, credits: amountOf(jackpot), cycle: jackpot.hits })),
            );
          process.clock.after(HEARTBEAT_MS, beat);
        };
        process.clock.after(50, beat);
      },
      claim: async (id) => {
        await new Promise((resolve) => process.clock.after(30, resolve));
        if (process.isDead) return never();
        this.send();
        const credits = this.isUp ? this.book.awardOf(this.cabinet, id) : null;
        if (credits === null || this.losesAnswers) throw new Error('There is no answer.');
        this.answers.set(id.round, credits);
        return credits;
      },
    };
  }
}
