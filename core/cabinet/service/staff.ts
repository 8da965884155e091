import type { StaffCommand } from '../../contract/command.ts';
import type { StaffKey } from '../../contract/deck.ts';
import { type LockCause, lockedBy } from '../../contract/phrases.ts';
import { collectionOf } from '../../ledger/model/apply-service.ts';
import type { Entry } from '../../ledger/model/records.ts';
import { minus } from '../../money/units.ts';
import { decideNote } from '../cash-in/uncertain-notes.ts';
import type { CashIn } from '../cash-in/cash-in.ts';
import type { CashOut } from '../cash-out/cash-out.ts';
import type { Handpays } from '../cash-out/handpays.ts';
import type { OpenTickets } from '../cash-out/open-tickets.ts';
import type { Printing } from '../cash-out/printing.ts';
import { totalOfBox } from '../cash-out/slips.ts';
import { kindOf } from '../locks.ts';
import { type Answer, done, type Outcome, refused } from '../outcome.ts';
import type { Committer } from '../part.ts';
import type { Banks } from '../play/banks.ts';
import type { Round } from '../play/round.ts';
import { claimLocks, type Claims } from '../progressive/claims.ts';
import type { Jackpots } from '../progressive/jackpots.ts';
import type { Bonuses } from '../slot-host/bonuses.ts';
import type { Looking } from './browser.ts';
import type { ClockWatch } from './clock-watch.ts';
import type { GameGrid } from './game-grid.ts';
import type { Program } from './program.ts';
import type { Repair } from './repair.ts';
import type { SettingsKeeper } from './settings.ts';
import type { System } from './system.ts';

export type StoringCommand = Exclude<StaffCommand, Looking | { type: 'reload' }>;

interface Needs {
  readonly store: Committer;
  readonly locks: () => readonly LockCause[];
  readonly round: Pick<Round, 'isFrozen' | 'draw' | 'refund'>;
  readonly banks: Pick<Banks, 'setAside'>;
  readonly cashIn: Pick<CashIn, 'isBusy'>;
  readonly cashOut: Pick<CashOut, 'start' | 'obstacleTo' | 'decideTicket'>;
  readonly handpays: Pick<Handpays, 'pay'>;
  readonly tickets: Pick<OpenTickets, 'close' | 'acceptShelf'>;
  readonly printing: Pick<Printing, 'withReceipt'>;
  readonly bonuses: Pick<Bonuses, 'payHeld'>;
  readonly settings: Pick<SettingsKeeper, 'changeTier' | 'saveTier'>;
  readonly grid: Pick<GameGrid, 'setCell' | 'offerDraft'>;
  readonly repair: Pick<Repair, 'rebuildWallet' | 'openEpoch' | 'confirmBooks' | 'readAgain'>;
  readonly program: Pick<Program, 'checkAgain'>;
  readonly system: Pick<System, 'start'>;
  readonly time: Pick<ClockWatch, 'confirm'>;
  readonly jackpots: Pick<Jackpots, 'move' | 'correct'>;
  readonly claims: Pick<Claims, 'settleByHand'>;
}

/** These pay out, so they wait until restored books are confirmed. */
const paysOut = (command: StaffCommand): boolean =>
  command.type === 'ticket'
    ? command.action !== 'confirm'
    : ['handpay', 'evict', 'redeem', 'settle_progressive'].includes(command.type);

/** Takes each staff command that stores something to the part that owns it. Its caller has checked the key. */
export class Staff {
  constructor(private readonly needs: Needs) {}

