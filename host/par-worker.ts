// A worker thread of par-pool.ts: it posts the summary of each edition that it was given, in order.
import { parentPort, workerData } from 'node:worker_threads';
import type { Edition } from '../core/game/catalog.ts';
import { parSummaryOf } from '../core/math/par.ts';

for (const edition of workerData as Edition[]) parentPort!.postMessage(parSummaryOf(edition));
