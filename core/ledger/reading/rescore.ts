import { HAND_SIZE, parseHand } from '../../game/cards.ts';
import { amountOf, isHit, paying, startOf } from '../../game/jackpot.ts';
import { deckSizeOf } from '../../game/names.ts';
import { type Line, type Outcome, settle, wagerOf } from '../../game/round.ts';
import { hashRules, MAX_COINS, payTableId, type Rules, topMultiplier } from '../../game/rules.ts';
import { agrees } from '../formats/agrees.ts';
import { bankFor, type Books, type Stake } from '../model/books.ts';
import { expect } from '../model/changes.ts';
import { findJackpot } from '../model/jackpots.ts';
import { heldAfter, type HoldAction, type LogRecord, type RoundEntry } from '../model/records.ts';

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

function checkJackpot(books: Books, rules: Rules, { progressive, denomination, hands }: Stake): void {
  if (!progressive) return;
  const jackpot = findJackpot(books, progressive);
  expect(jackpot, 'its jackpot was not logged');
  const { terms } = jackpot;
  const fits = hands === 1 && terms.denomination === denomination && terms.start === startOf(rules, denomination);
  expect(fits, 'its jackpot is for another bet');
  expect(terms.linked || progressive.credits === amountOf(jackpot), 'the jackpot on show was not that of the books');
}

/** What the final cards win by the table. */
function scoreDraw(
  rules: Rules,
  stake: Stake,
  actions: readonly HoldAction[],
  lines: readonly Pick<Line, 'cards'>[],
): Outcome {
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
  return settle(rules, stake, stake.multipliers, hands);
}

function checkRound({ claim }: Books, rules: Rules, { stake, actions, lines, win, awards, award }: RoundEntry): void {
  const byTable = scoreDraw(rules, stake, actions, lines);
  const isAsClaimed = award?.epoch === claim?.epoch && award?.time === claim?.time;
  expect(isAsClaimed && (!claim || same(lines[0]!.cards, claim.cards)), 'it is not the royal that was claimed');
  // `apply` holds the win to the jackpot.
  const due = stake.progressive && isHit(stake, byTable) ? paying(byTable, win) : byTable;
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
      checkJackpot(books, books.rules.rules, record.stake);
      return checkStake(books, books.rules.rules, record.stake);
    case 'progressive_hit': {
      const { stake, claim } = record;
      expect(same(claim.rules, books.rules) && same(stake, books.stake), 'its stake is not the one that was taken');
      return expect(isHit(stake, scoreDraw(claim.rules.rules, stake, claim.actions, [claim])), 'it is no royal');
    }
    case 'round':
    case 'refund':
      expect(books.rules && same(record.stake, books.stake), 'its stake is not the one that was taken');
      if (record.type === 'round') checkRound(books, books.rules.rules, record);
      return;
    default:
  }
}