  async obey(command: StoringCommand, key: StaffKey | null): Promise<Answer> {
    const { store, locks, banks, cashOut, handpays, tickets, settings, repair, program, time } = this.needs;
    if (command.type === 'rebuild_wallet') return repair.rebuildWallet();
    if (command.type === 'new_epoch') return repair.openEpoch(command);
    if (command.type === 'retry_storage') return repair.readAgain();
    if (command.type === 'system') return this.needs.system.start(command.job, command.name);

    const waitsFor = ['storage', 'ledger', 'starting', ...(paysOut(command) ? ['unconfirmed'] : [])];
    const lock = locks().find((cause) => waitsFor.includes(kindOf(cause)));
    if (lock) return refused(lockedBy(lock));

    const by = key ?? 'demo_player';
    switch (command.type) {
      case 'payout':
        return settings.changeTier(command.tier, key === 'operator' ? key : 'demo_player');
      case 'save_tier':
        return settings.saveTier();
      case 'set_cell':
        return this.needs.grid.setCell(command, by);
      case 'offer_table':
        return this.needs.grid.offerDraft(key!);
      case 'handpay':
        return handpays.pay(command.to, by);
      case 'move_progressive':
        return this.needs.jackpots.move(command.from, command.to, by);
      case 'set_progressive':
        return this.needs.jackpots.correct(command.name, command.credits, by);
      case 'settle_progressive':
        return this.needs.claims.settleByHand(command.credits, by);
      case 'finish':
        return this.#finish();
      case 'evict':
        return this.#evict(by);
      case 'cancel_free_play':
        return this.#cancelFreePlay();
      case 'decide_note':
        return decideNote(store, command.credits);
      case 'ticket':
        return cashOut.decideTicket(command.action, by);
      case 'redeem':
      case 'strike_ticket':
        return tickets.close(command, command.type === 'redeem');
      case 'accept_shelf':
        return tickets.acceptShelf();
      case 'service':
        if (command.out === store.books.outOfService) return refused({ code: 'already_so', out: command.out });
        return store.commit([{ type: 'service', out: command.out }]);
      case 'collect':
        return this.#collect();
      case 'set_bank_aside':
        return banks.setAside();
      case 'confirm_books':
        return repair.confirmBooks(command);
      case 'confirm_clock':
        return time.confirm();
      case 'check_program':
        return { is: 'later', outcome: program.checkAgain() };
    }
  }

  async #finish(): Promise<Outcome> {
    const { store, round } = this.needs;
    const before = store.books.meters.totals.wins;
    const outcome = await round.draw('attendant');
    if (outcome.is === 'done' && store.books.claim) return done({ code: 'progressive_claimed' });
    return outcome.is === 'done'
      ? done({ code: 'hand_finished', credits: minus(store.books.meters.totals.wins, before) })
      : outcome;
  }

  async #evict(by: string): Promise<Outcome> {
    const { store, round, cashIn, cashOut, bonuses } = this.needs;
    const { stake, ticket } = store.books;
    if (round.isFrozen) return refused({ code: 'round_must_be_saved' });
    if (store.books.claim) return refused(lockedBy(claimLocks(store.books)[0]!));
    if (ticket ?? cashOut.obstacleTo()) return refused({ code: 'ticket_unfinished' });
    if (cashIn.isBusy) return refused({ code: 'note_in_flight' });

    const event: Entry = { type: 'event', what: 'eviction', detail: { code: 'by', by } };
    const evicted = await (stake ? round.refund('eviction', [event]) : store.commit([event]));
    if (evicted.is !== 'done') return evicted;
    await bonuses.payHeld();
    const paid = await cashOut.start();
    // The refund stands, so this is no refusal.
    return paid.is === 'refused' ? done({ code: 'evicted_unpaid', why: paid.why }) : paid;
  }

  async #cancelFreePlay(): Promise<Outcome> {
    const { store, cashOut } = this.needs;
    const credits = store.books.balance.restricted;
    const obstacle = store.books.stake ? ({ code: 'round_open' } as const) : cashOut.obstacleTo();
    if (obstacle ?? credits === 0) return refused(obstacle ?? { code: 'no_free_play' });
    return store.commit([{ type: 'free_play_cancelled' }], { code: 'free_play_cancelled', credits });
  }

  async #collect(): Promise<Answer> {
    const { store, printing } = this.needs;
    const { books } = store;
    if (books.note ?? books.uncertainNotes[0]) return refused({ code: 'note_undecided' });
    const box = collectionOf(books);
    const result = { code: 'collected', credits: totalOfBox(box), beforeRestore: box.beforeRestore } as const;
    return printing.withReceipt(await store.commit([{ type: 'period_closed' }], result));
  }
}
