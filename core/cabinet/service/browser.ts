import type { StaffCommand, StaffPageId } from '../../contract/command.ts';
import type { StaffKey } from '../../contract/deck.ts';
import type { Books } from '../../ledger/model/books.ts';
import { timeOf } from '../../ledger/model/time.ts';
import type { RoundQuery } from '../../ledger/reading/recall.ts';
import { asCredits } from '../../money/units.ts';
import type { OpenTickets } from '../cash-out/open-tickets.ts';
import type { Printing } from '../cash-out/printing.ts';
import { type Answer, DONE, done, type Outcome, refused } from '../outcome.ts';
import type { Recalled } from '../play/round-view.ts';
import type { Backlog } from '../store/backlog.ts';
import type { GameGrid } from './game-grid.ts';
import type { Menu } from './menu.ts';
import { MAX_ROWS } from './pages/blocks.ts';
import type { Preview, Repair } from './repair.ts';
import type { System } from './system.ts';

type Reviewed = Extract<StaffCommand, { review?: true }>;
const LOOKING = ['menu', 'recall', 'test', 'reprint_slip', 'show_cell', 'edit_table', 'edit_pay'] as const;
export type Looking = Extract<StaffCommand, { type: (typeof LOOKING)[number] }>;

interface Needs {
  readonly menu: Menu;
  /** The books, or while the ledger is damaged, the last that can be read. */
  readonly shownBooks: () => Books;
  readonly recall: (query: RoundQuery) => Promise<Recalled>;
  readonly tickets: Pick<OpenTickets, 'list' | 'findToClose' | 'isExpired'>;
  readonly repair: Pick<Repair, 'previewEpoch' | 'previewConfirmation'>;
  readonly printing: Pick<Printing, 'printTest' | 'reprint'>;
  readonly grid: Pick<GameGrid, 'look'>;
  readonly system: Pick<System, 'look'>;
  readonly hasValidator: boolean;
  readonly backlog: Backlog;
}

export const isBrowsing = (command: StaffCommand): command is Looking | (Reviewed & { review: true }) =>
  LOOKING.some((type) => type === command.type) || ('review' in command && command.review === true);

/** The staff commands that store nothing. They skip the queue, and so work even while the storage is stuck. */
export class Browser {
  constructor(private readonly needs: Needs) {}

  async obey(command: Looking | Reviewed, key: StaffKey): Promise<Outcome> {
    const { menu, printing, shownBooks } = this.needs;
    switch (command.type) {
      case 'menu':
        if (command.page) await this.#open(command.page, key);
        else menu.close();
        return DONE;
      case 'recall':
        menu.open('recall', key);
        return this.#recall(this.#queryOf(command));
      case 'test':
        return this.#test(command.device, key);
      case 'reprint_slip':
        return printing.reprint(shownBooks().receipts[command.slip - 1]);
      case 'show_cell':
      case 'edit_table':
      case 'edit_pay':
        return this.needs.grid.look(command, key);
      default: {
        const preview = await this.#preview(command);
        if (!preview.says) return refused(preview.why);
        if (!menu.state) menu.open('home', key);
        menu.show({ review: { question: preview.says, command: { ...command, review: undefined } } });
        return DONE;
      }
    }
  }

  /** After a command that stored something, an open menu shows what came of it. */
  async follow(command: StaffCommand, answer: Answer, key: StaffKey | null): Promise<void> {
    const { state } = this.needs.menu;
    if (!state || !key) return;
    if (command.type === 'finish' && answer.is === 'done') await this.#open('recall', key);
    else if (state.review || state.page === 'open_tickets') await this.#open(state.page, key);
  }

  /** Opens a page, with whatever it must read from the disk. */
  async #open(page: StaffPageId, key: StaffKey): Promise<void> {
    const { menu, tickets, shownBooks } = this.needs;
    menu.open(page, key);
    if (page === 'open_tickets') menu.show({ tickets: await tickets.list(shownBooks(), MAX_ROWS) });
    if (page === 'system') await this.needs.system.look();
    if (page === 'recall' && shownBooks().round > 0) await this.#recall({});
  }

  #queryOf({ by, value }: Extract<StaffCommand, { type: 'recall' }>): RoundQuery {
    if (by === 'round') return { atLeastRound: value, atMostRound: value };
    if (by === 'time') return { atOrBefore: timeOf(value) };
    const shown = by === 'earlier_win' ? this.needs.menu.state?.recalled : null;
    return { leastWin: asCredits(value), drawnOnly: true, ...(shown && { atMostRound: shown.round - 1 }) };
  }

  async #recall(query: RoundQuery): Promise<Outcome> {
    const { menu, recall, backlog } = this.needs;
    const found = await recall(query);
    if (!found.round) return refused(found.why);
    menu.show({ recalled: found.round, leastWin: query.leastWin ?? null });
    backlog.tellSlotHost({ kind: 'recall_shown', back: this.needs.shownBooks().round - found.round.round });
    return DONE;
  }

  async #test(device: 'lamps' | 'bill' | 'ticket', key: StaffKey): Promise<Outcome> {
    const { menu, printing, hasValidator } = this.needs;
    const on = menu.state?.test !== device;
    menu.open('diagnostics', key);
    if (device === 'ticket') return printing.printTest();
    if (device === 'bill' && !hasValidator) return refused({ code: 'no_validator' });
    if (on) menu.show({ test: device });
    return done({ code: 'test_switched', device, on });
  }

  async #preview(command: Reviewed): Promise<Preview> {
    const { tickets, repair } = this.needs;
    if (command.type === 'new_epoch' || command.type === 'confirm_books') {
      const amounts = command.type === 'new_epoch' ? repair.previewEpoch(command) : repair.previewConfirmation(command);
      return amounts.says ? { says: { code: `review.${command.type}`, amounts: amounts.says } } : amounts;
    }
    if (command.type === 'set_progressive' || command.type === 'settle_progressive') {
      const name = command.type === 'set_progressive' ? command.name : '';
      return { says: { code: `review.${command.type}`, name, credits: command.credits } };
    }
    const found = await tickets.findToClose(command);
    if (found.is === 'refused') return found;
    const { sequence, credits, issued } = found.ticket;
    return {
      says: { code: `review.${command.type}`, sequence, credits, issued, isExpired: tickets.isExpired(found.ticket) },
    };
  }
}
