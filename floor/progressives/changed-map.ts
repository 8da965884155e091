/** A map that knows which of its entries have yet to be stored. */
export class ChangedMap<Value> {
  readonly #values: Map<string, Value>;
  readonly #changed = new Set<string>();

  constructor(stored: Iterable<readonly [string, Value]> = []) {
    this.#values = new Map(stored);
  }

  get(key: string): Value | undefined {
    return this.#values.get(key);
  }

  set(key: string, value: Value): void {
    this.#values.set(key, value);
    this.#changed.add(key);
  }

  get all(): ReadonlyMap<string, Value> {
    return this.#values;
  }

  /** Those that were set since the last call. */
  takeChanges(): [string, Value][] {
    const changes = [...this.#changed].map((key): [string, Value] => [key, this.#values.get(key)!]);
    this.#changed.clear();
    return changes;
  }
}
