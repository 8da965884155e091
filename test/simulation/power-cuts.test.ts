import { describe, expect, test } from 'vitest';
import { SCENARIOS, STRIDE, tryEveryCall } from './crash-points.ts';

describe.each(['refund', 'resume'])('with on_interruption: %s, the power may fail at every disk call', (setting) => {
  test.each(Object.keys(SCENARIOS))('of a %s, and of its recovery', async (name) => {
    expect(await tryEveryCall(SCENARIOS[name], setting, (world) => world.cutPower())).toBeGreaterThan(100 / STRIDE);
  });
});
