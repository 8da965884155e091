import { isSame } from './is-same.ts';

/** The last result of a costly function, which is made again whenever its argument differs. */
export class Derived<Source, Result> {
  #last: { readonly source: Source; readonly result: Result } | null = null;

  constructor(
    private readonly make: (source: Source) => Result,
    private readonly free?: (result: Result) => void,
  ) {}

  of(source: Source): Result {
    if (this.#last && isSame(source, this.#last.source)) return this.#last.result;
    this.clear();
    return (this.#last = { source, result: this.make(source) }).result;
  }

  clear(): void {
    if (this.#last) this.free?.(this.#last.result);
    this.#last = null;
  }
}
