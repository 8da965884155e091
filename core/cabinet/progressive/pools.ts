import type { Clock } from '../../contract/clock.ts';
import { POOL_SILENCE_MS, type PoolLink, type PoolNews } from '../../contract/pools.ts';
import { areSameTerms, type JackpotTerms } from '../../game/jackpot.ts';
import type { Turns } from '../part.ts';

interface Heard {
  readonly news: PoolNews;
  readonly isFresh: boolean;
  readonly cancel: () => void;
}

/** What the floor last said of the linked jackpots. None of it is stored. */
export class Pools {
  readonly #heard = new Map<string, Heard>();
  #isStopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly turns: Pick<Turns, 'publish'>,
  ) {}

  start(link: PoolLink | undefined): void {
    link?.listen((pools) => {
      if (!this.#isStopped && pools.map((news) => this.#hear(news)).includes(true)) this.turns.publish();
    });
  }

  stop(): void {
    this.#isStopped = true;
    for (const { cancel } of this.#heard.values()) cancel();
  }

  /** However old it is. */
  lastNewsOf(terms: JackpotTerms): PoolNews | null {
    const news = this.#heard.get(terms.name)?.news;
    return news && areSameTerms(news.terms, terms) ? news : null;
  }

  /** Why no round may be dealt on it; null if one may. */
  problemWith(terms: JackpotTerms): 'silent' | 'other_terms' | null {
    if (!this.#heard.get(terms.name)?.isFresh) return 'silent';
    return this.lastNewsOf(terms) ? null : 'other_terms';
  }

  /** Says whether that changes what is shown. */
  #hear(news: PoolNews): boolean {
    const { name } = news.terms;
    const before = this.#heard.get(name);
    before?.cancel();
    const cancel = this.clock.after(POOL_SILENCE_MS, () => {
      this.#heard.set(name, { news, isFresh: false, cancel });
      this.turns.publish();
    });
    this.#heard.set(name, { news, isFresh: true, cancel });
    return !before?.isFresh || before.news.credits !== news.credits || !areSameTerms(before.news.terms, news.terms);
  }
}
