import type { Jackpot, JackpotTerms } from '../../game/jackpot.ts';
import type { CabinetKind, Tier } from '../../game/names.ts';
import type { Outcome } from '../../game/round.ts';
import type { Currency } from '../../money/currency.ts';
import type { Transfer } from '../../money/transfer.ts';
import type { Credits } from '../../money/units.ts';
import type {
  Books,
  Claim,
  Detail,
  Identity,
  LoggedRules,
  PendingNote,
  SegmentSummary,
  SessionTerms,
  Stake,
} from './books.ts';
import type { Shelf, Ticket } from './tickets.ts';
import type { Time } from './time.ts';

/** One hold or release, and where it came from: `deck`, `touch`, `console`. */
export interface HoldAction {
  readonly position: number;
  readonly held: boolean;
  readonly source: string;
}

/** The positions that are held after the actions, ascending. */
export const heldAfter = (actions: readonly HoldAction[]): number[] =>
  [1, 2, 3, 4, 5].filter((position) => actions.findLast((action) => action.position === position)?.held);

/** The first record of every segment. */
export interface SegmentEntry {
  readonly type: 'segment';
  /** The format of this segment's records. */
  readonly version: number;
  readonly segment: number;
  /** The hash of the record before this one; empty at the start of an epoch. */
  readonly previous: string;
  /** The last round dealt before this segment, and the summary of the segment before it. */
  readonly round: number;
  readonly summary: SegmentSummary;
}

/** The second record of every segment gives the books, so that no reader needs an earlier segment. */
export type OpeningEntry =
  | { readonly type: 'created'; readonly identity: Identity }
  | { readonly type: 'checkpoint'; readonly books: Books }
  /** A break in the chain: these books are what an operator confirmed. */
  | { readonly type: 'epoch'; readonly books: Books };

export interface RoundEntry extends Outcome {
  readonly type: 'round';
  readonly stake: Stake;
  readonly actions: readonly HoldAction[];
  readonly drawnBy: string;
  /** The whole win is owed, and did not go to the meter. */
  readonly handpay: boolean;
  readonly creditsAfter: Credits;
  /** The stake's jackpot, as it stood before this record. */
  readonly jackpot?: Jackpot;
  /** The claim that this settles, and who said what it had won: `floor`, `operator` or `restore`. */
  readonly award?: Pick<Claim, 'epoch' | 'time'> & { readonly by: string };
}

export type JackpotEntry =
  /** A jackpot comes on offer, or its terms change. */
  | { readonly type: 'progressive'; readonly terms: JackpotTerms }
  | { readonly type: 'progressive_hit'; readonly stake: Stake; readonly claim: Claim; readonly jackpot: Jackpot }
  /** All the players' money goes from one jackpot to another. Each is as it stood before. */
  | { readonly type: 'progressive_moved'; readonly from: Jackpot; readonly to: Jackpot; readonly by: string }
  /** An operator's correction: the jackpot, with whatever has passed its ceiling, is to be these credits. */
  | { readonly type: 'progressive_set'; readonly jackpot: Jackpot; readonly credits: Credits; readonly by: string };

export interface RefundEntry {
  readonly type: 'refund';
  readonly stake: Stake;
  readonly actions: readonly HoldAction[];
  readonly reason: 'restart' | 'shutdown' | 'eviction' | 'restore';
  readonly creditsAfter: Credits;
}

export type PlayEntry =
  | ({ readonly type: 'rules' } & LoggedRules)
  | { readonly type: 'stake'; readonly stake: Stake }
  | RoundEntry
  | RefundEntry
  /** The occupant changed the bet or the feature, or left. */
  | { readonly type: 'bet_chosen'; readonly bet: Books['lastBet'] }
  /** A session began or ended, or its player set a limit or answered a reminder. */
  | { readonly type: 'session'; readonly terms: SessionTerms | null }
  | { readonly type: 'banks_reset'; readonly reason: Detail };

