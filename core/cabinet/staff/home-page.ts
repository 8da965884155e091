import { formatDollars } from '../../contract/format.ts';
import type { StaffAction, StaffPage, StaffQuestion } from '../../contract/staff.ts';
import type { Lock } from '../../contract/view.ts';
import { parseCard } from '../../game/cards.ts';
import { CATEGORY_NAMES } from '../../game/categories.ts';
import { categoryOf } from '../../game/round.ts';
import { owedOf, sumCredits } from '../../ledger/books.ts';
import { heldAfter } from '../../ledger/records.ts';
import { passesCreditLimit } from '../cash-in.ts';
import type { Context } from '../context.ts';
import { BILL_VALUES } from './attendant.ts';
import { link, table, text, when } from './blocks.ts';

const MONEY_QUESTIONS: StaffQuestion[] = [
  { field: 'credits', label: 'Credits on the meter', format: 'money' },
  { field: 'handpays', label: 'Handpays still owed', format: 'money' },
];

function handpayRemedies(cx: Context): StaffAction[] {
  const { credits } = cx.books.handpays[0]!;
  const amount = formatDollars(credits);
  return [
    {
      label: `Pay ${amount} by hand`,
      does: { type: 'handpay', to: 'hand' },
      confirm: `Has the player been paid ${amount}?`,
    },
    {
      label: 'Pay to the meter',
      does: { type: 'handpay', to: 'meter' },
      confirm: `Put ${amount} on the credit meter?`,
      ...(passesCreditLimit(cx, credits) && { unavailable: 'That would pass the credit limit.' }),
    },
  ];
}

function noteRemedies({ books }: Context): StaffAction[] {
  const { note } = books.doubts[0]!;
  const found: StaffAction = {
    label: note ? `In the box: credit ${formatDollars(note.credits)}` : 'In the box: credit it',
    does: { type: 'decide_note', credits: note?.credits ?? BILL_VALUES[0]! },
    questions: when(!note, { field: 'credits', label: 'Value of the bill', format: 'money' }),
    confirm: 'Did you find it in the cash box?',
  };
  return [found, { label: 'Not in the box', does: { type: 'decide_note', credits: 0 }, confirm: 'Credit nothing?' }];
}

function ticketRemedies({ books }: Context): StaffAction[] {
  const { credits, issuer } = books.ticket!;
  return [
    {
      label: 'It printed',
      does: { type: 'ticket', action: 'confirm' },
      confirm: 'Does the player have the whole ticket?',
    },
    {
      label: 'Reprint',
      does: { type: 'ticket', action: 'reprint' },
      confirm: 'Print the same number, marked DUPLICATE?',
    },
    ...when<StaffAction>(issuer === 'cabinet', {
      label: 'Void, and pay by hand',
      does: { type: 'ticket', action: 'void' },
      confirm: `Void the number, and pay ${formatDollars(credits)} by hand?`,
    }),
  ];
}

function ledgerRemedies({ ledger: { status }, live: { salvage } }: Context): StaffAction[] {
  const reread: StaffAction = { label: 'Read the files again', does: { type: 'retry_storage' } };
  if (status.state === 'damaged' && status.canRebuild) {
    const confirm = 'Write a new wallet from the log? The damaged one is kept.';
    return [{ label: 'Rebuild the wallet', does: { type: 'rebuild_wallet' }, confirm }, reread];
  }
  const epoch: StaffAction = {
    label: 'Open a new epoch',
    does: { type: 'new_epoch', credits: salvage?.credits ?? 0, handpays: salvage?.handpays ?? 0 },
    questions: MONEY_QUESTIONS,
    confirm: 'Start new books from these amounts and the meters shown? Every audit will report the break.',
  };
  return [epoch, reread];
}

