import type { CardText } from '../../game/cards.ts';
import type { Jackpot, JackpotId } from '../../game/jackpot.ts';
import type { GameMenu } from '../../game/menu.ts';
import type { CabinetKind, GameId, Payout, Tier } from '../../game/names.ts';
import type { EditionOdds } from '../../game/odds.ts';
import type { Bet, Deal } from '../../game/round.ts';
import type { Rules } from '../../game/rules.ts';
import { type Balance, cash, EMPTY_BALANCE, fundsFor, totalOf } from '../../money/balance.ts';
import type { Currency } from '../../money/currency.ts';
import { type Coins, type Credits, minus, NO_CREDITS, plus, sumCredits } from '../../money/units.ts';
import { type Cashless, NO_CASHLESS } from './cashless.ts';
import { type Counts, EMPTY_METER_SET, type GameRow, type Meters, type MeterSet } from './meters.ts';
import { NO_NUMBERING, type Numbering } from './numbering.ts';
import type { HoldAction } from './records.ts';
import { EMPTY_SHELF, type Shelf, type Ticket } from './tickets.ts';
import type { Time } from './time.ts';

export type Mode = 'demo' | 'floor';
export type Interruption = 'refund' | 'resume';

export interface Identity {
  readonly room: number;
  readonly id: string;
  readonly kind: CabinetKind;
  readonly mode: Mode;
  /** It never changes. A ledger of format 1 has none until its next start. */
  readonly currency?: Currency;
}

/** A reason or a remark, as a code with parameters. The catalogue in `locales/` has its words. */
export interface Detail {
  readonly code: string;
  readonly [parameter: string]: string | number;
}

/** Words from outside the rules, such as a device's or the system's. */
export const quoted = (text: string): Detail => ({ code: 'text', text });

export interface Selection {
  readonly game: GameId;
  readonly payout: Payout;
  readonly denomination: Credits;
  readonly hands: number;
}

/** All that is needed to settle or refund a round. */
export interface Stake extends Selection, GameRow, Bet, Deal {
  readonly round: number;
  readonly wager: Credits;
  /** Before the wager was taken. */
  readonly creditsBefore: Credits;
  /** The same by kind, if any of it was free play. */
  readonly balanceBefore?: Balance;
  readonly rulesHash: string;
  readonly onInterruption: Interruption;
  /** The jackpot that it plays for, and the amount that was on show at Deal. */
  readonly progressive?: JackpotId & { readonly credits: Credits };
}

/** A royal on a linked jackpot. Its round is decided, and stays open only until its amount is known. */
export interface Claim {
  /** With the cabinet and the round, these name it to the floor. A round's number can recur after a restore. */
  readonly epoch: number;
  readonly time: Time;
  /** How many hits the pool had had, as far as the cabinet knew, and the amount that was then on show. */
  readonly cycle: number | null;
  readonly shown: Credits;
  /** All that its round's record will need, whatever else is lost meanwhile. */
  readonly cards: readonly CardText[];
  readonly actions: readonly HoldAction[];
  readonly drawnBy: string;
  readonly rules: LoggedRules;
}

export interface LoggedRules {
  readonly rulesHash: string;
  readonly rules: Rules;
  readonly odds: EditionOdds | null;
}

/** A pay table of no tier that has been on offer. Its place in the books gives a slot host its number. */
export interface NumberedTable {
  readonly game: GameId;
  /** From `payTableId`. */
  readonly payTable: string;
  readonly return: number | null;
}

/** A bill or ticket on its way in. */
export interface PendingNote {
  readonly credits: Credits;
  /** The ticket's number; null for a bill. */
  readonly ticket: string | null;
}

/** It waits for the attendant's decision. `note` is null if the validator took something that nobody recorded. */
export interface UncertainNote {
  readonly note: PendingNote | null;
  readonly reason: Detail;
}

export interface Handpay {
  readonly credits: Credits;
  readonly reason: 'win' | 'cash_out';
  /** Of the round that won it. */
  readonly gameKey: string | null;
  /** A slot host's bonus, which is no game's win. */
  readonly isBonus?: true;
  readonly isProgressive?: true;
}

export interface Period {
  readonly number: number;
  readonly since: Time;
  readonly start: MeterSet;
  /** The wins that were due at its start. They are in `start.totals.wins`, and are paid within this period. */
  readonly unpaidWins: Credits;
  /** What a restored backup had in the cash box, which may or may not have been collected since. */
  readonly beforeRestore: Credits;
}

/** What a collection slip says. */
export interface Collection {
  readonly kind: 'collection';
  readonly period: number;
  readonly since: Time;
  readonly bills: Counts;
  readonly billIn: Credits;
  readonly ticketIn: Credits;
  readonly ticketInCount: number;
  readonly beforeRestore: Credits;
}

