import { randomInt } from 'node:crypto';
import type { Random } from '../core/game/random.ts';

/** The production generator. `randomInt` draws from the system's cryptographic source and has no modulo bias. */
export const cryptoRandom: Random = (bound) => randomInt(bound);
