import { homedir } from 'node:os';
import { join } from 'node:path';

export const cacheFolder = (): string => process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