interface HandpayReceipt {
  readonly kind: 'handpay';
  readonly reason: Handpay['reason'];
  readonly credits: Credits;
  readonly to: 'hand' | 'meter';
  readonly round: number;
  /** By which a slot host knows it. */
  readonly number?: string;
}

/** A slip for staff, kept so that it can be printed again. */
export type Receipt = (Collection | HandpayReceipt) & { readonly time: Time };

/** One line of the short histories that staff can page through. */
export interface Happening {
  readonly time: Time;
  readonly what: string;
  readonly credits?: Credits;
  readonly detail?: Detail;
}
export type HistoryName = 'bills' | 'tickets' | 'handpays' | 'events';

/** What a search for a round needs to know of a segment without reading it. */
export interface SegmentSummary {
  readonly earliest: Time | null;
  readonly bestWin: Credits;
}

export interface StoredNotice {
  readonly id: number;
  readonly time: Time;
  readonly body: unknown;
  /** It tells of money, and is never dropped. */
  readonly vital: boolean;
}

/** When an occupant's session began, and what its player has chosen. */
export interface SessionTerms {
  readonly since: Time;
  /** When the player last went on after a reminder. */
  readonly reminded: Time | null;
  /** The most that may be lost, and the minutes after which nothing is dealt. Neither can be raised. */
  readonly lossLimit: Credits | null;
  readonly minutesLimit: number | null;
}

/** It is kept only where the configuration asks for responsible play. */
export interface Session extends SessionTerms {
  readonly rounds: number;
  readonly moneyIn: Credits;
  readonly wagered: Credits;
  readonly won: Credits;
}

/** Everything that the cabinet stores. It is a pure function of the log. */
export interface Books {
  readonly identity: Identity;
  /** Tells two ledgers of one name apart. Null if it was lost with an earlier epoch. */
  readonly created: Time | null;
  readonly epoch: { readonly number: number; readonly segment: number; readonly time: Time; readonly reason: string };
  readonly restore: { readonly count: number; readonly time: Time; readonly from: string } | null;
  /** Earlier segments were archived, or belong to an earlier epoch. */
  readonly firstSegment: number;
  readonly summary: SegmentSummary;
  /** The latest time that the clock gave while it could be believed. */
  readonly trustedTime: Time;
  /** The program, tables and settings that last ran, by name. */
  readonly setup: Readonly<Record<string, string>>;

  readonly balance: Balance;
  readonly meters: MeterSet;
  readonly period: Period;
  readonly gamesAt: { readonly powerUp: number; readonly doorClosed: number };

  /** The number of the last round dealt. */
  readonly round: number;
  readonly lastDealt: Selection | null;
  /** The present occupant's bet and feature; null until one is chosen. */
  readonly lastBet: { readonly coins: Coins; readonly fee: Coins } | null;
  readonly session: Session | null;
  readonly tier: Tier | null;
  /** The menu in force; null for none. */
  readonly menu: GameMenu | null;
  /** It only grows. Null holds the place of a number that may have been given out in lost records. */
  readonly numberedTables: readonly (NumberedTable | null)[];
  readonly rules: LoggedRules | null;
  readonly stake: Stake | null;
  /** The kinds of credit that paid for the stake, which a refund gives back. */
  readonly staked: Balance;
  /** By `bankKey`. */
  readonly banks: Readonly<Record<string, readonly number[]>>;
  /** The record that last changed the banks; null while there should be no bank file. */
  readonly banksRecord: number | null;
  /** Every one that has been on offer. The fund of a linked one is with the floor, and here it is always empty. */
  readonly jackpots: readonly Jackpot[];
  readonly claim: Claim | null;
  readonly lastProgressiveWin: Credits;

  readonly note: PendingNote | null;
  readonly uncertainNotes: readonly UncertainNote[];
  /** How the last note ended, in case the validator has more to say of it. */
  readonly lastNote: { readonly note: PendingNote | null; readonly isCredited: boolean } | null;
  /** Bonuses that the slot host was told are done, and that wait for the hand to end. */
  readonly heldBonuses: readonly Credits[];
  readonly cashless: Cashless;

  readonly handpays: readonly Handpay[];
  /** Issued, and not yet known to be on paper. */
  readonly ticket: Ticket | null;
  readonly ticketSequence: number;
  readonly numbering: Numbering;
  /** The newest of the cabinet's own tickets that are printed and not redeemed, by number. */
  readonly openTickets: Readonly<Record<string, Ticket>>;
  /** The older and the expired ones. */
  readonly shelf: Shelf;
  /** The last of a slot host's numbers that staff voided. The host may still take them for good. */
  readonly voidedNumbers: readonly string[];

  readonly outOfService: boolean;
  /** After a restore or a new epoch, until an operator has checked the credits and the open tickets. */
  readonly unconfirmed: boolean;
  /** Both newest first. */
  readonly history: Readonly<Record<HistoryName, readonly Happening[]>>;
  readonly receipts: readonly Receipt[];

