import { formatDollars, formatPercent, formatTime, spellOut } from '../../contract/format.ts';
import type { StaffBlock } from '../../contract/staff.ts';
import { GAMES } from '../../game/names.ts';
import { type Books, owedOf } from '../../ledger/books.ts';
import {
  checkReturn,
  gameKey,
  type GameMeters,
  type Meters,
  type MeterSet,
  metersSince,
  parseGameKey,
  sumGames,
} from '../../ledger/meters.ts';
import { table, text } from './blocks.ts';

const MONEY: [keyof Meters, string][] = [
  ['wagers', 'Coin in (wagers)'],
  ['wins', 'Wins, jackpots included'],
  ['jackpots', 'Jackpots paid by hand'],
  ['cancelledCredits', 'Cancelled credits paid by hand'],
  ['refunds', 'Refunds'],
  ['billIn', 'Bills in'],
  ['ticketIn', 'Tickets in'],
  ['ticketOut', 'Tickets out'],
  ['ticketsRedeemedByStaff', 'Tickets redeemed by staff'],
  ['bonusIn', 'Bonuses'],
  ['adjustedIn', 'Adjusted in'],
  ['adjustedOut', 'Adjusted out'],
];
const COUNTS: [keyof Meters, string][] = [
  ['gamesPlayed', 'Games played'],
  ['gamesWon', 'Games won'],
  ['gamesLost', 'Games lost'],
  ['gamesRefunded', 'Games refunded'],
  ['ticketInCount', 'Tickets taken'],
  ['ticketOutCount', 'Tickets printed'],
  ['powerUps', 'Power-ups'],
];

export const periodMeters = ({ meters, period }: Books): MeterSet => metersSince(meters, period.start);

export function meterBlocks(books: Books): StaffBlock[] {
  const sets = [books.meters, periodMeters(books)];
  const row = (label: string, read: (set: MeterSet) => string | number | undefined): string[] => [
    label,
    ...sets.map((set) => String(read(set) ?? 0)),
  ];
  const money = MONEY.map(([name, label]) => row(label, ({ totals }) => formatDollars(totals[name])));
  const coinOut = row('Coin out (wins less jackpots)', ({ totals }) => formatDollars(totals.wins - totals.jackpots));
  const rows = [
    ...money.toSpliced(1, 0, coinOut),
    ...Object.keys(books.meters.bills).map((value) =>
      row(`${formatDollars(+value)} bills`, ({ bills }) => bills[value]),
    ),
    ...COUNTS.map(([name, label]) => row(label, ({ totals }) => totals[name])),
    ...Object.keys(books.meters.doorOpenings).map((door) =>
      row(`${spellOut(door)} door openings`, (set) => set.doorOpenings[door]),
    ),
  ];
  const period = `Period ${books.period.number} began ${formatTime(books.period.since)}.`;
  return [
    text(`Credits ${formatDollars(books.credits)}, owed ${formatDollars(owedOf(books))}. ${period}`),
    table(['Meter', 'Lifetime', 'Period'], rows),
  ];
}

function returnCells(meters: GameMeters, openWager: number): string[] {
  const check = checkReturn(meters, openWager);
  const isOutside = check && (check.actual < check.low || check.actual > check.high);
  return [
    String(meters.gamesPlayed),
    formatDollars(meters.wagers),
    formatDollars(meters.wins),
    check ? formatPercent(check.actual) + (isOutside ? ' !' : '') : '-',
    check ? formatPercent(check.theoretical) : '-',
    check ? `${formatPercent(check.low, 1)} to ${formatPercent(check.high, 1)}` : '-',
  ];
}

export function returnBlocks({ stake }: Books, { games }: MeterSet): StaffBlock[] {
  const played = Object.entries(games).filter(([, meters]) => meters.wagers > 0 || meters.gamesPlayed > 0);
  const rows = played.map(([key, meters]) => {
    const { game, payout, denomination } = parseGameKey(key);
    const openWager = stake && gameKey(stake) === key ? stake.wager : 0;
    return [`${GAMES[game].name}, ${payout}, ${formatDollars(denomination)}`, ...returnCells(meters, openWager)];
  });
  const all = ['All games', ...returnCells(sumGames(Object.values(games)), stake?.wager ?? 0)];
  return [
    table(
      ['Game, tier, coin', 'Games', 'Wagers', 'Wins', 'Actual', 'Theory', '95% band'],
      rows[0] ? [all, ...rows] : [],
    ),
    text(
      'Theory is for best play. The band is a normal approximation, and is rough until royals have had time to fall.',
    ),
  ];
}
