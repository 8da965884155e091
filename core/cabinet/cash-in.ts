import { maskTicketNumber, type Json } from '../contract/device.ts';
import { formatDollars } from '../contract/format.ts';
import type { Note, ValidatorAnswer, ValidatorEvent, ValidatorOwner } from '../contract/validator.ts';
import type { Lock } from '../contract/view.ts';
import type { Credits } from '../game/money.ts';
import type { PendingNote } from '../ledger/books.ts';
import type { Entry } from '../ledger/records.ts';
import type { Context } from './context.ts';
import { reportFault } from './faults.ts';
import { locksOf, measureDisk, obstacleTo } from './locks.ts';

const OFFER_TIMEOUT_MS = 45_000;

export const obstacleToNotes = (cx: Context, locks: readonly Lock[] = locksOf(cx)): string | null =>
  obstacleTo(cx, 'bills', locks) ?? (cx.live.slotControls.bills ? null : 'The casino has turned bills off.');

export const passesCreditLimit = ({ books, live }: Context, credits: Credits): boolean =>
  books.credits + credits > live.settings.limits.credits;

const memoEntries = ({ memo }: ValidatorEvent): Entry[] =>
  memo === undefined ? [] : [{ type: 'validator_memo', memo }];

async function record(cx: Context, event: ValidatorEvent, ...entries: Entry[]): Promise<ValidatorAnswer> {
  const all = [...entries, ...memoEntries(event)];
  return all.length === 0 || (await cx.store.commit(all)) ? 'done' : 'retry';
}

function turnAway(cx: Context, what: string, reason: string): 'refused' {
  cx.say('refusal', `Your ${what} was returned. ${reason}`);
  return 'refused';
}

/** Makes a note pending, which lets the validator stack it. */
export async function reserveNote(
  cx: Context,
  note: PendingNote,
  event: ValidatorEvent,
  ...entries: Entry[]
): Promise<ValidatorAnswer> {
  const what = note.ticket ? 'ticket' : 'bill';
  if (!Number.isSafeInteger(note.credits) || note.credits <= 0) return turnAway(cx, what, 'It has no value.');
  const obstacle = obstacleToNotes(cx);
  if (obstacle) return turnAway(cx, what, obstacle);
  if (passesCreditLimit(cx, note.credits)) {
    return turnAway(cx, what, `The meter holds at most ${formatDollars(cx.live.settings.limits.credits)}.`);
  }
  return record(cx, event, { type: 'note_pending', note }, ...entries);
}

/** Asks the slot host what a ticket is worth. The queue goes on meanwhile. */
function offerTicket(cx: Context, number: string, event: ValidatorEvent): Promise<ValidatorAnswer> {
  const { live, setup } = cx;
  return new Promise((resolve) => {
    const id = ++live.lastId;
    const cancel = setup.clock.after(OFFER_TIMEOUT_MS, () => rejectOffer(cx, id));
    const answer = (verdict: ValidatorAnswer): void => {
      cancel();
      live.offer = null;
      live.lastValidatorMs = setup.clock.steadyMs();
      resolve(verdict);
    };
    live.offer = { id, number, event, answer };
  });
}

export function rejectOffer(cx: Context, id: number): void {
  void cx.inTurn(() => {
    if (cx.live.offer?.id === id) cx.live.offer.answer(turnAway(cx, 'ticket', 'The casino did not accept it.'));
    return Promise.resolve();
  });
}

const describe = (note: Note): string =>
  note.kind === 'bill' ? `a ${formatDollars(note.credits)} bill` : `ticket ${maskTicketNumber(note.number)}`;

/** An answer that is still to come is wrapped, so that the queue does not wait for it. */
type Verdict = ValidatorAnswer | { readonly later: Promise<ValidatorAnswer> };

async function onEscrow(cx: Context, note: Note, event: ValidatorEvent): Promise<Verdict> {
  const { live, books, setup } = cx;
  if (live.menu?.test === 'bill') {
    live.menu.testResult = `Read ${describe(note)}, and returned it.`;
    return 'refused';
  }
  // The driver ends a pending note's story before it starts another.
  if (books.note || live.offer) return 'refused';
  await measureDisk(cx);
  if (note.kind === 'bill') return reserveNote(cx, { credits: note.credits, ticket: null }, event);

  const own = /^\d+$/.test(note.number) ? books.openTickets[note.number] : undefined;
  if (own?.expires && Date.parse(own.expires) < setup.clock.wallMs()) {
    return turnAway(cx, 'ticket', 'It has expired: please see an attendant.');
  }
  if (own) return reserveNote(cx, { credits: own.credits, ticket: own.number }, event);
  if (live.slotControls.linkUp && !obstacleToNotes(cx)) return { later: offerTicket(cx, note.number, event) };
  return turnAway(cx, 'ticket', 'It is not known here, or has been redeemed.');
}

async function onStacked(cx: Context, event: ValidatorEvent): Promise<ValidatorAnswer> {
  const { note } = cx.books;
  if (!note) return (await record(cx, event)) === 'retry' ? 'retry' : 'refused';
  const answer = await record(cx, event, { type: 'note_credited' });
  if (answer === 'done') {
    cx.live.occupied = true;
    cx.live.lastPlayerMs = cx.setup.clock.steadyMs();
    cx.say('info', `${formatDollars(note.credits)} accepted.`);
  }
  return answer;
}

async function onEvent(cx: Context, event: ValidatorEvent): Promise<Verdict> {
  const { note, doubts } = cx.books;
  if (!cx.store.isReady) return event.type === 'escrow' ? 'refused' : 'retry';
  switch (event.type) {
    case 'escrow':
      return onEscrow(cx, event.note, event);
    case 'stacked':
      return onStacked(cx, event);
    case 'returned':
      return note ? record(cx, event, { type: 'note_returned' }) : record(cx, event);
    case 'uncertain':
      // No note is taken while one is in doubt, so with nothing pending this can only be about that one.
      if (!note && doubts.length > 0) return record(cx, event);
      return record(cx, event, { type: 'note_uncertain', reason: event.reason });
    case 'memo':
      return record(cx, event);
  }
}

export function validatorOwner(cx: Context): ValidatorOwner {
  return {
    pending() {
      const { note } = cx.books;
      return note && (note.ticket ? { kind: 'ticket', number: note.ticket } : { kind: 'bill', credits: note.credits });
    },
    memo: () => cx.books.validatorMemo as Json,
    async report(event) {
      const verdict = await cx.inTurn(async () => {
        const result = await onEvent(cx, event);
        if (event.type !== 'memo') cx.live.lastValidatorMs = cx.setup.clock.steadyMs();
        return result;
      });
      return typeof verdict === 'string' ? verdict : verdict.later;
    },
    status(fault) {
      if (reportFault(cx, 'validator', fault)) cx.tellSlotHost({ kind: 'validator', fault: fault?.kind ?? null });
      cx.hooks.publish();
    },
    rejected(reason) {
      cx.setup.log.info({ reason }, 'the validator rejected a note');
      cx.tellSlotHost({ kind: 'bill_rejected' });
      cx.say('refusal', 'That could not be read, and was returned.');
      cx.hooks.publish();
    },
  };
}