  readonly validatorMemo: unknown;
  readonly slotMemory: Readonly<Record<string, unknown>>;
  readonly notices: readonly StoredNotice[];
  readonly lastNoticeId: number;
}

export const EMPTY_SUMMARY: SegmentSummary = { earliest: null, bestWin: NO_CREDITS };

export const newBooks = (identity: Identity, time: Time): Books => ({
  identity,
  created: time,
  epoch: { number: 1, segment: 1, time, reason: 'created' },
  restore: null,
  firstSegment: 1,
  summary: EMPTY_SUMMARY,
  trustedTime: time,
  setup: {},
  balance: EMPTY_BALANCE,
  meters: EMPTY_METER_SET,
  period: { number: 1, since: time, start: EMPTY_METER_SET, unpaidWins: NO_CREDITS, beforeRestore: NO_CREDITS },
  gamesAt: { powerUp: 0, doorClosed: 0 },
  round: 0,
  lastDealt: null,
  lastBet: null,
  session: null,
  tier: null,
  menu: null,
  numberedTables: [],
  rules: null,
  stake: null,
  staked: EMPTY_BALANCE,
  banks: {},
  banksRecord: null,
  jackpots: [],
  claim: null,
  lastProgressiveWin: NO_CREDITS,
  note: null,
  uncertainNotes: [],
  lastNote: null,
  heldBonuses: [],
  cashless: NO_CASHLESS,
  handpays: [],
  ticket: null,
  ticketSequence: 0,
  numbering: NO_NUMBERING,
  openTickets: {},
  shelf: EMPTY_SHELF,
  voidedNumbers: [],
  outOfService: false,
  unconfirmed: false,
  history: { bills: [], tickets: [], handpays: [], events: [] },
  receipts: [],
  validatorMemo: null,
  slotMemory: {},
  notices: [],
  lastNoticeId: 0,
});

/** What the credit meter shows. */
export const creditsOf = ({ balance }: Pick<Books, 'balance'>): Credits => totalOf(balance);

export const balanceBefore = (stake: Stake): Balance => stake.balanceBefore ?? cash(stake.creditsBefore);

/** The kinds of credit that paid for a stake. */
export const fundsOf = (stake: Stake): Balance => fundsFor(balanceBefore(stake), stake.wager);

/** Unpaid handpays and the unfinished ticket. */
export const owedOf = (books: Pick<Books, 'handpays' | 'ticket'>): Credits =>
  plus(sumCredits(books.handpays), books.ticket?.credits ?? NO_CREDITS);

/** The games' wins that wait for an attendant. */
export const unpaidWinsOf = ({ handpays }: Books): Credits =>
  sumCredits(handpays.filter(({ reason, isBonus }) => reason === 'win' && !isBonus));

/** A period that starts with these books. */
export const periodFrom = (books: Books, number: number, since: Time): Period => ({
  number,
  since,
  start: books.meters,
  unpaidWins: unpaidWinsOf(books),
  beforeRestore: NO_CREDITS,
});

/** What the meter will show once all that is promised to it has arrived. The credit limit applies to this. */
export const committedCreditsOf = (books: Books): Credits =>
  plus(creditsOf(books), books.note?.credits ?? NO_CREDITS, ...books.heldBonuses);

export const moneyInOf = ({ billIn, ticketIn, bonusIn, transferIn }: Meters): Credits =>
  plus(billIn, ticketIn, bonusIn, transferIn);

/** What should be on the meter or owed, going by the meters alone. */
export function netOf(totals: Meters): Credits {
  const gained = plus(moneyInOf(totals), totals.adjustedIn, totals.wins, totals.refunds);
  return minus(gained, totals.wagers, totals.ticketOut, totals.transferOut, totals.handpaid, totals.adjustedOut);
}

/** No switch of game, tier, denomination or hand count can carry an award to a dearer bet. */
export const bankKey = ({ game, payout, denomination, hands }: Selection): string =>
  `${game}/${payout}/${denomination}/${hands}`;

/** The multipliers that wait for a selection. Only Ultimate X has any, even if the cabinet was once of that kind. */
export const bankFor = (books: Books, rules: Rules, selection: Selection): readonly number[] | undefined =>
  rules.feature?.kind === 'ultimate_x' ? books.banks[bankKey(selection)] : undefined;

/** The open stake, unless it has won a linked jackpot: that one is never returned. */
export const refundableOf = ({ stake, claim }: Pick<Books, 'stake' | 'claim'>): Stake | null => (claim ? null : stake);

/** For a note that is not yet credited: until then, a ticket of the cabinet's own is among the open ones. */
export const isHostsTicket = ({ openTickets }: Pick<Books, 'openTickets'>, note?: PendingNote | null): boolean =>
  Boolean(note?.ticket && !(note.ticket in openTickets));
