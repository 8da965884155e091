import { HAND_SIZE, parseHand } from '../../game/cards.ts';
import { deckSizeOf } from '../../game/names.ts';
import { settle, wagerOf } from '../../game/round.ts';
import { hashRules, MAX_COINS, payTableId, type Rules, topMultiplier } from '../../game/rules.ts';
import { agrees } from '../formats/agrees.ts';
import { bankFor, type Books, type Stake } from '../model/books.ts';
import { expect } from '../model/changes.ts';
import { heldAfter, type LogRecord, type RoundEntry } from '../model/records.ts';

const same = (a: unknown, b: unknown): boolean => agrees(a, b) && agrees(b, a);

function checkStake(books: Books, rules: Rules, stake: Stake): void {
  const { coins, fee, boost, hands } = stake;
  expect(
    stake.game === rules.game && stake.payout === rules.payout && hands === rules.hands,
    'its rules are for another edition',
  );
  expect(stake.payTable === null || stake.payTable === payTableId(rules), 'it is metered under another pay table');
  expect(coins >= 1 && coins <= MAX_COINS, 'the coins are out of range');
  expect(fee === 0 || (fee === rules.feature?.feeCoins && coins === MAX_COINS), "the fee is not the feature's");
  expect(stake.wager === wagerOf(stake, hands), 'the wager is not the cost of the bet');
  parseHand(stake.cards.join(' '), deckSizeOf(rules.game));

  const mayBoost = fee > 0 && rules.feature?.kind !== 'ultimate_x';
  expect(!boost || (mayBoost && boost.multiplier <= topMultiplier(rules)), 'the feature cannot give that multiplier');
  const bank = bankFor(books, rules, stake);
  const due = Array.from({ length: hands }, (_, line) => boost?.multiplier ?? bank?.[line] ?? 1);
  expect(same(stake.multipliers, due), 'the multipliers are not those that were banked or rolled');
}

function checkRound(rules: Rules, { stake, actions, lines, win, awards }: RoundEntry): void {
  const held = heldAfter(actions);
  expect(lines.length === stake.hands, 'the number of lines is wrong');
  const hands = lines.map(({ cards }, line) => {
    for (let index = 0; index < HAND_SIZE; index++) {
      const fits = held.includes(index + 1)
        ? cards[index] === stake.cards[index]
        : !stake.cards.includes(cards[index]!);
      expect(fits, `card ${index + 1} of line ${line + 1} does not follow from the deal and the holds`);
    }
    return parseHand(cards.join(' '), deckSizeOf(rules.game));
  });
  const due = settle(rules, stake, stake.multipliers, hands);
  const wrong = due.lines.findIndex(
    (line, index) => line.category !== lines[index]!.category || line.win !== lines[index]!.win,
  );
  expect(wrong < 0, `line ${wrong + 1} should win ${due.lines[wrong]?.win} credits as ${due.lines[wrong]?.category}`);
  expect(win === due.win, `the round should win ${due.win} credits`);
  expect(same(awards, due.awards), 'the awards are wrong');
}

/** Checks a record against the rules that were logged for it, and against the books before it. Throws if it differs. */
export function rescore(books: Books, record: LogRecord): void {
  switch (record.type) {
    case 'rules':
      return expect(hashRules(record.rules) === record.rulesHash, 'the rules do not match their hash');
    case 'created':
    case 'epoch':
      return expect(false, 'the books are opened a second time');
    case 'stake':
      expect(books.rules?.rulesHash === record.stake.rulesHash, 'its rules were not logged');
      return checkStake(books, books.rules.rules, record.stake);
    case 'round':
    case 'refund':
      expect(books.rules && same(record.stake, books.stake), 'its stake is not the one that was taken');
      if (record.type === 'round') checkRound(books.rules.rules, record);
      return;
    default:
  }
}
