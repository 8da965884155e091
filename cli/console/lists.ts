import type { Config } from '../../config/load.ts';
import { formatDollars, plural } from '../../core/contract/format.ts';
import type { View } from '../../core/contract/view.ts';
import { CABINET_NAMES, GAMES } from '../../core/game/names.ts';
import { wagerOf } from '../../core/game/round.ts';
import { MAX_COINS } from '../../core/game/rules.ts';
import type { RankedHold } from '../../core/math/hint.ts';
import { asCoins, type Coins, NO_COINS } from '../../core/money/units.ts';
import { table } from '../output.ts';
import { wrap } from './ink.ts';

export const roomList = ({ room, casino_tables }: Config): string =>
  `Room ${room}. Sit down with: play <id>\n${table([
    ['Id', 'Cabinet', 'Tier'],
    ...casino_tables.map(({ id, video_poker }) => [id, CABINET_NAMES[video_poker.cabinet], video_poker.payout]),
  ])}`;

export const gameList = (view: View): string =>
  table([
    ['', 'Game', 'Type', 'Schedule'],
    ...view.choices.games.map(({ id, table }) => [
      id === view.game ? '>' : '',
      table.gameName,
      GAMES[id].shortNames[0],
      table.schedule,
    ]),
  ]);

export const handList = (view: View): string => `Hands: ${view.choices.hands.join(', ')}. Now ${view.hands}.`;

export const denominationList = (view: View): string =>
  `Credits per coin: ${view.choices.denominations.join(', ')}. Now ${view.denomination}.`;

export function wagerList({ table: { feature }, hands, denomination, credits, roundOpen }: View): string {
  if (roundOpen) return 'No wager is available until this hand is drawn.';
  const row = (name: string, coins: Coins, fee: Coins): string[] => {
    const wager = wagerOf({ coins, fee, denomination }, hands);
    return [name, String(wager), formatDollars(wager), wager > credits ? 'too few credits' : ''];
  };
  return table([
    [`Wager on ${plural(hands, 'hand')}`, 'Credits', 'Cost', ''],
    ...[1, 2, 3, 4, 5].map((coins) => row(`${plural(coins, 'coin')} per hand`, asCoins(coins), NO_COINS)),
    ...(feature ? [row(`5 coins with ${feature.name}`, MAX_COINS, feature.feeCoins)] : []),
  ]);
}

export const hintList = ({ cards }: View, holds: readonly RankedHold[]): string =>
  table([
    ['Hold', 'Cards', 'Value per coin'],
    ...holds
      .slice(0, 5)
      .map(({ hold, ev }) => [hold.join('') || 'none', hold.map((at) => cards[at - 1]).join(' '), ev.toFixed(4)]),
  ]);

export const guide = (view: View): string =>
  [
    `${view.title}. The games: ${view.choices.games.map(({ table }) => table.gameName).join(', ')}.`,
    'Choose with game, denom and hands. Load coins with bet, then deal. Type the positions of the cards to hold, such as 135, then draw. stop cashes out.',
    ...view.table.rules,
  ]
    .flatMap((paragraph) => wrap(paragraph))
    .join('\n');

export const HELP = table([
  ['Command', 'Effect'],
  ['play [id]', 'Sit at a cabinet, or list the room'],
  ['game [name]', 'Choose a game, or list them'],
  ['payout low|normal|full', 'Choose the tier of the whole cabinet'],
  ['denom <n>', 'Choose the credits per coin'],
  ['hands [n]', 'Choose the hand count, or list them'],
  ['bet 1..4, bet max', 'Add coins per hand, or load five'],
  ['bet, rebet, bet clear', 'Load the previous bet, or unload'],
  ['feature on|off', "Switch the cabinet's feature"],
  ['deal', 'Pay the bet and deal'],
  ['135, hold 135', 'Toggle the hold of those cards'],
  ['draw, d', 'Finish the hand'],
  ['paytable, look, list', 'The pay table; the screen; the wagers on offer'],
  ['table rules, rules', "This game's rules and pays; the cabinet's guide"],
  ['stop', 'Cash out and leave'],
  ['help, quit', 'This list; disconnect'],
  ['', ''],
  ['Demo only', ''],
  ['insert <dollars>', 'Feed a bill: 1, 5, 10, 20, 50 or 100'],
  ['insert ticket [number]', 'Feed a ticket; with no number, the last one printed'],
  ['key attendant|operator|off', 'Turn a staff key, or take it out'],
  ['door open|close', 'Open or shut the main door'],
  ['fault <name>, clear', 'Cause a device fault, or clear them all'],
  ['hint', 'The best holds for this deal'],
  ['', ''],
  ['Attendant key', ''],
  ['handpay hand|meter', 'Pay the handpay that is due'],
  ['finish, evict', 'Draw an abandoned hand; refund it and cash out'],
  ['note credit <dollars>|deny', 'Decide a bill or ticket whose fate is unknown'],
  ['ticket confirm|reprint|void', 'Decide a ticket that may not have printed'],
  ['redeem <number>', "Pay one of this cabinet's tickets"],
  ['service out|in, collect', 'Out of service and back; close the period'],
  ['reprint [slip]', 'Print a slip again; 1 is the newest'],
  ['menu [page], meters', 'Show a staff page'],
  ['recall [round|win <n>]', 'Show a logged round'],
  ['', ''],
  ['Operator key', ''],
  ['cell [<game> <denom>]', 'The grid of games, or one cell of it'],
  ['cell <game> <denom> <to>', 'Set a cell to a schedule, to tier, or to off'],
  ['edit <game> <denom>', "Open a copy of that cell's table"],
  ['pay <category> <n>, offer', 'Change a pay and see the return; offer the table'],
  ['save, reload', 'Save tier and games as authored; load the configuration'],
  ['bank aside, rebuild', 'Set a damaged bank aside; rebuild the wallet'],
  ['epoch <credits> <owed>', 'Open a new ledger epoch'],
  ['confirm <credits> <owed>', 'Confirm restored books'],
  ['strike <ticket>', 'Strike off an open ticket'],
  ['freeplay cancel', 'Take restricted credits off the meter'],
  ['clock confirm', 'Trust a clock that has jumped'],
  ['shelf accept', 'Accept a damaged file of older tickets'],
  ['retry, verify', 'Retry the storage; check the program'],
  ['test lamps|bill|ticket', 'Run a diagnostic test'],
]);
