import { describe, expect, test } from 'vitest';
import { SCENARIOS, STRIDE, tryEveryCall } from './crash-points.ts';

const fail = ({ random }) => ['EIO', 'EIO', 'ENOSPC', 'ENOSPC', 'short'][random(5)];

describe.each(['refund', 'resume'])('with on_interruption: %s, every disk call may fail', (setting) => {
  test.each(Object.keys(SCENARIOS))('of a %s, and of its recovery', async (name) => {
    expect(await tryEveryCall(SCENARIOS[name], setting, fail)).toBeGreaterThan(100 / STRIDE);
  });
});
