import type { StaffPageId } from '../../contract/command.ts';
import { formatDollars, formatTime, spellOut } from '../../contract/format.ts';
import { maskTicketNumber } from '../../contract/device.ts';
import type { StaffAction, StaffPage, StaffQuestion, StaffView } from '../../contract/staff.ts';
import type { Lock } from '../../contract/view.ts';
import { type HistoryName, sumCredits } from '../../ledger/books.ts';
import type { Context } from '../context.ts';
import type { Menu } from '../live.ts';
import { collectionRows } from './attendant.ts';
import { BACK, link, MAX_ROWS, table, text, when } from './blocks.ts';
import { missingKey } from './commands.ts';
import { diagnosticsPage, inputsPage } from './diagnostics-page.ts';
import { homePage } from './home-page.ts';
import { meterBlocks, periodMeters, returnBlocks } from './meter-tables.ts';
import { tierPage } from './tier-page.ts';

const METER_LINKS = [
  link('Machine', 'meters'),
  link('By game: lifetime', 'returns'),
  link('By game: period', 'period_returns'),
];
const HISTORIES: HistoryName[] = ['events', 'bills', 'tickets', 'handpays'];

function metersPage(cx: Context): StaffPage {
  const confirm = `Close the period, and print the slip? The box should hold ${collectionRows(cx).at(-1)![1]}.`;
  const collect: StaffAction = { label: 'Collect the cash box', does: { type: 'collect' }, confirm };
  return { title: 'Meters', blocks: meterBlocks(cx.books), actions: [...METER_LINKS.slice(1), collect, BACK] };
}

function recallPage({ books, setup }: Context, { recalled, leastWin }: Menu): StaffPage {
  const round = recalled?.round ?? 0;
  const newest = books.round - (books.stake ? 1 : 0);
  const step = (label: string, value: number): StaffAction => ({
    label,
    does: { type: 'recall', by: 'round', value: Math.max(0, value) },
    ...((value < 1 || value > newest) && { unavailable: 'There is no such round.' }),
  });
  const search = (
    label: string,
    by: 'round' | 'time' | 'win',
    value: number,
    ask: Omit<StaffQuestion, 'field'>,
  ): StaffAction => ({
    label,
    does: { type: 'recall', by, value },
    questions: [{ field: 'value', ...ask }],
  });
  return {
    title: recalled ? `Recall: round ${round}` : 'Recall',
    blocks: [recalled ? { kind: 'round', round: recalled } : text('No round has been played yet.')],
    actions: [
      step('Earlier', round - 1),
      step('Later', round + 1),
      search('By number', 'round', round, { label: 'Round number', format: 'number' }),
      search('By time', 'time', setup.clock.wallMs(), { label: 'The last round up to', format: 'time' }),
      search('By win', 'win', leastWin ?? 0, { label: 'The last win of at least', format: 'money' }),
      ...when<StaffAction>(leastWin, {
        label: 'Earlier such win',
        does: { type: 'recall', by: 'earlier_win', value: leastWin! },
      }),
      BACK,
    ],
  };
}

function historyPage({ books }: Context, name: HistoryName): StaffPage {
  const rows = books.history[name].map(({ time, what, credits, detail = '' }) => [
    formatTime(time),
    spellOut(what),
    credits === undefined ? '' : formatDollars(credits),
    detail,
  ]);
  return {
    title: `Last ${name}`,
    blocks: [table(['Time', 'What', 'Amount', 'Detail'], rows)],
    actions: [...HISTORIES.filter((other) => other !== name).map((other) => link(spellOut(other), other)), BACK],
  };
}

function openTicketsPage({ books }: Context): StaffPage {
  const tickets = Object.values(books.openTickets).sort((a, b) => b.sequence - a.sequence);
  const rows = tickets
    .slice(0, MAX_ROWS)
    .map(({ sequence, number, credits, issued }) => [
      String(sequence),
      maskTicketNumber(number),
      formatDollars(credits),
      formatTime(issued),
    ]);
  return {
    title: 'Open tickets',
    blocks: [
      text(`${tickets.length} of this cabinet's own tickets are open, for ${formatDollars(sumCredits(tickets))}.`),
      ...when(rows[0], table(['Ticket', 'Number', 'Amount', 'Issued'], rows)),
    ],
    actions: [
      {
        label: 'Redeem a ticket',
        does: { type: 'redeem', number: '' },
        questions: [{ field: 'number', label: 'The 18 digits on the ticket', format: 'ticket' }],
        confirm: 'Redeem this ticket? It can be redeemed only once.',
      },
      {
        label: 'Strike off a ticket',
        does: { type: 'strike_ticket', sequence: 0 },
        questions: [{ field: 'sequence', label: 'The ticket, from the first column', format: 'number' }],
        confirm: 'Has this ticket already been paid? It can never be redeemed after this.',
      },
      BACK,
    ],
  };
}

function pageOf(cx: Context, menu: Menu, page: StaffPageId, locks: readonly Lock[]): StaffPage {
  const { books } = cx;
  switch (page) {
    case 'home':
      return homePage(cx, locks);
    case 'tier':
      return tierPage(cx);
    case 'meters':
      return metersPage(cx);
    case 'returns':
      return {
        title: 'Lifetime returns',
        blocks: returnBlocks(books, books.meters),
        actions: [...METER_LINKS.toSpliced(1, 1), BACK],
      };
    case 'period_returns':
      return {
        title: 'Period returns',
        blocks: returnBlocks(books, periodMeters(books)),
        actions: [...METER_LINKS.slice(0, 2), BACK],
      };
    case 'recall':
      return recallPage(cx, menu);
    case 'open_tickets':
      return openTicketsPage(cx);
    case 'diagnostics':
      return diagnosticsPage(cx, menu);
    case 'inputs':
      return inputsPage(cx);
    default:
      return historyPage(cx, page);
  }
}

export function staffViewOf(cx: Context, locks: readonly Lock[]): StaffView | null {
  const { menu } = cx.live;
  if (!menu) return null;
  const { title, blocks, actions } = pageOf(cx, menu, menu.page, locks);
  const withKeys = actions.map((action) => {
    const refusal = typeof action.does === 'string' ? null : missingKey(cx, action.does);
    return refusal?.ok === false ? { ...action, unavailable: refusal.error } : action;
  });
  return { page: menu.page, key: menu.key, press: menu.press, title, blocks, actions: withKeys };
}
