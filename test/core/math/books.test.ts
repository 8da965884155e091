import { expect, test } from 'vitest';
import { bookFault, bookOf, parseBook } from '../../../core/math/books.ts';
import { playRounds } from '../../../core/math/simulation.ts';
import { rulesOf, seededDealer } from '../game/fixtures.ts';

/** The first round holds four to a royal, and makes a royal, a flush and nothing. */
function booksOf(cabinet) {
  const rules = rulesOf(cabinet, 'jacks_or_better', { hands: 3 });
  const rounds = playRounds(rules, 'feature', 200, seededDealer(1, 'As Ks Qs Js 2d Ts 3s 4c'));
  return { rules, books: Array.from(rounds, (round, index) => parseBook(JSON.stringify(bookOf(index + 1, round)))) };
}

test.each(['ultimate_x_multi', 'super_times_pay', 'hot_roll'])('books of %s replay', (cabinet) => {
  const { rules, books } = booksOf(cabinet);
  expect(books.some(({ events }) => events[0].multipliers[0] > 1)).toBe(true);
  expect(
    books.map((book, index) => bookFault(rules, 'feature', book, books[index - 1] ?? null)).filter(Boolean),
  ).toEqual([]);
});

test.each([
  ['ultimate_x_multi', '"id":1', '"id":2', /out of sequence/],
  ['ultimate_x_multi', '"payoutMultiplier":', '"payoutMultiplier":1', /it pays/],
  ['ultimate_x_multi', '"flush"', '"straight"', /line 2 should be/],
  ['ultimate_x_multi', '"4c"', '"2d"', /cannot be in the deck/],
  ['ultimate_x_multi', '"Js","4c"', '"Jh","4c"', /line 3 should be/],
  ['ultimate_x_multi', '"multipliers":[1', '"multipliers":[2', /not the awards/],
  ['ultimate_x_multi', '"awards":[', '"awards":[1', /awards should be/],
  ['ultimate_x_multi', '[1,2,3,4]', '[1,2,3,3]', /twice/],
  ['super_times_pay', /"multipliers":.*?]/, '"multipliers":[7,7,7]', /do not give/],
  ['hot_roll', /"multipliers":.*?,"dice":(null|.*?])/, '"multipliers":[7,7,7],"dice":[1,2]', /dice/],
])('a book of %s with %s changed to %s is at fault', (cabinet, from, to, fault) => {
  const { rules, books } = booksOf(cabinet);
  expect(bookFault(rules, 'feature', parseBook(JSON.stringify(books[0]).replace(from, to)), null)).toMatch(fault);
});
