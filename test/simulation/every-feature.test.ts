import { expect, test } from 'vitest';
import { featureNamesOf, featuresOf } from './features.ts';
import { simulate } from './random-run.ts';

const SEEDS = [25, ...Array.from({ length: 28 }, (_, index) => index + 35)];

test('the seeds of the quick lives bring every pair of features together', () => {
  const lives = SEEDS.map((seed) => featureNamesOf(featuresOf(seed)));
  const names = [...new Set(lives.flat())];
  const pairs = names.flatMap((one, index) => names.slice(index + 1).map((other) => [one, other].sort()));
  const unmet = pairs.filter((pair) => !lives.some((life) => pair.every((name) => life.includes(name))));
  expect(names).toHaveLength(12);
  expect(unmet).toEqual([['linked jackpot', 'own jackpot']]);
});

const seen = new Set();

test.each(SEEDS)('life %i keeps every cent, and every promise to players and staff', async (seed) => {
  const { world, model } = await simulate(seed, { ...featuresOf(seed), lives: 50 });
  if (model.doubles.played > 0) seen.add('double');
  if (Object.keys(world.books.meters.games).some((key) => key.startsWith('house_'))) seen.add('own game');
  for (const what of [...world.buttonsPressed, ...world.mishapsSeen, ...(world.careSeen ?? [])]) seen.add(what);
});

test('those lives pressed the buttons, lost their logs and reached a limit', () => {
  const buttons = ['handpay', 'evict', 'finish', 'collect', 'service', 'clear_logic_door'];
  expect([...seen]).toEqual(
    expect.arrayContaining([...buttons, 'cut log', 'missing log', 'loss_limit', 'double', 'own game']),
  );
});

test.each([
  [300_630, 'staff decide about a stuck ticket before they clear the fault'],
  [201_165, 'two sessions have one start under a wrong clock'],
  [400_586, 'the last cash-out lets in a menu that strands a jackpot'],
  [400_864, 'a cut restore leaves a floor cabinet with no folder'],
  [401_400, 'a reminder falls due while a deal is being stored'],
  [402_784, 'lost records pay one ticket and print another'],
])('life %i, in which %s, is sound', async (seed) => {
  const { cuts } = await simulate(seed, featuresOf(seed));
  expect(Object.keys(cuts)).not.toEqual([]);
});

test('an epoch can be read again though a lost record left its session with less than no money in', async () => {
  const { world } = await simulate(60_110, featuresOf(60_110));
  expect(world.books.epoch.number).toBeGreaterThan(1);
});
