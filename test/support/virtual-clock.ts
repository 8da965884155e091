const settle = () => new Promise((resolve) => setImmediate(resolve));

/** A clock that moves only when told to. Between timers, every promise that can go on does. */
export class VirtualClock {
  now = 0;
  /** Change this to make the wall clock jump. */
  epochMs = Date.UTC(2026, 0, 15, 12);
  #timers = [];

  wallMs = () => this.epochMs + this.now;
  steadyMs = () => this.now;

  after = (delayMs, run) => {
    const timer = { at: this.now + Math.max(0, delayMs), run };
    this.#timers.splice(this.#timers.findLastIndex((other) => other.at <= timer.at) + 1, 0, timer);
    return () => {
      const index = this.#timers.indexOf(timer);
      if (index >= 0) this.#timers.splice(index, 1);
    };
  };

  get pendingTimers() {
    return this.#timers.length;
  }

  /** Runs until `done()` holds, for at most `limitMs`. Says whether it came to hold. */
  async until(done, limitMs = 60_000) {
    const end = this.now + limitMs;
    await settle();
    while (!done()) {
      if (!(this.#timers[0]?.at <= end)) {
        this.now = end;
        return false;
      }
      const timer = this.#timers.shift();
      this.now = timer.at;
      timer.run();
      await settle();
    }
    return true;
  }

  async advance(durationMs) {
    await this.until(() => false, durationMs);
  }

  /** Runs until the promise settles, and gives its result. */
  async resolve(promise, limitMs = 120_000) {
    let settled = false;
    const mark = () => (settled = true);
    promise.then(mark, mark);
    if (!(await this.until(() => settled, limitMs))) throw new Error(`Nothing settled within ${limitMs} virtual ms.`);
    return promise;
  }

  /** A view of this clock whose timers all die together, as those of a process do. */
  scope() {
    const live = new Set();
    let dead = false;
    return {
      wallMs: this.wallMs,
      steadyMs: this.steadyMs,
      after: (delayMs, run) => {
        if (dead) return () => {};
        const cancel = this.after(delayMs, () => (live.delete(cancel), run()));
        live.add(cancel);
        return () => (live.delete(cancel), cancel());
      },
      kill() {
        dead = true;
        for (const cancel of live) cancel();
      },
    };
  }
}

export const silentLog = { debug() {}, info() {}, warn() {}, error() {} };
