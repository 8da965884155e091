// The trainer's thread.
import { parentPort } from 'node:worker_threads';
import type { Hint } from '../core/contract/screen.ts';
import { parseCard } from '../core/game/cards.ts';
import { hashRules, type Rules } from '../core/game/rules.ts';
import { rankHolds } from '../core/math/hint.ts';
import type { Question } from './kiosk/trainer.ts';

/** The tables of a game are kept by the identity of its rules, and each message brings a new copy of those. */
let known: Rules | undefined;

parentPort!.on('message', ({ rules, round, cards, ...situation }: Question) => {
  if (!known || hashRules(known) !== hashRules(rules)) known = rules;
  const [best] = rankHolds(known, cards.map(parseCard), situation);
  parentPort!.postMessage({ round, ...best! } satisfies Hint);
});
