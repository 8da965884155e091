import { randomInt } from 'node:crypto';
import { createDealer, type Dealer } from '../core/game/dealer.ts';
import type { Random } from '../core/game/random.ts';

/** The production generator. `randomInt` draws from the system's cryptographic source and has no modulo bias. */
export const cryptoRandom: Random = (bound) => randomInt(bound);

/** The one dealer of a floor cabinet, and of the commands that let a laboratory test it. */
export const productionDealer = (): Dealer => createDealer(cryptoRandom);
