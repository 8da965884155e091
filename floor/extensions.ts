import type { ExtensionFactory } from './extension.ts';
import { PoolKeeper } from './progressives/pool-keeper.ts';

export const EXTENSIONS: readonly ExtensionFactory[] = [(needs) => PoolKeeper.open(needs)];
