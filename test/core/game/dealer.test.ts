import { expect, test } from 'vitest';
import { CardError, cardText, freshDeck, parseCard, parseCards, parseHand } from '../../../core/game/cards.ts';
import { seededRandom } from '../../../core/game/random.ts';
import { seededDealer } from './fixtures.ts';

const deck = freshDeck(52);
const texts = (lines) => lines.map((cards) => cards.map(cardText).join(' '));

test('every card reads back from its text, in any case', () => {
  for (const card of freshDeck(53)) expect(parseCard(cardText(card).toUpperCase())).toBe(card);
  expect(parseCards(' 10h, as ')).toEqual(parseCards('Th As'));
});

test.each([
  ['As Ks Qs Js', /five cards/],
  ['As Ks Qs Js As', /As is in the hand twice/],
  ['As Ks Qs Js JK', /without the joker/],
  ['As Ks Qs Js 1x', /"1x" is not a card/],
])('%s is no hand', (text, message) => expect(() => parseHand(text, 52)).toThrow(message));

test('each line has its own deck, and no card comes twice from it', () => {
  const lines = seededDealer(1).take(deck, 52, 2);
  for (const line of lines) expect(line.toSorted((a, b) => a - b)).toEqual(deck);
  expect(lines[0]).not.toEqual(lines[1]);
});

test('a seed deals the same cards again, and another seed does not', () => {
  const cardsOf = (seed) => seededDealer(seed).take(deck, 5, 4);
  expect(cardsOf(7)).toEqual(cardsOf(7));
  for (const seed of [8, 7 + 2 ** 32]) expect(cardsOf(seed)).not.toEqual(cardsOf(7));
});

test('the seeded generator has no modulo bias', () => {
  const random = seededRandom(1);
  // Reducing words modulo this bound would put half of all draws in its first third.
  const low = Array.from({ length: 30_000 }, () => random(3 * 2 ** 30)).filter((value) => value < 2 ** 30);
  expect(low.length / 30_000).toBeCloseTo(1 / 3, 1);
});

test('stacked cards come in order across lines and calls, and then random ones', () => {
  const dealer = seededDealer(1, 'As Ks As Qs 2c');
  expect(texts(dealer.take(deck, 2, 2))).toEqual(['As Ks', 'As Qs']);
  const [[first, ...rest]] = dealer.take(deck, 52, 1);
  expect(cardText(first)).toBe('2c');
  expect(new Set([first, ...rest]).size).toBe(52);
});

test('an impossible stacked card is named, and uses nothing up', () => {
  const dealer = seededDealer(1, 'As As');
  expect(() => dealer.take(deck, 2, 1)).toThrow(/Card 2 of --deck, As/);
  expect(texts(dealer.take(deck, 1, 2))).toEqual(['As', 'As']);
  expect(() => seededDealer(1, 'JK').take(deck, 1, 1)).toThrow(CardError);
});