export type CashInEntry =
  | { readonly type: 'note_pending'; readonly note: PendingNote }
  /** It repeats the pending note, so that it can be salvaged without the record before it. Format 1 did not. */
  | { readonly type: 'note_credited'; readonly note?: PendingNote }
  | { readonly type: 'note_returned' }
  /** About the pending note. With none pending, `note` may say which note the validator seems to mean. */
  | { readonly type: 'note_uncertain'; readonly reason: Detail; readonly note?: PendingNote }
  /** The oldest uncertain note is settled. Zero credits: it is not in the box. */
  | { readonly type: 'note_decided'; readonly credits: Credits; readonly by: 'staff' | 'validator' }
  | { readonly type: 'bonus_held'; readonly credits: Credits }
  | { readonly type: 'bonus'; readonly credits: Credits; readonly wasHeld?: true }
  /** A slot host's request begins to wait, or ends. */
  | { readonly type: 'transfer'; readonly transfer: Transfer };

export type CashOutEntry =
  /** A cash-out that an attendant must pay. */
  | { readonly type: 'handpay_due'; readonly credits: Credits; readonly cause: Detail }
  | { readonly type: 'handpay_paid'; readonly to: 'hand' | 'meter'; readonly by: string; readonly number?: string }
  /** The slot host gave an ID, or a number of its sequence was used. */
  | { readonly type: 'numbering'; readonly numbering: Books['numbering'] }
  /** An operator took the restricted credits off the meter. Nobody was paid. */
  | { readonly type: 'free_play_cancelled' }
  | { readonly type: 'ticket_issued'; readonly ticket: Ticket }
  /** It repeats the ticket, as `note_credited` does its note. */
  | { readonly type: 'ticket_printed'; readonly by: 'printer' | 'staff'; readonly ticket?: Ticket }
  | { readonly type: 'ticket_reprinting' }
  /** The unfinished ticket's number is worthless, and its amount is a handpay. */
  | { readonly type: 'ticket_voided'; readonly cause: Detail }
  /** An open ticket was paid by staff, or struck off as already paid. */
  | { readonly type: 'ticket_closed'; readonly number: string; readonly paid: boolean }
  /** Open tickets move from the books to the shelf file, or one comes back to be paid. */
  | { readonly type: 'tickets_shelved'; readonly numbers: readonly string[] }
  | { readonly type: 'ticket_unshelved'; readonly ticket: Ticket }
  /** An operator accepted what is left of a damaged shelf file. */
  | { readonly type: 'shelf_accepted'; readonly shelf: Shelf };

/** Null where there was no such setting before, or is none now. */
export interface SetupChange {
  readonly name: string;
  readonly from: string | null;
  readonly to: string | null;
}

export type ServiceEntry =
  | { readonly type: 'power_up'; readonly kind: CabinetKind; readonly currency?: Currency }
  | { readonly type: 'setup'; readonly changes: readonly SetupChange[] }
  | { readonly type: 'door'; readonly door: string; readonly open: boolean }
  | { readonly type: 'tier'; readonly from: Tier | null; readonly to: Tier; readonly by: string }
  | { readonly type: 'menu'; readonly menu: Books['menu']; readonly by: string }
  /** The whole list, so that no number depends on an earlier record. */
  | { readonly type: 'tables_numbered'; readonly tables: Books['numberedTables'] }
  | { readonly type: 'service'; readonly out: boolean }
  | { readonly type: 'period_closed' }
  | { readonly type: 'clock_confirmed' }
  /** `books` replace those of the backup, with all that is known of the time since. Format 1 had none. */
  | { readonly type: 'restored'; readonly from: string; readonly books?: Books }
  | { readonly type: 'confirmed'; readonly credits: Credits; readonly handpays: Credits }
  | { readonly type: 'archived'; readonly throughSegment: number }
  /** Worth a line in the history, and changes nothing else. */
  | { readonly type: 'event'; readonly what: string; readonly detail?: Detail }
  | { readonly type: 'validator_memo'; readonly memo: unknown }
  | { readonly type: 'slot_memo'; readonly set: Readonly<Record<string, unknown>>; readonly noticesThrough: number }
  | { readonly type: 'notice'; readonly body: unknown; readonly vital: boolean };

/** What a transaction is made of. */
export type Entry = PlayEntry | JackpotEntry | CashInEntry | CashOutEntry | ServiceEntry;

export interface RecordStamp {
  /** The record's number, from 1. */
  readonly n: number;
  readonly transaction: number;
  readonly time: Time;
  /** Set if the clock had jumped. All that is known then is that the true time was later than this. */
  readonly notBefore?: Time;
}

export type LogRecord = RecordStamp & (Entry | SegmentEntry | OpeningEntry);
