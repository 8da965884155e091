import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../config/shipped.ts';

/** In the checkout: the system's temporary folder may be in memory, and a bundle there would not find the package. */
export function benchFolder() {
  mkdirSync(join(packageRoot, 'out'), { recursive: true });
  return mkdtempSync(join(packageRoot, 'out', 'bench-'));
}
