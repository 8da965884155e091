import type { RoundView } from '../contract/view.ts';
import type { Rules } from '../game/rules.ts';
import type { Time } from '../ledger/books.ts';
import { findRound, findRules, type RecallSource, type RoundQuery } from '../ledger/recall.ts';
import { heldAfter, type RefundEntry, type RoundEntry } from '../ledger/records.ts';
import { tableViewOf } from './table-view.ts';

export function roundViewOf(entry: RoundEntry | RefundEntry, rules: Rules, time: Time): RoundView {
  const { round, game, payout, denomination, hands, coins, fee, wager, cards, boost, multipliers } = entry.stake;
  const drawn = entry.type === 'round' ? entry : null;
  return {
    round,
    time,
    game,
    payout,
    denomination,
    hands,
    coins,
    fee,
    wager,
    cards,
    boost,
    multipliers,
    table: tableViewOf(rules),
    actions: entry.actions,
    held: heldAfter(entry.actions),
    lines: drawn?.lines ?? [],
    win: drawn?.win ?? 0,
    handpay: drawn?.handpay ?? false,
    refund: entry.type === 'refund' ? entry.reason : null,
    bankAfter: drawn?.awards ?? multipliers.map((multiplier) => (boost ? 1 : multiplier)),
    creditsBefore: entry.stake.creditsBefore,
    creditsAfter: entry.creditsAfter,
  };
}

/** Looks a round up in the log, with the schedule that was then in force. Throws if the log cannot be read. */
export async function recallRound(source: RecallSource, query: RoundQuery): Promise<RoundView | null> {
  const found = await findRound(source, query);
  if (!found) return null;
  const { record, segment } = found;
  return roundViewOf(record, await findRules(source, segment, record.stake.rulesHash), record.time);
}
