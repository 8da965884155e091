import { MAX_COINS } from '../../game/rules.ts';
import { type Balance, cash, deposit, EMPTY_BALANCE, isSameBalance, totalOf, withdraw } from '../../money/balance.ts';
import { MILLION } from '../../money/exact.ts';
import { most, NO_CREDITS } from '../../money/units.ts';
import { settleJackpot } from './apply-jackpot.ts';
import { balanceBefore, bankFor, bankKey, type Books, fundsOf, type Stake } from './books.ts';
import { expect, meter, meterFlow, meterGame, remember, without } from './changes.ts';
import { winsJackpot } from './jackpots.ts';
import { gameKey, type GameMeters } from './meters.ts';
import type { PlayEntry, RecordStamp, RefundEntry, RoundEntry } from './records.ts';
import { changeSession } from './session.ts';

function takeStake(books: Books, stake: Stake): Books {
  expect(books.stake === null, 'a round is already open');
  expect(stake.round === books.round + 1, 'the round number is out of sequence');
  const isAsStated =
    stake.creditsBefore === totalOf(books.balance) && isSameBalance(balanceBefore(stake), books.balance);
  expect(isAsStated, 'the credits before the round differ');
  const { game, payout, denomination, hands, coins, fee, wager, round } = stake;
  const staked = fundsOf(stake);
  const next: Books = {
    ...books,
    stake,
    staked,
    round,
    lastDealt: { game, payout, denomination, hands },
    lastBet: { coins, fee },
    balance: withdraw(books.balance, staked),
  };
  return meterGame(meter(meterFlow(next, 'wagered', staked), { wagers: wager }), gameKey(stake), { wagers: wager });
}

/** What a wager adds to a jackpot is certain, and so adds nothing to the variance. */
function theoryOf({ rules }: Books, { stake: { coins, fee, wager }, jackpot }: RoundEntry): Partial<GameMeters> {
  const odds = rules?.odds;
  if (!odds) return {};
  const [mean, variance] =
    fee > 0
      ? [odds.featureReturn, odds.featureRoundVariance]
      : coins < MAX_COINS
        ? [odds.shortCoinReturn, odds.shortCoinRoundVariance]
        : [odds.return, odds.roundVariance];
  if (mean === null || variance === null) return {};
  const rate = (jackpot?.terms.rate ?? 0) / MILLION;
  return { ratedWagers: wager, expectedWins: wager * (mean + rate), winVariance: wager * wager * variance };
}

function closeStake(books: Books, record: (RoundEntry | RefundEntry) & RecordStamp, toMeter: Balance): Books {
  const balance = deposit(books.balance, toMeter);
  expect(books.stake?.round === record.stake.round, 'that round is not open');
  expect(record.creditsAfter === totalOf(balance), 'the credits after the round differ');
  const { earliest, bestWin } = books.summary;
  const summary = {
    earliest: [record.time, record.notBefore ?? record.time, earliest ?? record.time].sort()[0]!,
    bestWin: most(bestWin, record.type === 'round' ? record.win : NO_CREDITS),
  };
  return { ...books, stake: null, staked: EMPTY_BALANCE, balance, summary };
}

function bankAwards(books: Books, { stake, awards, n }: RoundEntry & RecordStamp): Books {
  const key = bankKey(stake);
  if (awards.some((award) => award > 1)) return { ...books, banks: { ...books.banks, [key]: awards }, banksRecord: n };
  const isUsedUp = books.rules && bankFor(books, books.rules.rules, stake);
  return isUsedUp ? { ...books, banks: without(books.banks, key), banksRecord: n } : books;
}

function settleRound(books: Books, record: RoundEntry & RecordStamp): Books {
  const { stake, win, handpay, time } = record;
  let next = settleJackpot(bankAwards(closeStake(books, record, handpay ? EMPTY_BALANCE : cash(win)), record), record);
  if (handpay) {
    const due = { credits: win, reason: 'win', gameKey: gameKey(stake) } as const;
    next = { ...next, handpays: [...next.handpays, winsJackpot(record) ? { ...due, isProgressive: true } : due] };
    const detail = { code: 'of_round', round: stake.round };
    next = remember(next, 'handpays', { time, what: 'win_due', credits: win, detail });
  }
  const counts = { wins: win, gamesPlayed: 1, gamesWon: win > 0 ? 1 : 0 };
  next = meter(next, { ...counts, gamesLost: 1 - counts.gamesWon });
  return meterGame(next, gameKey(stake), { ...counts, ...theoryOf(books, record) });
}

export function meterRefund(books: Books, stake: Stake): Books {
  const next = meter(meterFlow(books, 'refunded', fundsOf(stake)), { refunds: stake.wager, gamesRefunded: 1 });
  return meterGame(next, gameKey(stake), { refunds: stake.wager });
}

function refundRound(books: Books, record: RefundEntry & RecordStamp): Books {
  const { stake, reason, time } = record;
  expect(books.claim === null, 'a round that has won a jackpot is refunded');
  const detail = { code: 'round_refunded', round: stake.round, reason };
  const next = meterRefund(closeStake(books, record, books.staked), stake);
  return remember(next, 'events', { time, what: 'refund', credits: stake.wager, detail });
}

export function applyPlay(books: Books, record: PlayEntry & RecordStamp): Books {
  switch (record.type) {
    case 'rules':
      expect(books.stake === null, 'the rules change during a round');
      return { ...books, rules: { rulesHash: record.rulesHash, rules: record.rules, odds: record.odds } };
    case 'stake':
      return takeStake(books, record.stake);
    case 'round':
      return settleRound(books, record);
    case 'refund':
      return refundRound(books, record);
    case 'bet_chosen':
      return { ...books, lastBet: record.bet };
    case 'session':
      return changeSession(books, record.terms, record.time);
    case 'banks_reset': {
      const happening = { time: record.time, what: 'banks_reset', detail: record.reason };
      return remember({ ...books, banks: {}, banksRecord: null }, 'events', happening);
    }
  }
}
