import type { Credits } from '../game/money.ts';
import type { CabinetKind, GameId, Tier } from '../game/names.ts';
import type { EditionOdds } from '../game/odds.ts';
import type { Bet, Deal } from '../game/round.ts';
import type { Rules } from '../game/rules.ts';
import { EMPTY_METER_SET, gameKey, type Meters, type MeterSet } from './meters.ts';

export type Mode = 'demo' | 'floor';
export type Interruption = 'refund' | 'resume';

/** An ISO 8601 time in UTC. It dates things and never orders them: record numbers do. */
export type Time = string;

export interface Identity {
  readonly room: number;
  readonly id: string;
  readonly kind: CabinetKind;
  readonly mode: Mode;
}

export interface Selection {
  readonly game: GameId;
  readonly payout: Tier;
  readonly denomination: Credits;
  readonly hands: number;
}

/** All that is needed to settle or refund a round. */
export interface Stake extends Selection, Bet, Deal {
  readonly round: number;
  readonly wager: Credits;
  /** Before the wager was taken. */
  readonly creditsBefore: Credits;
  readonly rulesHash: string;
  readonly onInterruption: Interruption;
}

export interface LoggedRules {
  readonly rulesHash: string;
  readonly rules: Rules;
  readonly odds: EditionOdds | null;
}

/** A bill or ticket on its way in. */
export interface PendingNote {
  readonly credits: Credits;
  /** The ticket's number; null for a bill. */
  readonly ticket: string | null;
}

/** A note that waits for the attendant's decision. It is null if the validator took something that nobody recorded. */
export interface Doubt {
  readonly note: PendingNote | null;
  readonly reason: string;
}

export interface Handpay {
  readonly credits: Credits;
  readonly reason: 'win' | 'cash_out';
  /** Of the round that won it. */
  readonly gameKey: string | null;
}

export interface Ticket {
  readonly number: string;
  readonly sequence: number;
  readonly credits: Credits;
  readonly issued: Time;
  readonly expires: Time | null;
  readonly issuer: 'cabinet' | 'slot_host';
}

/** One line of the short histories that staff can page through. */
export interface Happening {
  readonly time: Time;
  readonly what: string;
  readonly credits?: Credits;
  readonly detail?: string;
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

/** Everything that the cabinet stores. It is a pure function of the log. */
export interface Books {
  readonly identity: Identity;
  readonly epoch: { readonly number: number; readonly segment: number; readonly time: Time; readonly reason: string };
  /** Earlier segments were archived, or belong to an earlier epoch. */
  readonly firstSegment: number;
  readonly summary: SegmentSummary;

  readonly credits: Credits;
  readonly meters: MeterSet;
  readonly period: { readonly number: number; readonly since: Time; readonly start: MeterSet };
  readonly gamesAt: { readonly powerUp: number; readonly doorClosed: number };

  /** The number of the last round dealt. */
  readonly round: number;
  readonly lastDealt: Selection | null;
  readonly tier: Tier | null;
  readonly rules: LoggedRules | null;
  readonly stake: Stake | null;
  /** By `bankKey`. */
  readonly banks: Readonly<Record<string, readonly number[]>>;
  /** The record that last changed the banks; null while there should be no bank file. */
  readonly banksRecord: number | null;

  readonly note: PendingNote | null;
  readonly doubts: readonly Doubt[];
  readonly handpays: readonly Handpay[];
  /** Issued, and not yet known to be on paper. */
  readonly ticket: Ticket | null;
  readonly ticketSequence: number;
  /** The cabinet's own tickets that are printed and not redeemed, by number. */
  readonly openTickets: Readonly<Record<string, Ticket>>;

  readonly outOfService: boolean;
  /** After a restore or a new epoch, until an operator has checked the credits and the open tickets. */
  readonly unconfirmed: boolean;
  readonly history: Readonly<Record<HistoryName, readonly Happening[]>>;

  readonly validatorMemo: unknown;
  readonly slotMemory: Readonly<Record<string, unknown>>;
  readonly notices: readonly StoredNotice[];
  readonly lastNoticeId: number;
}

export const EMPTY_SUMMARY: SegmentSummary = { earliest: null, bestWin: 0 };

export const newBooks = (identity: Identity, time: Time): Books => ({
  identity,
  epoch: { number: 1, segment: 1, time, reason: 'created' },
  firstSegment: 1,
  summary: EMPTY_SUMMARY,
  credits: 0,
  meters: EMPTY_METER_SET,
  period: { number: 1, since: time, start: EMPTY_METER_SET },
  gamesAt: { powerUp: 0, doorClosed: 0 },
  round: 0,
  lastDealt: null,
  tier: null,
  rules: null,
  stake: null,
  banks: {},
  banksRecord: null,
  note: null,
  doubts: [],
  handpays: [],
  ticket: null,
  ticketSequence: 0,
  openTickets: {},
  outOfService: false,
  unconfirmed: false,
  history: { bills: [], tickets: [], handpays: [], events: [] },
  validatorMemo: null,
  slotMemory: {},
  notices: [],
  lastNoticeId: 0,
});

/** No switch of game, tier, denomination or hand count can carry an award to a dearer bet. */
export const bankKey = (selection: Selection): string => `${gameKey(selection)}/${selection.hands}`;

export const sumCredits = (items: readonly { readonly credits: Credits }[]): Credits =>
  items.reduce((sum, item) => sum + item.credits, 0);

/** Unpaid handpays and the unfinished ticket. */
export const owedOf = (books: Pick<Books, 'handpays' | 'ticket'>): Credits =>
  sumCredits(books.handpays) + (books.ticket?.credits ?? 0);

/** What should be on the meter or owed, going by the meters alone. */
export function netOf(totals: Meters): Credits {
  const moneyIn = totals.billIn + totals.ticketIn + totals.bonusIn + totals.adjustedIn;
  const moneyOut = totals.ticketOut + totals.handpaid + totals.adjustedOut;
  return moneyIn + totals.wins + totals.refunds - totals.wagers - moneyOut;
}

export type PublicMeters = Meters & {
  readonly owed: Credits;
  readonly bills: MeterSet['bills'];
  readonly doorOpenings: MeterSet['doorOpenings'];
};

/** The `meters` object of every command's JSON. */
export const publicMeters = (books: Books, meters: MeterSet = books.meters): PublicMeters => ({
  ...meters.totals,
  owed: owedOf(books),
  bills: meters.bills,
  doorOpenings: meters.doorOpenings,
});

/** The multipliers that wait for a selection. Only Ultimate X has any, even if the cabinet was once of that kind. */
export const bankFor = (books: Books, rules: Rules, selection: Selection): readonly number[] | undefined =>
  rules.feature?.kind === 'ultimate_x' ? books.banks[bankKey(selection)] : undefined;
