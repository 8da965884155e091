import { formatDollars, formatTime } from '../../core/contract/format.ts';
import type { StaffBlock } from '../../core/contract/staff.ts';
import type { RoundView } from '../../core/contract/view.ts';
import { paintCard } from '../art/card.ts';
import type { Pen } from '../art/pen.ts';
import { paintSign } from '../art/sign.ts';
import { COLOURS } from '../art/theme.ts';
import { inset, type Rect } from '../stage/rect.ts';
import { signsOf } from '../table/body.ts';
import { paintBadge, paintHand, paintHeld, paintRibbon, ribbonOf } from '../table/hand.ts';
import { cardRects, layOutBody, shapeOf, TALLY_FROM } from '../table/layout.ts';
import { paintPayTable, winsOf } from '../table/pay-table.ts';
import { betText, categoryName, resultOf } from '../words.ts';

type Text = StaffBlock & { kind: 'text' };

/** A finished round as the table showed it, with the schedule that was then in force. */
export function paintRound(pen: Pen, area: Rect, round: RoundView, fourColours: boolean): void {
  const { table, hands, lines, held, coins } = round;
  const style = { wild: table.wild, fourColours };
  const layout = layOutBody(inset(area, 8 * pen.u), shapeOf(hands, table));
  const kept = round.cards.map((card, index) => (held.includes(index + 1) ? card : null));
  const tally = hands >= TALLY_FROM ? formatDollars : null;

  layout.hands.forEach(({ cards, badge }, index) => {
    const line = lines[index];
    const result = line && resultOf(table, line, formatDollars);
    if (badge)
      paintBadge(pen, badge, {
        now: round.multipliers[index]!,
        next: round.bankAfter[index]!,
        dice: round.boost?.dice,
      });
    if (index > 0) return paintHand(pen, cards, line?.cards ?? kept, style, result, tally !== null);
    cardRects(cards).forEach((rect, at) => {
      paintCard(pen, (line ?? round).cards[at]!, style, rect);
      paintHeld(pen, { ...layout.held, x: rect.x, w: rect.w }, held.includes(at + 1));
    });
    if (result) paintRibbon(pen, ribbonOf(cards, pen.u), result);
  });
  paintPayTable(pen, layout.payTable, layout.payParts, { table, coins, wins: winsOf(lines), tally });
  layout.signs.forEach((rect, index) => paintSign(pen, rect, signsOf(table, hands, round.fee > 0)[index]!));
  pen.border(area, COLOURS.edge, 2 * pen.u, 8 * pen.u);
}

export function roundSummary(round: RoundView): Text[] {
  const { table, coins, fee, hands, denomination, wager, win, refund } = round;
  const bet = `${betText(coins, fee, hands)} × ${formatDollars(denomination)}`;
  const end = refund
    ? `Not drawn: the bet was returned (${refund}).`
    : `Won ${formatDollars(win)}${round.handpay ? ', as a handpay' : ''}.`;
  const credits = `Credits ${formatDollars(round.creditsBefore)} before, ${formatDollars(round.creditsAfter)} after.`;
  const presses = round.actions.map(
    ({ position, held, source }) => `${held ? 'hold' : 'release'} ${position} (${source})`,
  );
  const edition = `${table.gameName} ${table.schedule}, ${round.payout} tier`;
  return [
    { kind: 'text', tone: 'heading', text: `Round ${round.round}. Bet ${formatDollars(wager)}. ${end} ${credits}` },
    { kind: 'text', tone: 'plain', text: `${formatTime(round.time)}. ${edition}. ${bet}.` },
    {
      kind: 'text',
      tone: 'plain',
      text: `Dealt ${round.cards.join(' ')}. Then: ${presses.join(', ') || 'nothing was held'}.`,
    },
  ];
}

/** Every line in words, for a dispute. */
export function roundDetails({ table, lines, multipliers, bankAfter }: RoundView): StaffBlock[] {
  const hasBank = table.feature?.kind === 'ultimate_x';
  const rows = multipliers.map((multiplier, index) => {
    const line = lines[index];
    const result = !line ? 'Not drawn' : line.category ? categoryName(table, line.category) : 'No win';
    const cells = [
      String(index + 1),
      line?.cards.join(' ') ?? '',
      result,
      `${multiplier}X`,
      formatDollars(line?.win ?? 0),
    ];
    return hasBank ? [...cells, `${bankAfter[index]}X`] : cells;
  });
  const head = ['Line', 'Cards', 'Result', hasBank ? 'Bank before' : 'Multiplier', 'Win'];
  return [{ kind: 'table', head: hasBank ? [...head, 'Bank after'] : head, rows }];
}
