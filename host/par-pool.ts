import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageRoot } from '../config/shipped.ts';
import type { Edition } from '../core/game/catalog.ts';
import { GAME_IDS } from '../core/game/names.ts';
import type { ParSummary } from '../core/math/par.ts';

/** A thread holds the tables of one game, which take hundreds of megabytes. */
const MOST_THREADS = 4;

/** The summaries of the editions, in their order. The editions of one game share tables, and so share a thread. */
export async function summariesOf(
  editions: readonly Edition[],
  onProgress?: (done: number) => void,
): Promise<ParSummary[]> {
  const summaries = new Map<Edition, ParSummary>();
  const waiting = GAME_IDS.map((game) => editions.filter(({ rules }) => rules.game === game)).filter(
    (batch) => batch[0],
  );

  async function work(): Promise<void> {
    // From the end, since the wild games take the longest.
    for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
      const answers = on(new Worker(join(packageRoot, 'dist/par-worker.js'), { workerData: batch }), 'message');
      for (const edition of batch) {
        summaries.set(edition, ((await answers.next()).value as [ParSummary])[0]);
        onProgress?.(summaries.size);
      }
    }
  }

  await Promise.all(Array.from({ length: Math.min(MOST_THREADS, availableParallelism()) }, work));
  return editions.map((edition) => summaries.get(edition)!);
}
