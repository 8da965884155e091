import type { Reply, Source } from '../contract/command.ts';
import { formatDollars, plural } from '../contract/format.ts';
import { CardError } from '../game/cards.ts';
import type { Edition } from '../game/catalog.ts';
import { type Bet, deal, draw, settle, wagerOf } from '../game/round.ts';
import { FEATURE_NAMES, MAX_COINS } from '../game/rules.ts';
import { bankFor, type Stake } from '../ledger/books.ts';
import { type Entry, heldAfter, type RefundEntry, type RoundEntry } from '../ledger/records.ts';
import { clearDamagedBank, inspectBank } from './banks.ts';
import { type Context, DONE, NOT_SAVED, refuse } from './context.ts';
import { measureDisk, obstacleTo } from './locks.ts';
import { roundViewOf } from './round-view.ts';
import { selectedBet, selectedEdition } from './selection.ts';

/** Far more than anyone makes in one round; it bounds the size of a record. */
const MAX_HOLD_ACTIONS = 1000;

const NO_ROUND = refuse('No hand has been dealt.');

/** Why this bet cannot be dealt; null if it can. The machine never lowers a bet by itself. */
export function problemWithBet(cx: Context, bet: Bet): string | null {
  const { hands, feature } = selectedEdition(cx).rules;
  const { credits } = cx.books;
  if (bet.coins === 0) return 'No bet is loaded. Bet 1 to 5 coins first.';
  if (feature && bet.fee > 0 && bet.coins < MAX_COINS) {
    return `${FEATURE_NAMES[feature.kind]} needs five coins per hand. Bet max, or turn the feature off.`;
  }
  const wager = wagerOf(bet, hands);
  if (wager <= credits) return null;
  const most = Math.min(MAX_COINS, Math.floor(credits / (hands * bet.denomination)));
  const advice =
    most === 0
      ? 'You cannot afford even 1 coin per hand.'
      : `The largest bet you can afford is ${plural(most, 'coin')} per hand${bet.fee > 0 ? ', with the feature off' : ''}.`;
  return `This bet costs ${wager} credits (${formatDollars(wager)}), and you have ${credits}. ${advice}`;
}

/** Only a stacked deck can fail to give a card. */
function orRefusal<T>(takeCards: () => T): T | CardError {
  try {
    return takeCards();
  } catch (error) {
    if (error instanceof CardError) return error;
    throw error;
  }
}

function rulesEntries({ books, setup }: Context, { rules, hash }: Edition): Entry[] {
  const odds = setup.odds.get(hash) ?? null;
  const isLogged = books.rules?.rulesHash === hash && books.rules.odds?.return === odds?.return;
  return isLogged ? [] : [{ type: 'rules', rulesHash: hash, rules, odds }];
}

export async function dealRound(cx: Context): Promise<Reply> {
  const { live, setup } = cx;
  const edition = selectedEdition(cx);
  const { rules } = edition;
  const bet = selectedBet(cx, live.coins);
  if (cx.store.isReady && !cx.books.stake) {
    await measureDisk(cx);
    if (rules.feature?.kind === 'ultimate_x' && !(await inspectBank(cx))) return NOT_SAVED;
  }
  const problem = obstacleTo(cx, 'deals') ?? problemWithBet(cx, bet);
  if (problem) return refuse(problem);

  const { books } = cx;
  const selection = { game: rules.game, payout: rules.payout, hands: rules.hands, denomination: bet.denomination };
  const dealt = orRefusal(() => deal(rules, bet, bankFor(books, rules, selection), setup.dealer));
  if (dealt instanceof CardError) return refuse(dealt.message);

  const stake: Stake = {
    round: books.round + 1,
    ...selection,
    ...bet,
    ...dealt,
    wager: wagerOf(bet, rules.hands),
    creditsBefore: books.credits,
    rulesHash: edition.hash,
    onInterruption: live.settings.onInterruption,
  };
  if (!(await cx.store.commit([...rulesEntries(cx, edition), { type: 'stake', stake }]))) return NOT_SAVED;
  live.message = null;
  return DONE;
}

export function toggleHolds(
  { books: { stake }, live, holds }: Context,
  positions: readonly number[],
  source: Source,
): Reply {
  if (!stake) return NO_ROUND;
  if (live.actions.length >= MAX_HOLD_ACTIONS)
    return refuse('The holds of this hand were changed too often. Draw now.');
  const held = heldAfter(live.actions);
  const toggles = [...new Set(positions)].map((position) => ({ position, held: !held.includes(position), source }));
  live.actions = [...live.actions, ...toggles];
  live.shownRound = stake.round;
  if (stake.onInterruption === 'resume') holds.save(stake, live.actions);
  return DONE;
}

function endRound(cx: Context, entry: RoundEntry | RefundEntry): void {
  const { live, books, setup } = cx;
  live.lastRound = roundViewOf(entry, books.rules!.rules, new Date(setup.clock.wallMs()).toISOString());
  live.frozen = live.message = null;
  live.actions = [];
  live.coins = 0;
}

/** Tries to make the frozen round durable. Only the balance is worked out afresh. */
export async function settleFrozen(cx: Context): Promise<boolean> {
  const { live } = cx;
  const frozen = live.frozen!;
  const { stake, rules, credits } = cx.books;
  const { limits } = live.settings;
  const { win } = frozen.outcome;
  const handpay = win > 0 && (win >= limits.handpay || credits + win > limits.credits);
  const entry: RoundEntry = {
    type: 'round',
    stake: stake!,
    actions: live.actions,
    drawnBy: frozen.drawnBy,
    ...frozen.outcome,
    handpay,
    creditsAfter: handpay ? credits : credits + win,
  };
  const bankEntries = rules!.rules.feature?.kind === 'ultimate_x' ? await clearDamagedBank(cx) : [];
  frozen.failed = !bankEntries || !(await cx.store.commit([...bankEntries, entry]));
  if (!frozen.failed) endRound(cx, entry);
  return !frozen.failed;
}

/** The one place where replacement cards come to exist. */
export async function drawRound(cx: Context, drawnBy: string): Promise<Reply> {
  const { live, setup } = cx;
  const { stake, rules: logged } = cx.books;
  if (!stake || !logged) return NO_ROUND;
  if (!live.frozen) {
    const hands = orRefusal(() => draw(logged.rules, stake.cards, heldAfter(live.actions), setup.dealer));
    if (hands instanceof CardError) return refuse(hands.message);
    const outcome = settle(logged.rules, stake, stake.multipliers, hands);
    live.frozen = { round: stake.round, outcome, drawnBy, failed: false };
  }
  if (await settleFrozen(cx)) return DONE;
  return refuse('The round could not be saved yet. Its cards are fixed, and the cabinet keeps trying.');
}

/** Returns the open stake, in one transaction after the entries given. */
export async function refundRound(cx: Context, reason: RefundEntry['reason'], first: Entry[] = []): Promise<boolean> {
  const { credits } = cx.books;
  const stake = cx.books.stake!;
  const entry: RefundEntry = {
    type: 'refund',
    stake,
    actions: cx.live.actions,
    reason,
    creditsAfter: credits + stake.wager,
  };
  if (!(await cx.store.commit([...first, entry]))) return false;
  endRound(cx, entry);
  cx.say('recovery', `Your bet of ${formatDollars(stake.wager)} was returned.`);
  return true;
}
