import type { DeviceFault } from '../../../contract/device.ts';
import type { LockCause } from '../../../contract/phrases.ts';
import type { Books } from '../../../ledger/model/books.ts';
import type { Ticket } from '../../../ledger/model/tickets.ts';
import type { Salvage } from '../../../ledger/recovery/salvage.ts';
import type { Jackpots } from '../../progressive/jackpots.ts';
import type { ProgramCheck, Setup } from '../../setup.ts';
import type { Inputs } from '../deck-link.ts';
import type { GameGrid } from '../game-grid.ts';
import type { SettingsKeeper } from '../settings.ts';
import type { System } from '../system.ts';

/** All that a staff page can show. A page is a pure function of this. */
export interface StaffFacts extends Pick<Setup, 'identity' | 'editions' | 'devices'> {
  /** While the ledger is damaged, these are the salvaged ones. */
  readonly books: Books;
  readonly salvage: Salvage | null;
  /** False if nothing at all could be read, so that the books are blank. */
  readonly areBooksKnown: boolean;
  readonly causes: readonly LockCause[];
  readonly nowMs: number;
  readonly settings: Pick<
    SettingsKeeper,
    'current' | 'tier' | 'isReplacementWaiting' | 'obstacleToTier' | 'lineUp' | 'isMenuAuthored' | 'obstacleToMenu'
  >;
  readonly grid: Pick<GameGrid, 'choicesFor' | 'propose' | 'proposeDraft'>;
  readonly jackpots: Pick<Jackpots, 'offered' | 'stranded' | 'amountOf'>;
  readonly held: readonly number[];
  readonly handpayFitsMeter: boolean;
  readonly isExpired: (ticket: Ticket) => boolean;
  readonly isPaperLow: boolean;
  readonly inputs: Inputs;
  /** Each is undefined until its device has reported. */
  readonly faults: Readonly<Record<'validator' | 'deck' | 'printer', DeviceFault | null | undefined>>;
  readonly isLinkUp: boolean;
  readonly freeBytes: number | null;
  readonly program: ProgramCheck;
  readonly system: Pick<System, 'running' | 'survey' | 'job' | 'obstacleToJob'>;
  readonly hashes: { readonly all: string; readonly selected: string };
}
