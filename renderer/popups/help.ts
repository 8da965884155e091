import type { StaffBlock } from '../../core/contract/staff.ts';
import type { View } from '../../core/contract/view.ts';
import type { Pen } from '../art/pen.ts';
import { COLOURS } from '../art/theme.ts';
import type { Scene } from '../scene.ts';
import { columns, equal, FILL, type Rect, rows } from '../stage/rect.ts';
import { paintPayTable } from '../table/pay-table.ts';
import { capitals } from '../words.ts';
import { paintDocument } from './document.ts';

const TABS = ['RULES', 'ALL PAYS', 'LAST ROUND'] as const;

export interface HelpPlace {
  tab: (typeof TABS)[number];
  page: number;
}

const BUTTONS: StaffBlock = {
  kind: 'table',
  head: ['Button', 'What it does'],
  rows: [
    ['Bet One', 'Adds a coin to each hand. Nothing is charged until you deal.'],
    ['Bet Max', 'Bets five coins on each hand, and deals.'],
    ['Deal / Draw', 'Deals for the amount on the BET meter, and then draws.'],
    ['Hold, or touch a card', 'Keeps that card. Press again to let it go.'],
    ['Touch a meter', 'Changes between money and coins.'],
    ['Cash Out', 'Pays out your credits.'],
  ],
};

function blocksOf({ table, lastRound }: View, tab: HelpPlace['tab']): StaffBlock[] {
  const text = (words: string, tone: 'plain' | 'heading' = 'plain'): StaffBlock => ({
    kind: 'text',
    text: words,
    tone,
  });
  if (tab === 'RULES') return [text(table.gameName, 'heading'), ...table.rules.map((rule) => text(rule)), BUTTONS];
  return [lastRound ? { kind: 'round', round: lastRound } : text('No round has been played yet.')];
}

/** One game to a page, the present one first. Returns the number of pages. */
function paintPays(pen: Pen, area: Rect, view: View, page: number): number {
  const tables = [view.table, ...view.choices.games.filter(({ id }) => id !== view.game).map(({ table }) => table)];
  const table = tables[page % tables.length]!;
  const [title, rest] = rows(area, [54 * pen.u, FILL]);
  const words = `${capitals(table.gameName)}  ${table.schedule}  ·  COINS WON FOR 1 TO 5 COINS BET`;
  pen.text(words, title, { size: 36 * pen.u, fill: COLOURS.white });
  const place = { ...rest, h: Math.min(rest.h, table.rows.length * 80 * pen.u) };
  paintPayTable(pen, place, 1, { table, coins: view.nextBet.coins, wins: new Map(), tally: null });
  return tables.length;
}

/** Its buttons change `place`. */
export function paintHelp(pen: Pen, area: Rect, { preferences }: Scene, view: View, place: HelpPlace): void {
  const { u } = pen;
  const [content, bar] = rows(area, [FILL, 66 * u], 12 * u);
  const pages =
    place.tab === 'ALL PAYS'
      ? paintPays(pen, content, view, place.page)
      : paintDocument(pen, content, blocksOf(view, place.tab), place.page, preferences.fourColours);
  const [tabs, previous, number, next] = columns(bar, [FILL, 130 * u, 90 * u, 130 * u], 10 * u);
  columns(tabs, equal(TABS.length), 10 * u).forEach((rect, index) => {
    const tab = TABS[index]!;
    pen.button(tab, rect, () => Object.assign(place, { tab, page: 0 }), {
      tone: tab === place.tab ? 'yellow' : 'blue',
    });
  });
  if (pages === 1) return;
  pen.button('PREVIOUS', previous, () => (place.page = (place.page + pages - 1) % pages), { tone: 'blue' });
  pen.text(`${place.page + 1} / ${pages}`, number, { size: 30 * u });
  pen.button('NEXT', next, () => (place.page = (place.page + 1) % pages), { tone: 'blue' });
}
