import { expect, test } from 'vitest';
import { freshDeck, parseCards } from '../../../core/game/cards.ts';
import { draw, settle } from '../../../core/game/round.ts';
import { rankHolds } from '../../../core/math/hint.ts';
import { solveUltimateX } from '../../../core/math/ultimate-x.ts';
import { rulesOf, seededDealer, sum } from '../game/fixtures.ts';

const jacks = rulesOf('classic', 'jacks_or_better');
const best = (rules, text, situation) => rankHolds(rules, parseCards(text), situation)[0];

test('all 32 holds come once each, best first', () => {
  for (const cards of seededDealer(1).take(freshDeck(52), 5, 50)) {
    const holds = rankHolds(jacks, cards);
    expect(new Set(holds.map(({ hold }) => hold.join())).size).toBe(32);
    expect(holds).toEqual(holds.toSorted((a, b) => b.ev - a.ev));
  }
});

test('positions follow the cards as they were dealt', () => {
  expect(best(jacks, '9s As Ks Qs Js').hold).toEqual([2, 3, 4, 5]);
  expect(best(jacks, 'Js As 9s Qs Ks').hold).toEqual([1, 2, 4, 5]);
});

test('a smaller royal changes the play', () => {
  expect(best(jacks, 'Ks Qs Js 4s 7d').hold).toEqual([1, 2, 3]);
  expect(best(jacks, 'Ks Qs Js 4s 7d', { coins: 4 }).hold).toEqual([1, 2, 3, 4]);
});

test('multipliers scale every hold alike when none can be earned', () => {
  const rules = rulesOf('ultimate_x_multi', 'jacks_or_better', { hands: 3 });
  const plain = best(rules, '4c 4d 9h Js 2s');
  expect(best(rules, '4c 4d 9h Js 2s', { multipliers: [1, 12, 2] })).toEqual({
    ...plain,
    ev: expect.closeTo(5 * plain.ev, 12),
  });
});

test('with Ultimate X on, a hold is worth its pay and its awards', () => {
  const rules = rulesOf('ultimate_x_single', 'jacks_or_better');
  const { worth } = solveUltimateX(rules);
  const texts = ['Ks', '4s', '7d', '9s', '2s'];
  const cards = parseCards(texts.join(' '));
  const totals = freshDeck(52)
    .filter((card) => !cards.includes(card))
    .map((card) => {
      const hands = draw(rules, texts, [1, 2, 4, 5], { take: () => [[card]] });
      const { win, awards } = settle(rules, { coins: 5, fee: 5, denomination: 1 }, [3], hands);
      return win / 5 + worth[awards[0] - 1];
    });
  expect(rankHolds(rules, cards, { multipliers: [3], feature: true })[0]).toEqual({
    hold: [1, 2, 4, 5],
    ev: expect.closeTo(sum(totals) / 47, 12),
  });
});

test('an empty bank chases the flush award, and a full one goes for the pay', () => {
  const rules = rulesOf('ultimate_x_single', 'jacks_or_better');
  expect(best(rules, 'Ks Qs Js 4s 7d', { feature: true }).hold).toEqual([1, 2, 3, 4]);
  expect(best(rules, 'Ks Qs Js 4s 7d', { feature: true, multipliers: [12] }).hold).toEqual([1, 2, 3]);
});
