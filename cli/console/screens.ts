import { formatDollars, formatTime, plural } from '../../core/contract/format.ts';
import type { StaffBlock, StaffPage } from '../../core/contract/staff.ts';
import type { Boost, Line, RoundView, TableView, View } from '../../core/contract/view.ts';
import { plain, table as columns } from '../output.ts';
import { largeHand, type ShownHand, smallHands } from './hands.ts';
import { type Ink, wrap } from './ink.ts';

const NAME_WIDTH = 24;
const PAY_WIDTH = 6;

/** `coins` is the column to light; 0 for none. */
export function payTable(ink: Ink, { gameName, schedule, rows }: TableView, coins: number): string[] {
  const hasAwards = rows.some(({ award }) => award !== null);
  const line = (name: string, cells: readonly (string | number)[], award: string): string =>
    ink.paint('table', name) +
    cells
      .map(
        (cell, index) =>
          ink.paint('table', '│') + ink.paint(index + 1 === coins ? 'column' : 'table', `${cell} `.padStart(PAY_WIDTH)),
      )
      .join('') +
    ink.paint('table', hasAwards ? `│${award.padStart(PAY_WIDTH + 1)}` : '');
  const heads = [1, 2, 3, 4, 5].map((coin) => (coin === coins ? `[${coin}]` : coin));
  return [
    ink.paint('bold', `${gameName} ${schedule}`),
    line('Coins'.padEnd(NAME_WIDTH), heads, 'NEXT X'),
    ...rows.map(({ name, pays, award }) => line(name.padEnd(NAME_WIDTH, '.'), pays, `${award}X`)),
  ];
}

const nameOf = ({ rows }: TableView, category: Line['category']): string =>
  rows.find((row) => row.category === category)?.name ?? 'No win';

const describeBoost = (boost: Boost): string =>
  `${boost.dice ? `DICE ${boost.dice.join('+')} = ` : ''}${boost.multiplier}X`;

function tally(ink: Ink, table: TableView, lines: readonly Line[]): string[] {
  return table.rows.flatMap(({ category, name }) => {
    const winners = lines.filter((line) => line.category === category);
    const win = winners.reduce((sum, line) => sum + line.win, 0);
    return winners[0]
      ? [
          ink.paint(
            'win',
            `${name.padEnd(NAME_WIDTH, '.')} ${String(winners.length).padStart(4)} x ${String(win).padStart(8)}`,
          ),
        ]
      : [];
  });
}

interface Tableau {
  readonly table: TableView;
  readonly cards: readonly string[];
  readonly held: readonly number[];
  readonly lines: readonly Line[];
  readonly boost: Boost | null;
  readonly multipliers: readonly number[];
  /** Banked for the next round. */
  readonly next: readonly number[];
}

function handsOf(ink: Ink, { table, cards, held, lines, boost, multipliers, next }: Tableau): string[] {
  const shown = multipliers.map((multiplier, index): ShownHand => {
    const line = lines[index];
    const now = boost && index === 0 ? describeBoost(boost) : multiplier > 1 ? `${multiplier}X` : '';
    const waiting = [0, 1, 2, 3, 4].map((card) =>
      index === 0 || held.includes(card + 1) ? (cards[card] ?? null) : null,
    );
    return {
      cards: line?.cards ?? waiting,
      multiplier: `${now} ${(next[index] ?? 1) > 1 ? `NEXT ${next[index]}X` : ''}`.trim(),
      result: line ? `${nameOf(table, line.category)}${line.win > 0 ? ` ${line.win}` : ''}` : '',
      isWin: (line?.win ?? 0) > 0,
    };
  });
  return [
    ...smallHands(ink, shown.slice(1)),
    ...largeHand(ink, shown[0]!, held, table),
    ...(lines.length > 10 ? tally(ink, table, lines) : []),
  ];
}

function tableauOf(view: View): Tableau {
  const { table, multipliers, lastRound: last } = view;
  if (view.roundOpen) return { ...view, next: [] };
  const isSame = (['game', 'payout', 'schedule', 'hands', 'denomination'] as const).every(
    (field) => last?.[field] === view[field],
  );
  if (last && isSame && last.refund === null) return { ...last, next: multipliers };
  return {
    table,
    cards: [],
    held: [],
    lines: [],
    boost: null,
    multipliers: multipliers.map(() => 1),
    next: multipliers,
  };
}

