import { formatDollars, spellOut } from '../contract/format.ts';
import type { Activity, Lock, LockKind } from '../contract/view.ts';
import type { Books } from '../ledger/books.ts';
import type { Context } from './context.ts';

/** Below this, bills and deals stop, while there is still room to settle a round and to cash out. */
export const RESERVE_BYTES = 64 << 20;

const ALL: Activity[] = ['play', 'deals', 'bills', 'cash_out'];
const NEW_MONEY: Activity[] = ['deals', 'bills'];
const CALL = 'Call attendant';

/** What each kind of lock blocks, and what it tells the player. */
const KINDS: Record<LockKind, [title: string, blocks: Activity[]]> = {
  starting: ['Starting', ALL],
  storage: [CALL, ALL],
  ledger: [CALL, ALL],
  saving_round: ['Saving your game', ALL],
  unconfirmed: [CALL, ALL],
  handpay: ['Handpay', ALL],
  note_uncertain: [CALL, ALL],
  ticket_uncertain: [CALL, ALL],
  door: ['Door open', ALL],
  screen: ['Starting', ALL],
  deck: ['Buttons not ready', ['play', ...NEW_MONEY]],
  program: [CALL, NEW_MONEY],
  bank: [CALL, NEW_MONEY],
  disk_full: [CALL, NEW_MONEY],
  no_games: ['Out of service', NEW_MONEY],
  out_of_service: ['Out of service', NEW_MONEY],
  slot_host: ['Disabled by the casino', NEW_MONEY],
  validator: ['Bills are not accepted now', ['bills']],
  printer: ['Cash-outs are paid by an attendant', []],
};

type Found = [kind: LockKind, cause: string, remedy: string];

function* storageLocks({ store, ledger: { status }, live }: Context): Generator<Found> {
  if (store.trouble) {
    const remedy = store.trouble.needsOperator
      ? 'Mend the disk, then turn the operator key and retry the storage.'
      : 'The cabinet is trying again by itself.';
    yield ['storage', `Storage has failed: ${store.trouble.cause}`, remedy];
  } else if (status.state === 'damaged') {
    const remedy = status.damage.isNewerFormat
      ? 'Install the newer vpcab that wrote it.'
      : `Turn the operator key and ${status.canRebuild ? 'rebuild the wallet from the log' : 'open a new ledger epoch'}.`;
    yield ['ledger', `The ledger cannot be used: ${status.damage.message}.`, remedy];
  } else if (!live.poweredUp) {
    yield ['starting', 'The cabinet is starting.', 'Wait a moment.'];
  }
  if (live.frozen?.failed) {
    yield [
      'saving_round',
      'The round has been drawn, and could not be saved yet.',
      'The cabinet keeps trying by itself.',
    ];
  }
}

/** The locks that follow from the files alone, and so outlast a restart. */
export function* storedLocks(books: Books, bankDamage: string | null, isPrinting: boolean): Generator<Found> {
  const [[handpay], [doubt], { ticket }] = [books.handpays, books.doubts, books];
  if (books.unconfirmed) {
    const remedy = 'Turn the operator key, check the open tickets, and confirm the credits.';
    yield ['unconfirmed', 'The books were restored, and may be out of date.', remedy];
  }
  if (handpay) {
    const cause = `A handpay of ${formatDollars(handpay.credits)} is due for a ${handpay.reason.replace('_', '-')}.`;
    yield ['handpay', cause, 'Turn the attendant key, and pay it by hand or to the meter.'];
  }
  if (doubt) {
    const note = doubt.note ? `${formatDollars(doubt.note.credits)} ${doubt.note.ticket ? 'ticket' : 'bill'}` : 'note';
    const remedy = 'Look in the cash box, turn the attendant key, and say whether it is there.';
    yield ['note_uncertain', `The fate of a ${note} is unknown: ${doubt.reason}`, remedy];
  }
  if (ticket && !isPrinting) {
    const cause = `Ticket ${ticket.sequence}, for ${formatDollars(ticket.credits)}, may not have printed.`;
    const choices = ticket.issuer === 'cabinet' ? 'confirm, reprint or void' : 'confirm or reprint';
    yield ['ticket_uncertain', cause, `Turn the attendant key, and ${choices} the ticket.`];
  }
  if (bankDamage) {
    yield ['bank', `The bank file ${bankDamage}.`, 'Turn the operator key and set the bank file aside.'];
  }
  if (books.outOfService) {
    yield [
      'out_of_service',
      'Staff took the machine out of service.',
      'Turn the attendant key, and return it to service.',
    ];
  }
}

function* serviceLocks({ live, tier }: Context): Generator<Found> {
  if (live.program.problem) {
    yield ['program', live.program.problem, 'Install the program again, turn the operator key, and check the program.'];
  }
  if (live.freeBytes !== null && live.freeBytes < RESERVE_BYTES) {
    yield ['disk_full', 'The disk is nearly full.', 'Make room on it; vpcab archive moves old parts of the log away.'];
  }
  if (!live.settings.offered.some(({ rules }) => rules.payout === tier)) {
    yield ['no_games', `No game is within the limits on return at the ${tier} tier.`, 'Choose another tier.'];
  }
  if (live.slotControls.lockedOut) {
    yield ['slot_host', 'The slot host has locked the machine out.', 'Enable it from the slot system.'];
  }
}

function* deviceLocks({ live, setup }: Context): Generator<Found> {
  for (const door of live.openDoors) yield ['door', `${spellOut(door)} door open.`, 'Close the door.'];
  if (setup.hasScreen && !live.screenUp) yield ['screen', 'The screen is down.', 'It restarts by itself.'];
  if (setup.devices.deck && live.faults.deck === undefined)
    yield ['deck', 'The button deck is starting.', 'Wait a moment.'];
  for (const device of ['deck', 'validator', 'printer'] as const) {
    const fault = live.faults[device];
    if (fault) yield [device, fault.cause, fault.remedy];
  }
}

/** Locks are never stored: each follows from its cause, and ends with it. The most serious comes first. */
export function locksOf(cx: Context): Lock[] {
  const order = Object.keys(KINDS);
  return [
    ...storageLocks(cx),
    ...storedLocks(cx.books, cx.live.bankDamage, cx.live.cashOut !== null),
    ...serviceLocks(cx),
    ...deviceLocks(cx),
  ]
    .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .map(([kind, cause, remedy]) => ({ kind, title: KINDS[kind][0], cause, remedy, blocks: KINDS[kind][1] }));
}

/** Why the activity cannot happen now; null if it can. */
export function obstacleTo(cx: Context, activity: Activity, locks: readonly Lock[] = locksOf(cx)): string | null {
  const { live, books } = cx;
  const lock = locks.find(({ blocks }) => blocks.includes(activity));
  if (lock) return `${lock.cause} ${lock.remedy}`;
  if (live.closing) return 'The cabinet is shutting down.';
  if (live.cashOut) return 'A cash-out is under way.';
  if (activity === 'play') return null;
  if (books.stake) return 'Finish this hand first.';
  if (activity !== 'bills' && (books.note || live.offer)) return 'Wait until the bill or ticket is in.';
  return null;
}

export async function measureDisk({ live, setup }: Context): Promise<void> {
  live.freeBytes = await setup.disk.freeBytes().catch(() => live.freeBytes);
}
