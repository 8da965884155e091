import { expect, test } from 'vitest';
import { playRounds, Scoreboard } from '../../../core/math/simulation.ts';
import { rulesOf, seededDealer } from '../game/fixtures.ts';

function simulate(rules, mode, dealer, played = rules) {
  const scoreboard = new Scoreboard(rules, mode);
  for (const { outcome } of playRounds(played, mode, 40_000, dealer)) scoreboard.add(outcome);
  return scoreboard
    .report()
    .checks.filter(({ ok }) => !ok)
    .map(({ name }) => name);
}

test.each([
  ['classic', 'joker_poker', 'short_coin'],
  ['ultimate_x_multi', 'deuces_wild', 'feature'],
  ['super_times_pay', 'jacks_or_better', 'feature'],
  ['hot_roll', 'jacks_or_better', 'feature'],
])('real rounds of %s %s, %s, agree with the exact figures', (cabinet, game, mode) => {
  expect(simulate(rulesOf(cabinet, game), mode, seededDealer(1))).toEqual([]);
});

test('a deck that lacks a suit is caught', () => {
  const dealer = seededDealer(1);
  const noSpades = {
    ...dealer,
    take: (pool, ...rest) =>
      dealer.take(
        pool.filter((card) => card % 4 !== 3),
        ...rest,
      ),
  };
  expect(simulate(rulesOf('classic', 'jacks_or_better'), 'base', noSpades)).toContain('flush');
});

test('a game that pays other than its table is caught', () => {
  const rules = rulesOf('classic', 'jacks_or_better');
  const doubled = { ...rules, pays: rules.pays.map((pay) => 2 * pay) };
  expect(simulate(rules, 'base', seededDealer(1), doubled)).toEqual(['return']);
});