export function statusLine(view: View): string {
  const feature = view.table.feature ? `, ${view.table.feature.name} ${view.feature ? 'on' : 'off'}` : '';
  const coin = `${formatDollars(view.denomination)} a coin`;
  return `${view.table.gameName} ${view.table.schedule}${view.payout === 'custom' ? '' : ` (${view.payout})`}, ${plural(view.hands, 'hand')}, ${coin}${feature}`;
}

export function meterLine({ creditsKnown, credits, restricted, nonrestricted, wager, coins, win }: View): string {
  const free =
    restricted + nonrestricted > 0 ? `   FREE PLAY ${restricted + nonrestricted} (${restricted} restricted)` : '';
  const bet = coins > 0 ? `${wager} (${plural(coins, 'coin')} per hand)` : '0';
  return `CREDIT ${creditsKnown ? `${credits} (${formatDollars(credits)})` : 'unknown'}   BET ${bet}   WIN ${win}${free}`;
}

const lockLines = (ink: Ink, { locks }: View): string[] =>
  locks.flatMap(({ cause, remedy }) => wrap(plain(`${cause} ${remedy}`))).map((line) => ink.paint('alarm', line));

/** The cards and meters. */
export function playScreen(ink: Ink, view: View): string[] {
  const { message, dealtCategory } = view;
  return [
    ink.paint(
      'bold',
      `${view.title}${view.mode === 'demo' ? '   DEMO' : ''}${view.round > 0 ? `   Round ${view.round}` : ''}`,
    ),
    ...wrap(statusLine(view)),
    '',
    ...handsOf(ink, tableauOf(view)),
    ...(dealtCategory ? [ink.paint('win', `Dealt: ${nameOf(view.table, dealtCategory)}`)] : []),
    '',
    ink.paint(view.win > 0 ? 'win' : 'bold', meterLine(view)),
    ...(message?.kind === 'recovery' ? [ink.paint('win', message.text)] : []),
    ...lockLines(ink, view),
  ];
}

export function roundScreen(ink: Ink, round: RoundView): string[] {
  const { table, actions, multipliers, bankAfter } = round;
  const steps = actions.map(({ position, held, source }) => `${held ? 'hold' : 'release'} ${position} (${source})`);
  const ending = round.refund
    ? `Refunded (${round.refund})`
    : `Won ${formatDollars(round.win)}${round.handpay ? ', as a handpay' : ''}`;
  const bet = `${plural(round.coins, 'coin')}${round.fee ? ` + ${round.fee} fee` : ''} x ${plural(round.hands, 'hand')}`;
  return [
    ink.paint(
      'bold',
      `Round ${round.round}   ${formatTime(round.time)}${round.payout === 'custom' ? '' : `   Tier ${round.payout}`}`,
    ),
    ...payTable(ink, table, round.coins),
    `Bet ${formatDollars(round.wager)}: ${bet} x ${formatDollars(round.denomination)}${round.freePlay > 0 ? `; ${formatDollars(round.freePlay)} was free play` : ''}`,
    ...wrap(`Dealt ${round.cards.join(' ')}; ${steps.join(', ') || 'nothing held'}`),
    ...handsOf(ink, { ...round, next: bankAfter }),
    ...(table.feature?.kind === 'ultimate_x'
      ? [`Bank before ${multipliers.join(' ')}, after ${bankAfter.join(' ')}`]
      : []),
    `${ending}. Credits before ${formatDollars(round.creditsBefore)}, after ${formatDollars(round.creditsAfter)}.`,
  ];
}

export function blockLines(ink: Ink, block: StaffBlock): string[] {
  if (block.kind === 'round') return roundScreen(ink, block.round);
  if (block.kind === 'text') return wrap(plain(block.text));
  return plain(columns([block.head, ...block.rows])).split('\n');
}

export const staffScreen = (ink: Ink, { title, blocks }: StaffPage): string[] => [
  ink.paint('win', title),
  ...blocks.flatMap((block) => blockLines(ink, block)),
];
