import type { StaffBlock } from '../../../contract/staff.ts';
import { type Books, creditsOf, owedOf } from '../../../ledger/model/books.ts';
import {
  COUNT_METERS,
  gameKey,
  type GameMeters,
  type MeterSet,
  MONEY_METERS,
  parseGameKey,
  PROGRESSIVE_METERS,
  sumGames,
} from '../../../ledger/model/meters.ts';
import { checkReturn, coinOutsOf, periodMeters } from '../../../ledger/reading/figures.ts';
import { asCredits, type Credits, NO_CREDITS } from '../../../money/units.ts';
import { when } from '../../part.ts';
import type { Pen } from './blocks.ts';
import { kindRows } from './transfers.ts';

export function meterBlocks(pen: Pen, books: Books): StaffBlock[] {
  const sets = [books.meters, periodMeters(books)];
  const row = (label: string, read: (set: MeterSet) => string | number | undefined): string[] => [
    label,
    ...sets.map((set) => String(read(set) ?? 0)),
  ];
  const money = MONEY_METERS.map((name) => row(pen.say(`meter.${name}`), ({ totals }) => pen.money(totals[name])));
  const { lifetime, period } = coinOutsOf(books);
  const rows = [
    ...money.toSpliced(1, 0, [pen.say('coin_out'), pen.money(lifetime), pen.money(period)]),
    ...PROGRESSIVE_METERS.filter((name) => name in books.meters.totals).map((name) =>
      row(pen.say(`meter.${name}`), ({ totals }) => pen.money(totals[name] ?? NO_CREDITS)),
    ),
    ...kindRows(pen, sets),
    ...Object.keys(books.meters.bills).map((value) =>
      row(pen.say('bills_of', { credits: asCredits(Number(value)) }), ({ bills }) => bills[value]),
    ),
    ...COUNT_METERS.map((name) => row(pen.say(`meter.${name}`), ({ totals }) => totals[name])),
    ...when(
      books.meters.totals.progressiveHits,
      row(pen.say('meter.progressiveHits'), ({ totals }) => totals.progressiveHits),
    ),
    ...Object.keys(books.meters.doorOpenings).map((door) =>
      row(pen.say('door_openings', { door: { code: 'door', door } }), ({ doorOpenings }) => doorOpenings[door]),
    ),
  ];
  const { number, since } = books.period;
  return [
    pen.text({ code: 'staff.meters_heading', credits: creditsOf(books), owed: owedOf(books), number, since }),
    pen.table(pen.columns('meters'), rows),
  ];
}

function returnCells(pen: Pen, meters: GameMeters, openWager: Credits): string[] {
  const check = checkReturn(meters, openWager);
  const isOutside = check && (check.actual < check.low || check.actual > check.high);
  return [
    String(meters.gamesPlayed),
    pen.money(meters.wagers),
    pen.money(meters.wins),
    check ? pen.words.percent(check.actual) + (isOutside ? ' !' : '') : '-',
    check ? pen.words.percent(check.theoretical) : '-',
    check ? pen.say('band', { low: pen.words.percent(check.low, 1), high: pen.words.percent(check.high, 1) }) : '-',
  ];
}

export function returnBlocks(pen: Pen, { stake }: Books, { games }: MeterSet): StaffBlock[] {
  const played = Object.entries(games).filter(([, meters]) => meters.wagers > 0 || meters.gamesPlayed > 0);
  const rows = played.map(([key, meters]) => {
    const { game, schedule, payout, denomination } = parseGameKey(key);
    const name = [
      `${pen.words.nameOf(game)} ${schedule ?? ''}`.trim(),
      ...when(payout !== 'custom', pen.words.nameOf(payout)),
      pen.money(denomination),
    ].join(', ');
    return [name, ...returnCells(pen, meters, stake && gameKey(stake) === key ? stake.wager : NO_CREDITS)];
  });
  const all = [pen.say('all_games'), ...returnCells(pen, sumGames(Object.values(games)), stake?.wager ?? NO_CREDITS)];
  return [pen.table(pen.columns('returns'), rows[0] ? [all, ...rows] : []), pen.text('theory')];
}
