import type { Begin, SlotAnswer, SlotBooks, SlotHostOwner, SlotMemo } from '../../contract/slot-host.ts';
import type { Entry } from '../../ledger/model/records.ts';
import type { CashIn } from '../cash-in/cash-in.ts';
import type { CashOut } from '../cash-out/cash-out.ts';
import type { Handpays } from '../cash-out/handpays.ts';
import type { Validation } from '../cash-out/validation.ts';
import { DONE, type Outcome } from '../outcome.ts';
import type { Committer, Turns } from '../part.ts';
import type { Bonuses } from './bonuses.ts';
import type { HostControls } from './controls.ts';
import type { TransferLock } from './transfer-lock.ts';
import type { Transfers } from './transfers.ts';

interface Needs {
  readonly store: Committer;
  readonly turns: Turns;
  readonly controls: HostControls;
  readonly bonuses: Pick<Bonuses, 'accept'>;
  readonly handpays: Pick<Handpays, 'resetToMeter'>;
  readonly cashOut: Pick<CashOut, 'validate'>;
  readonly cashIn: Pick<CashIn, 'authorise' | 'decline'>;
  readonly transfers: Pick<Transfers, 'request' | 'cancel'>;
  readonly transferLock: Pick<TransferLock, 'ask' | 'release'>;
  readonly validation: Pick<Validation, 'start'>;
  readonly books: () => SlotBooks;
  /** What is on offer may have changed. */
  readonly onGamesSwitched: () => void;
}

const memoEntry = ({ set, noticesThrough = 0 }: SlotMemo): Entry => ({ type: 'slot_memo', set, noticesThrough });

const answerOf = (outcome: Outcome): SlotAnswer =>
  outcome.is === 'refused' && outcome.why.code === 'not_saved' ? 'busy' : outcome.is;

/** The cabinet as a slot host's driver sees it. Each request and its memo are one transaction. */
export function slotHostOwner(needs: Needs): SlotHostOwner {
  const { store, turns, controls, bonuses, handpays, cashOut, cashIn, transfers, transferLock, validation } = needs;
  /** Null if the request was withdrawn, or nothing can be stored. */
  const attempt = <T>(begin: Begin, work: () => Promise<T>): Promise<T | null> =>
    turns.run(async () => (store.isReady && begin() ? work() : null));
  const request = async (begin: Begin, work: () => Promise<Outcome>): Promise<SlotAnswer> => {
    const outcome = await attempt(begin, work);
    return outcome ? answerOf(outcome) : 'busy';
  };

  return {
    books: needs.books,
    control(orders) {
      const before = controls.offers;
      controls.set(orders);
      if (controls.offers !== before) needs.onGamesSwitched();
      if (!orders.linkUp) transferLock.release();
      turns.publish();
    },
    remember: async (memo) =>
      (await turns.run(() => store.commit([memoEntry(memo)]))).is === 'done' ? 'done' : 'busy',
    payBonus: (credits, memo, begin) => request(begin, () => bonuses.accept(credits, memoEntry(memo))),
    resetHandpay: (memo, begin) => request(begin, () => handpays.resetToMeter(memoEntry(memo))),
    validateCashOut: (id, number, memo, begin) => request(begin, () => cashOut.validate(id, number, memoEntry(memo))),
    async authoriseTicket(id, credits, memo, begin) {
      const outcome = await attempt(begin, () => cashIn.authorise(id, credits, memoEntry(memo)));
      if (outcome?.is === 'refused' && outcome.why.code === 'credit_limit') return 'over_limit';
      return outcome?.is ?? 'refused';
    },
    rejectTicket: (id) => cashIn.decline(id),
    async transfer(wanted, begin) {
      const outcome = (await attempt(begin, () => transfers.request(wanted))) ?? 'busy';
      return typeof outcome === 'string' ? outcome : answerOf(outcome);
    },
    cancelTransfer: (begin) => request(begin, () => transfers.cancel()),
    lockForTransfer: (wanted, begin) => request(begin, () => (transferLock.ask(wanted), Promise.resolve(DONE))),
    startSeries: (machineId, sequence, begin) => request(begin, () => validation.start(machineId, sequence)),
  };
}
