import * as z from 'zod';
import { MODES } from '../../../core/math/modes.ts';

export const INDEX_FILE = 'index.json';
export const INDEX_VERSION = 1;

/** A plain name, so that an index cannot point outside its folder. */
const fileName = z.string().regex(/^\w[\w.-]*$/, 'must be a plain file name');
const sha256 = z.string().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 in hexadecimal');

export const indexSchema = z.object({
  version: z.literal(INDEX_VERSION),
  rules: z.record(z.string(), z.unknown()),
  rulesHash: sha256,
  /** Null where the production generator dealt. */
  seed: z.int().nullable(),
  modes: z
    .array(
      z.object({ name: z.enum(MODES), cost: z.int(), rounds: z.int().positive(), events: fileName, weights: fileName }),
    )
    .min(1)
    .max(MODES.length),
  sha256: z.record(fileName, sha256),
});

export type BookIndex = z.infer<typeof indexSchema>;
