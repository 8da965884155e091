import type { Clock } from '../../contract/clock.ts';
import type { StaffCommand, StaffPageId } from '../../contract/command.ts';
import type { Button, StaffKey } from '../../contract/deck.ts';
import type { Phrase } from '../../contract/phrases.ts';
import type { Note } from '../../contract/validator.ts';
import type { RoundView } from '../../contract/view.ts';
import type { Cell } from '../../game/menu-edit.ts';
import type { Ticket } from '../../ledger/model/tickets.ts';
import type { Credits } from '../../money/units.ts';
import type { BillTest } from '../cash-in/cash-in.ts';
import type { Backlog } from '../store/backlog.ts';
import type { Draft } from './game-grid.ts';

const IDLE_MS = 120_000;

/** What an open menu shows beside the books. */
export interface MenuState {
  readonly page: StaffPageId;
  readonly key: StaffKey;
  readonly press: { readonly button: Button; readonly count: number } | null;
  readonly recalled: RoundView | null;
  /** The win of the last search by win, to look further back for. */
  readonly leastWin: Credits | null;
  /** The open tickets, as they were when their page was opened. */
  readonly tickets: readonly Ticket[];
  /** A command that waits for a Yes, in front of the page. */
  readonly review: { readonly question: Phrase; readonly command: StaffCommand } | null;
  /** The cell of the grid of games that was last opened, and the table that is being edited for it. */
  readonly cell: Cell | null;
  readonly draft: Draft | null;
  readonly test: 'lamps' | 'bill' | null;
  readonly testedNote: Note | null;
}

/** Where staff are in their menu. It changes nothing in the books. */
export class Menu implements BillTest {
  #state: MenuState | null = null;
  #presses = 0;
  #lastActiveMs = 0;

  constructor(
    private readonly clock: Clock,
    private readonly backlog: Backlog,
  ) {}

  get state(): MenuState | null {
    return this.#state;
  }

  get isIdle(): boolean {
    return this.#state !== null && this.clock.steadyMs() - this.#lastActiveMs >= IDLE_MS;
  }

  get isTestingBills(): boolean {
    return this.#state?.test === 'bill';
  }

  touch(): void {
    this.#lastActiveMs = this.clock.steadyMs();
  }

  /** Any test or review ends. */
  open(page: StaffPageId, key: StaffKey): void {
    if (!this.#state) this.backlog.tellSlotHost({ kind: 'menu', key, open: true });
    const fresh = { press: null, recalled: null, leastWin: null, tickets: [], cell: null, draft: null };
    this.#state = { ...fresh, ...this.#state, page, key, review: null, test: null, testedNote: null };
    this.touch();
  }

  close(): void {
    if (this.#state) this.backlog.tellSlotHost({ kind: 'menu', key: this.#state.key, open: false });
    this.#state = null;
  }

  /** Does nothing if the menu has closed meanwhile. */
  show(contents: Partial<Omit<MenuState, 'page' | 'key' | 'press'>>): void {
    this.#state &&= { ...this.#state, ...contents };
  }

  read(note: Note): void {
    this.show({ testedNote: note });
  }

  /** While the menu is open, the deck's buttons move through it. */
  press(button: Button): void {
    this.touch();
    // On the page that tests the buttons, only Cash Out leads anywhere: back.
    if (this.#state?.page === 'inputs' && button !== 'cash_out') return;
    this.#state &&= { ...this.#state, press: { button, count: ++this.#presses } };
  }
}
