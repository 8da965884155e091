import type { Begin, SlotAnswer, SlotBooks, SlotHostOwner, SlotMemo } from '../../contract/slot-host.ts';
import type { Entry } from '../../ledger/model/records.ts';
import type { CashIn } from '../cash-in/cash-in.ts';
import type { CashOut } from '../cash-out/cash-out.ts';
import type { Handpays } from '../cash-out/handpays.ts';
import type { Outcome } from '../outcome.ts';
import type { Committer, Turns } from '../part.ts';
import type { Bonuses } from './bonuses.ts';
import type { HostControls } from './controls.ts';

interface Needs {
  readonly store: Committer;
  readonly turns: Turns;
  readonly controls: HostControls;
  readonly bonuses: Pick<Bonuses, 'accept'>;
  readonly handpays: Pick<Handpays, 'resetToMeter'>;
  readonly cashOut: Pick<CashOut, 'validate'>;
  readonly cashIn: Pick<CashIn, 'authorise' | 'decline'>;
  readonly books: () => SlotBooks;
}

const memoEntry = ({ set, noticesThrough = 0 }: SlotMemo): Entry => ({ type: 'slot_memo', set, noticesThrough });

const answerOf = (outcome: Outcome): SlotAnswer =>
  outcome.is === 'refused' && outcome.why.code === 'not_saved' ? 'busy' : outcome.is;

/** The cabinet as a slot host's driver sees it. Each request and its memo are one transaction. */
export function slotHostOwner({
  store,
  turns,
  controls,
  bonuses,
  handpays,
  cashOut,
  cashIn,
  books,
}: Needs): SlotHostOwner {
  /** Null if the request was withdrawn, or nothing can be stored. */
  const attempt = (begin: Begin, work: () => Promise<Outcome>): Promise<Outcome | null> =>
    turns.run(async () => (store.isReady && begin() ? work() : null));
  const request = async (begin: Begin, work: () => Promise<Outcome>): Promise<SlotAnswer> => {
    const outcome = await attempt(begin, work);
    return outcome ? answerOf(outcome) : 'busy';
  };

  return {
    books,
    control(orders) {
      controls.set(orders);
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
  };
}
