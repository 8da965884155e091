import type { Reply } from '../contract/command.ts';
import { type Edition, editionsOf } from '../game/catalog.ts';
import type { Coins, Credits } from '../game/money.ts';
import { findGame, type GameId, GAMES } from '../game/names.ts';
import type { Bet } from '../game/round.ts';
import { MAX_COINS } from '../game/rules.ts';
import { type Context, DONE, refuse } from './context.ts';

export const offeredNow = ({ live, tier }: Context, game?: GameId): Edition[] =>
  editionsOf(live.settings.offered, { payout: tier, game });

/** The edition that the next deal would play. If none is offered, deals are locked and this is only for show. */
export function selectedEdition(cx: Context): Edition {
  const { game, hands } = cx.live.selection;
  const editions = offeredNow(cx, game);
  return (
    editions.find(({ rules }) => rules.hands === hands) ?? editions[0] ?? offeredNow(cx)[0] ?? cx.setup.editions[0]!
  );
}

export function selectedBet(cx: Context, coins: Coins): Bet {
  const { selection, feature } = cx.live;
  const fee = feature ? (selectedEdition(cx).rules.feature?.feeCoins ?? 0) : 0;
  return { denomination: selection.denomination, coins, fee };
}

/** Moves the selection to the nearest that is on offer. */
export function select(cx: Context, changes: Partial<Context['live']['selection']> = {}): void {
  const { live } = cx;
  const before = live.selection;
  live.selection = { ...before, ...changes };
  const { game, hands } = selectedEdition(cx).rules;
  const { denominations } = live.settings;
  const denomination = denominations.find((one) => one === live.selection.denomination) ?? denominations[0]!;
  live.selection = { game, hands, denomination };
  if (game !== before.game || hands !== before.hands || denomination !== before.denomination) live.coins = 0;
}

export function selectLastDealt(cx: Context): void {
  const { game, denomination, hands } = cx.books.lastDealt ?? cx.live.selection;
  select(cx, { game, denomination, hands });
}

export function chooseGame(cx: Context, name: string): Reply {
  const game = findGame(name);
  if (!game || offeredNow(cx, game).length === 0) {
    const names = new Set(offeredNow(cx).map(({ rules }) => GAMES[rules.game].name));
    const problem = game ? `This cabinet does not offer ${GAMES[game].name}` : `There is no game called "${name}"`;
    return refuse(`${problem}. Choose from: ${[...names].join(', ')}.`);
  }
  if (game !== cx.live.selection.game) cx.tellSlotHost({ kind: 'game_selected' });
  select(cx, { game });
  return DONE;
}

export function chooseHands(cx: Context, hands: number): Reply {
  const { game } = cx.live.selection;
  const counts = offeredNow(cx, game).map(({ rules }) => rules.hands);
  if (!counts.includes(hands)) return refuse(`The hand counts of ${GAMES[game].name} here are: ${counts.join(', ')}.`);
  select(cx, { hands });
  return DONE;
}

export function chooseDenomination(cx: Context, denomination: Credits): Reply {
  const { denominations } = cx.live.settings;
  if (!denominations.includes(denomination)) return refuse(`The denominations here are: ${denominations.join(', ')}.`);
  select(cx, { denomination });
  return DONE;
}

export function loadCoins({ live }: Context, coins: Coins): Reply {
  live.coins = Math.min(coins, MAX_COINS);
  if (coins > 0) live.rebet = live.coins;
  return DONE;
}

export function switchFeature(cx: Context, on: boolean): Reply {
  if (on && !selectedEdition(cx).rules.feature) return refuse('This cabinet has no feature.');
  cx.live.feature = on;
  return DONE;
}

export function endOccupancy(cx: Context): void {
  const { live } = cx;
  selectLastDealt(cx);
  live.occupied = live.feature = false;
  live.coins = 0;
  live.rebet = MAX_COINS;
}
