import { MAX_COINS } from '../game/rules.ts';
import { bankFor, bankKey, type Books, type Stake, type Time } from './books.ts';
import { expect, meter, meterGame, remember, without } from './changes.ts';
import { gameKey, type GameMeters } from './meters.ts';
import type { PlayEntry, RecordStamp, RefundEntry, RoundEntry } from './records.ts';

function takeStake(books: Books, stake: Stake): Books {
  expect(books.stake === null, 'a round is already open');
  expect(stake.round === books.round + 1, 'the round number is out of sequence');
  expect(stake.rulesHash === books.rules?.rulesHash, 'its rules were not logged');
  expect(stake.creditsBefore === books.credits, 'the credits before the round differ');
  const { game, payout, denomination, hands, wager, round } = stake;
  const lastDealt = { game, payout, denomination, hands };
  const next = { ...books, stake, round, lastDealt, credits: books.credits - wager };
  return meterGame(meter(next, { wagers: wager }), gameKey(stake), { wagers: wager });
}

function theoryOf({ rules }: Books, { coins, fee, wager }: Stake): Partial<GameMeters> {
  const odds = rules?.odds;
  if (!odds) return {};
  const [mean, variance] =
    fee > 0
      ? [odds.featureReturn, odds.featureRoundVariance]
      : coins < MAX_COINS
        ? [odds.shortCoinReturn, odds.shortCoinRoundVariance]
        : [odds.return, odds.roundVariance];
  if (mean === null || variance === null) return {};
  return { ratedWagers: wager, expectedWins: wager * mean, winVariance: wager * wager * variance };
}

function closeStake(books: Books, entry: RoundEntry | RefundEntry, toMeter: number, time: Time): Books {
  expect(books.stake?.round === entry.stake.round, 'that round is not open');
  expect(entry.creditsAfter === books.credits + toMeter, 'the credits after the round differ');
  const { earliest, bestWin } = books.summary;
  const summary = {
    earliest: earliest !== null && earliest < time ? earliest : time,
    bestWin: Math.max(bestWin, entry.type === 'round' ? entry.win : 0),
  };
  return { ...books, stake: null, credits: entry.creditsAfter, summary };
}

function settleRound(books: Books, entry: RoundEntry, { n, time }: RecordStamp): Books {
  const { stake, win, awards, handpay } = entry;
  let next = closeStake(books, entry, handpay ? 0 : win, time);

  const key = bankKey(stake);
  if (awards.some((award) => award > 1)) next = { ...next, banks: { ...next.banks, [key]: awards }, banksRecord: n };
  else if (bankFor(books, books.rules!.rules, stake))
    next = { ...next, banks: without(next.banks, key), banksRecord: n };

  if (handpay) {
    next = { ...next, handpays: [...next.handpays, { credits: win, reason: 'win', gameKey: gameKey(stake) }] };
    next = remember(next, 'handpays', { time, what: 'win_due', credits: win, detail: `round ${stake.round}` });
  }
  const counts = { wins: win, gamesPlayed: 1, gamesWon: win > 0 ? 1 : 0 };
  next = meter(next, { ...counts, gamesLost: 1 - counts.gamesWon });
  return meterGame(next, gameKey(stake), { ...counts, ...theoryOf(books, stake) });
}

function refundRound(books: Books, entry: RefundEntry, time: Time): Books {
  const { wager, round } = entry.stake;
  let next = closeStake(books, entry, wager, time);
  next = meterGame(meter(next, { refunds: wager, gamesRefunded: 1 }), gameKey(entry.stake), { refunds: wager });
  return remember(next, 'events', { time, what: 'refund', credits: wager, detail: `round ${round}, ${entry.reason}` });
}

export function applyPlay(books: Books, record: PlayEntry & RecordStamp): Books {
  switch (record.type) {
    case 'rules':
      expect(books.stake === null, 'the rules change during a round');
      return { ...books, rules: { rulesHash: record.rulesHash, rules: record.rules, odds: record.odds } };
    case 'stake':
      return takeStake(books, record.stake);
    case 'round':
      return settleRound(books, record, record);
    case 'refund':
      return refundRound(books, record, record.time);
    case 'banks_reset': {
      const happening = { time: record.time, what: 'banks_reset', detail: record.reason };
      return remember({ ...books, banks: {}, banksRecord: null }, 'events', happening);
    }
  }
}
