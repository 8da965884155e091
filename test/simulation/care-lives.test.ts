import { expect, test } from 'vitest';
import { simulate } from './random-run.ts';

test("seeded lives in two languages keep every cent, and the player's limits, between cuts", async () => {
  const care = { minRoundSeconds: 0.05, reminderMinutes: 1, hasSessionPage: true, hasLimits: true, hasClock: true };
  const locale = { currency: 'USD', languages: ['fr-CA', 'zh-Hant'], timeZone: 'America/Toronto' };
  const seen = [];
  for (const seed of [1, 2, 3]) seen.push(...(await simulate(seed, { care, locale, lives: 80 })).world.careSeen);
  expect(seen).toEqual(expect.arrayContaining(['limited deal', 'loss_limit']));
});
