import type { Command, Reply, StaffCommand } from '../../contract/command.ts';
import type { StaffKey } from '../../contract/deck.ts';
import type { RoundQuery } from '../../ledger/recall.ts';
import { setBankAside } from '../banks.ts';
import { type Context, done, DONE, refuse } from '../context.ts';
import { locksOf } from '../locks.ts';
import { drawRound } from '../play.ts';
import { recallRound } from '../round-view.ts';
import { testSlip } from '../slips.ts';
import { closeTicket, collect, decideNote, decideTicket, evict, payHandpay } from './attendant.ts';
import { closeMenu, openMenu, turnedKey } from './menu.ts';
import { checkProgram, confirmBooks, openEpoch, rebuildWallet, rereadLedger } from './repair.ts';
import { changeTier, reloadSettings, saveTier } from './settings.ts';

/** The least key that each command needs. The operator key covers everything. */
const KEY_NEEDED: Record<StaffCommand['type'], StaffKey> = {
  handpay: 'attendant',
  finish: 'attendant',
  evict: 'attendant',
  decide_note: 'attendant',
  ticket: 'attendant',
  redeem: 'attendant',
  service: 'attendant',
  collect: 'attendant',
  menu: 'attendant',
  recall: 'attendant',
  payout: 'operator',
  save_tier: 'operator',
  reload: 'operator',
  strike_ticket: 'operator',
  set_bank_aside: 'operator',
  rebuild_wallet: 'operator',
  new_epoch: 'operator',
  confirm_books: 'operator',
  retry_storage: 'operator',
  check_program: 'operator',
  test: 'operator',
};
const OPERATOR_PAGES = ['tier', 'diagnostics', 'inputs'];

/** These pay out, so they wait until restored books are confirmed. */
const paysOut = (command: StaffCommand): boolean =>
  command.type === 'ticket' ? command.action !== 'confirm' : ['handpay', 'evict', 'redeem'].includes(command.type);

export const isStaffCommand = (command: Command): command is StaffCommand => command.type in KEY_NEEDED;

export function missingKey(cx: Context, command: StaffCommand): Reply | null {
  if (command.type === 'payout' && !cx.isFloor) return null;
  if (command.type === 'menu' && command.page === null) return null;
  const isOperatorPage = command.type === 'menu' && OPERATOR_PAGES.includes(command.page!);
  const [needed, turned] = [isOperatorPage ? 'operator' : KEY_NEEDED[command.type], turnedKey(cx)];
  return turned === 'operator' || turned === needed ? null : refuse(`That needs the ${needed} key.`);
}

type Browsing = Extract<StaffCommand, { type: 'menu' | 'recall' | 'test' | 'retry_storage' }>;

/** These store nothing themselves, so they skip the queue, and work even while the storage is stuck. */
export const isBrowsing = (command: StaffCommand): command is Browsing =>
  ['menu', 'recall', 'test', 'retry_storage'].includes(command.type);

async function recall(cx: Context, query: RoundQuery): Promise<Reply> {
  const { ledger, books, setup } = cx;
  const menu = openMenu(cx, 'recall');
  if (!ledger.position) return refuse('The log cannot be read.');
  try {
    const round = await recallRound({ disk: setup.disk, files: ledger.files, books, position: ledger.position }, query);
    if (!round) return refuse('No such round is in the log.');
    menu.recalled = round;
    menu.leastWin = query.leastWin ?? null;
    cx.tellSlotHost({ kind: 'recall_shown' });
    return DONE;
  } catch (error) {
    return refuse(`The log cannot be read: ${(error as Error).message}`);
  }
}

function queryOf({ live }: Context, { by, value }: Extract<StaffCommand, { type: 'recall' }>): RoundQuery {
  if (by === 'round') return { atMostRound: value };
  if (by === 'time') return { atOrBefore: new Date(value).toISOString() };
  const shown = by === 'earlier_win' ? live.menu?.recalled : null;
  return { leastWin: value, drawnOnly: true, ...(shown && { atMostRound: shown.round - 1 }) };
}

async function test(cx: Context, device: 'lamps' | 'bill' | 'ticket'): Promise<Reply> {
  const wasRunning = cx.live.menu?.test === device;
  const menu = openMenu(cx, 'diagnostics');
  const { printer, validator } = cx.setup.devices;
  if (device === 'ticket') {
    if (!printer) return refuse('There is no printer.');
    const result = await printer.print(testSlip(cx));
    return result.outcome === 'printed' ? done('A VOID test ticket is printed.') : refuse(result.cause);
  }
  if (device === 'bill' && !validator) return refuse('There is no validator.');
  if (!wasRunning) menu.test = device;
  return done(`The ${device === 'bill' ? 'bill' : 'lamp'} test is ${wasRunning ? 'off' : 'on'}.`);
}

export async function browse(cx: Context, command: Browsing): Promise<Reply> {
  switch (command.type) {
    case 'menu':
      if (command.page === null) closeMenu(cx);
      else openMenu(cx, command.page);
      if (command.page === 'recall' && cx.books.round > 0) await recall(cx, {});
      return DONE;
    case 'recall':
      return recall(cx, queryOf(cx, command));
    case 'test':
      return test(cx, command.device);
    case 'retry_storage':
      if (!cx.store.trouble) return cx.queue.ask(() => rereadLedger(cx), refuse('The storage has failed.'));
      cx.logEvent('storage_retried', cx.store.trouble.cause);
      cx.store.retryNow();
      return done('The storage is tried again.');
  }
}

export async function obeyStaff(cx: Context, command: Exclude<StaffCommand, Browsing>): Promise<Reply> {
  const refusal = missingKey(cx, command);
  if (refusal) return refusal;
  if (command.type === 'rebuild_wallet') return rebuildWallet(cx);
  if (command.type === 'new_epoch') return openEpoch(cx, command.credits, command.handpays);

  const { books } = cx;
  const waitsFor = ['storage', 'ledger', 'starting', ...(paysOut(command) ? ['unconfirmed'] : [])];
  const lock = locksOf(cx).find(({ kind }) => waitsFor.includes(kind));
  if (lock) return refuse(`${lock.cause} ${lock.remedy}`);

  switch (command.type) {
    case 'payout':
      return changeTier(cx, command.tier);
    case 'save_tier':
      return saveTier(cx);
    case 'reload':
      return reloadSettings(cx);
    case 'handpay':
      return payHandpay(cx, command.to);
    case 'finish':
      return drawRound(cx, 'attendant');
    case 'evict':
      return evict(cx);
    case 'decide_note':
      return decideNote(cx, command.credits);
    case 'ticket':
      return decideTicket(cx, command.action);
    case 'redeem':
      return closeTicket(cx, books.openTickets[command.number], true);
    case 'strike_ticket': {
      const ticket = Object.values(books.openTickets).find(({ sequence }) => sequence === command.sequence);
      return closeTicket(cx, ticket, false);
    }
    case 'service':
      if (command.out === books.outOfService)
        return refuse(`The machine is already ${command.out ? 'out of' : 'in'} service.`);
      return cx.transact([{ type: 'service', out: command.out }]);
    case 'collect':
      return collect(cx);
    case 'set_bank_aside':
      return setBankAside(cx);
    case 'confirm_books':
      return confirmBooks(cx, command.credits, command.handpays);
    case 'check_program':
      return checkProgram(cx);
  }
}
