import type { Lock, View } from '../contract/view.ts';
import { parseCard } from '../game/cards.ts';
import { CABINET_NAMES, type GameId } from '../game/names.ts';
import { categoryOf, wagerOf } from '../game/round.ts';
import { bankFor } from '../ledger/books.ts';
import { heldAfter } from '../ledger/records.ts';
import type { Context } from './context.ts';
import { lampsOf } from './lamps.ts';
import { offeredNow, selectedBet, selectedEdition } from './selection.ts';
import { staffViewOf } from './staff/pages.ts';
import { tableViewOf } from './table-view.ts';

function choicesOf(cx: Context): View['choices'] {
  const { game, hands } = cx.live.selection;
  const editions = offeredNow(cx);
  const games = new Map<GameId, View['choices']['games'][number]>();
  for (const { rules } of editions) {
    if (!games.has(rules.game) || rules.hands === hands)
      games.set(rules.game, { id: rules.game, table: tableViewOf(rules) });
  }
  return {
    games: [...games.values()],
    denominations: cx.live.settings.denominations,
    hands: editions.filter(({ rules }) => rules.game === game).map(({ rules }) => rules.hands),
  };
}

function busyOf({ live, books }: Context): View['busy'] {
  if (live.cashOut) return { kind: 'cashing_out', credits: live.cashOut.credits };
  return books.note || live.offer ? { kind: 'taking_note' } : null;
}

/** Built field by field from what the player may see. A frozen round is not among that. */
export function viewOf(cx: Context, locks: readonly Lock[]): View {
  const { books, live } = cx;
  const { id, kind, mode } = cx.setup.identity;
  // A stake from before a restart is shown only once it is known to be resumed.
  const stake = live.poweredUp ? books.stake : null;
  const rules = stake ? books.rules!.rules : selectedEdition(cx).rules;
  const { game, payout, hands } = rules;
  const bet = stake ?? selectedBet(cx, live.coins || live.rebet);
  const { denomination } = bet;
  const betWager = wagerOf(bet, hands);
  const coins = stake?.coins ?? live.coins;
  const last = !stake && live.lastRound?.refund === null ? live.lastRound : null;
  const isBlocked = locks.some(({ blocks }) => blocks.includes(stake ? 'play' : 'deals'));
  const [handpay] = books.handpays;

  return {
    cabinet: id,
    kind,
    title: CABINET_NAMES[kind],
    mode,
    phase: isBlocked ? 'locked' : stake ? 'dealt' : 'idle',
    locks,
    round: books.round,
    roundOpen: stake !== null,
    occupied: live.occupied || books.credits > 0,
    credits: books.credits,
    creditsKnown: cx.ledger.books !== null,
    wager: coins > 0 ? betWager : 0,
    win: last?.win ?? 0,
    nextBet: { coins: bet.coins, wager: betWager },
    game,
    payout,
    denomination,
    hands,
    coins,
    feature: bet.fee > 0,
    table: tableViewOf(rules),
    choices: choicesOf(cx),
    cards: stake?.cards ?? last?.cards ?? [],
    held: stake ? heldAfter(live.actions) : (last?.held ?? []),
    dealtCategory: stake && categoryOf(rules, stake.cards.map(parseCard)),
    boost: stake?.boost ?? null,
    multipliers:
      stake?.multipliers ??
      (live.bankDamage ? null : bankFor(books, rules, { game, payout, denomination, hands })) ??
      new Array<number>(hands).fill(1),
    lines: last?.lines ?? [],
    lastRound: live.lastRound,
    busy: busyOf(cx),
    handpay: handpay ? { credits: handpay.credits, reason: handpay.reason } : null,
    message: live.message,
    lamps: lampsOf(cx, locks),
    sound: live.slotControls.sound,
    hurry: live.hurry,
    staff: staffViewOf(cx, locks),
  };
}
