import { Worker } from 'node:worker_threads';
import type { Hint } from '../../core/contract/screen.ts';
import type { View } from '../../core/contract/view.ts';
import type { Rules } from '../../core/game/rules.ts';
import type { Situation } from '../../core/math/hint.ts';

export type Question = { readonly rules: Rules } & Pick<View, 'round' | 'cards'> & Situation;

/** Finds the best hold on a thread of its own, since the first hint of a game takes up to a second. */
export class Trainer {
  private readonly worker: Worker;
  private isBusy = false;
  /** Only the newest question waits. */
  private next: Question | null = null;

  constructor(workerPath: string, onHint: (hint: Hint) => void, onError: (error: Error) => void) {
    this.worker = new Worker(workerPath).on('error', onError).on('message', (hint: Hint) => {
      this.isBusy = false;
      if (this.next) this.ask(this.next);
      else onHint(hint);
    });
    this.worker.unref();
  }

  ask(question: Question): void {
    this.next = this.isBusy ? question : null;
    if (!this.isBusy) this.worker.postMessage(question);
    this.isBusy = true;
  }

  stop(): void {
    void this.worker.terminate();
  }
}