function remediesFor(cx: Context, { kind }: Lock): StaffAction[] {
  const { books } = cx;
  switch (kind) {
    case 'handpay':
      return handpayRemedies(cx);
    case 'note_uncertain':
      return noteRemedies(cx);
    case 'ticket_uncertain':
      return ticketRemedies(cx);
    case 'ledger':
      return ledgerRemedies(cx);
    case 'storage':
      return [{ label: 'Retry the storage', does: { type: 'retry_storage' } }];
    case 'program':
      return [{ label: 'Check the program', does: { type: 'check_program' } }];
    case 'bank':
      return [
        {
          label: 'Set the bank aside',
          does: { type: 'set_bank_aside' },
          confirm: 'Keep the file, and empty all banks?',
        },
      ];
    case 'unconfirmed': {
      const does = { type: 'confirm_books', credits: books.credits, handpays: sumCredits(books.handpays) } as const;
      const confirm = 'Are these amounts right, and is every ticket that was already paid struck off?';
      return [{ label: 'Confirm the books', does, questions: MONEY_QUESTIONS, confirm }];
    }
    default:
      return [];
  }
}

function describeHand({ books: { stake, rules }, live }: Context): string {
  if (!stake || !rules) return '';
  const category = categoryOf(rules.rules, stake.cards.map(parseCard));
  const held = heldAfter(live.actions).map((position) => stake.cards[position - 1]);
  const dealt = category ? `The deal already wins: ${CATEGORY_NAMES[category]}.` : 'The deal wins nothing yet.';
  return `Round ${stake.round} is open with ${stake.cards.join(' ')}, holding ${held.join(' ') || 'nothing'}. ${dealt}`;
}

function occupantActions(cx: Context): StaffAction[] {
  const { stake, credits } = cx.books;
  const hand = describeHand(cx);
  const eviction = stake
    ? `${hand} Return the bet of ${formatDollars(stake.wager)}, and cash out?`
    : 'Cash out the meter?';
  return [
    ...when<StaffAction>(stake, { label: 'Finish the hand', does: { type: 'finish' }, confirm: `${hand} Draw now?` }),
    ...when<StaffAction>(stake ?? credits > 0, { label: 'Evict', does: { type: 'evict' }, confirm: eviction }),
  ];
}

function summary(cx: Context): string[][] {
  const { salvage } = cx.live;
  const books = salvage?.books ?? cx.books;
  const { billIn, wagers, wins } = books.meters.totals;
  return [
    ['Credits', formatDollars(salvage?.credits ?? books.credits)],
    ['Owed', formatDollars(owedOf(books))],
    ['Last round', String(books.round)],
    ['Payout tier', `${cx.tier} (authored: ${cx.live.settings.authoredTier})`],
    ...when(
      salvage,
      ['Bills in', formatDollars(billIn)],
      ['Wagers', formatDollars(wagers)],
      ['Wins', formatDollars(wins)],
    ),
  ];
}

export function homePage(cx: Context, locks: readonly Lock[]): StaffPage {
  const { books, live, setup } = cx;
  const out = !books.outOfService;
  return {
    title: `Machine ${setup.identity.room} ${setup.identity.id}`,
    blocks: [
      ...locks.map(({ cause, remedy }) => text(`${cause} ${remedy}`, 'warning')),
      ...when(live.paperLow, text('The printer is low on paper.', 'warning')),
      ...when(live.nextSettings, text('A new configuration waits for the machine to be empty.')),
      ...when(books.stake, text(describeHand(cx))),
      table([live.salvage ? 'Last readable' : 'Now', ''], summary(cx)),
    ],
    actions: [
      ...locks.flatMap((lock) => remediesFor(cx, lock)).map((action) => ({ ...action, urgent: true })),
      ...occupantActions(cx),
      link('Meters', 'meters'),
      link('Recall', 'recall'),
      link('History', 'events'),
      link('Open tickets', 'open_tickets'),
      link('Payout tier', 'tier'),
      link('Diagnostics', 'diagnostics'),
      { label: out ? 'Take out of service' : 'Return to service', does: { type: 'service', out } },
      link('Close', null),
    ],
  };
}
