import { formatDollars } from '../contract/format.ts';
import type { SlotAnswer, SlotHostOwner, SlotMemo } from '../contract/slot-host.ts';
import type { Credits } from '../game/money.ts';
import type { Entry } from '../ledger/records.ts';
import { passesCreditLimit, rejectOffer, reserveNote } from './cash-in.ts';
import { issueTicket, oweByHand, waitsForNumber } from './cash-out.ts';
import type { Context } from './context.ts';
import { obstacleTo } from './locks.ts';
import { slotBooksOf } from './slot-books.ts';

const memoEntry = ({ set, noticesThrough = 0 }: SlotMemo): Entry => ({ type: 'slot_memo', set, noticesThrough });

const store = async (cx: Context, ...entries: Entry[]): Promise<SlotAnswer> =>
  (await cx.store.commit(entries)) ? 'done' : 'busy';

async function payBonus(cx: Context, credits: Credits, memo: SlotMemo): Promise<SlotAnswer> {
  if (obstacleTo(cx, 'cash_out') || cx.live.menu) return 'busy';
  if (!Number.isSafeInteger(credits) || credits <= 0 || passesCreditLimit(cx, credits)) return 'refused';
  const answer = await store(cx, { type: 'bonus', credits }, memoEntry(memo));
  if (answer === 'done') cx.say('info', `The casino gives you a bonus of ${formatDollars(credits)}.`);
  return answer;
}

async function resetHandpay(cx: Context, memo: SlotMemo): Promise<SlotAnswer> {
  const [handpay] = cx.books.handpays;
  if (handpay?.reason !== 'win' || cx.books.unconfirmed || passesCreditLimit(cx, handpay.credits)) return 'refused';
  // The host may already know the amount of the cash-out, so the meter must stay as it is.
  if (cx.live.cashOut) return 'busy';
  return store(cx, { type: 'handpay_paid', to: 'meter', by: 'slot host' }, memoEntry(memo));
}

async function validateCashOut(cx: Context, id: number, number: string | null, memo: SlotMemo): Promise<SlotAnswer> {
  if (!waitsForNumber(cx, id) || (number !== null && number in cx.books.openTickets)) return 'refused';
  const paying =
    number === null
      ? oweByHand(cx, 'the slot host denied a ticket', memoEntry(memo))
      : issueTicket(cx, number, 'slot_host', memoEntry(memo));
  if (await paying) return 'done';
  cx.say('refusal', 'The cash-out could not be saved. Your credits are still here: please try again.');
  return 'refused';
}

async function authoriseTicket(
  cx: Context,
  id: number,
  credits: Credits,
  memo: SlotMemo,
): Promise<'done' | 'over_limit' | 'refused'> {
  const { offer } = cx.live;
  if (offer?.id !== id) return 'refused';
  const isTooMuch = passesCreditLimit(cx, credits);
  const isPending = (await reserveNote(cx, { credits, ticket: offer.number }, offer.event, memoEntry(memo))) === 'done';
  offer.answer(isPending ? 'done' : 'refused');
  return isPending ? 'done' : isTooMuch ? 'over_limit' : 'refused';
}

export const slotHostOwner = (cx: Context): SlotHostOwner => ({
  books: () => slotBooksOf(cx),
  control(controls) {
    cx.live.slotControls = controls;
    cx.hooks.publish();
  },
  remember: (memo) => cx.inTurn(() => store(cx, memoEntry(memo))),
  payBonus: (credits, memo, begin) => cx.inTurn(async () => (begin() ? payBonus(cx, credits, memo) : 'busy')),
  resetHandpay: (memo, begin) => cx.inTurn(async () => (begin() ? resetHandpay(cx, memo) : 'busy')),
  validateCashOut: (id, number, memo, begin) =>
    cx.inTurn(async () => (begin() ? validateCashOut(cx, id, number, memo) : 'busy')),
  authoriseTicket: (id, credits, memo, begin) =>
    cx.inTurn(async () => (begin() ? authoriseTicket(cx, id, credits, memo) : 'refused')),
  rejectTicket: (id) => rejectOffer(cx, id),
});
