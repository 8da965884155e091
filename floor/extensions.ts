import type { ExtensionFactory } from './extension.ts';

export const EXTENSIONS: readonly ExtensionFactory[] = [];
