import type { Deck } from '../contract/deck.ts';
import type { Surroundings } from '../contract/device.ts';
import type { Words } from '../contract/phrases.ts';
import type { PoolLink } from '../contract/pools.ts';
import type { Printer } from '../contract/printer.ts';
import type { SlotHost } from '../contract/slot-host.ts';
import type { Validator } from '../contract/validator.ts';
import type { Care } from '../contract/view.ts';
import type { Catalog } from '../game/catalog.ts';
import type { Dealer } from '../game/dealer.ts';
import type { GameMenu } from '../game/menu.ts';
import type { Tier } from '../game/names.ts';
import type { EditionOdds, ReturnLimits, ScheduleOdds } from '../game/odds.ts';
import type { Random } from '../game/random.ts';
import type { PayTable } from '../game/rules.ts';
import type { Schedule } from '../game/schedule.ts';
import type { LedgerOptions } from '../ledger/ledger.ts';
import type { Interruption } from '../ledger/model/books.ts';
import type { Credits } from '../money/units.ts';
import type { SystemServices } from './service/system.ts';

/** What a replaced configuration can change without a restart. */
export interface Settings {
  readonly authoredTier: Tier;
  readonly authoredMenu: GameMenu | null;
  /** All the configuration's own tables, with their odds. */
  readonly ownSchedules: readonly Schedule[];
  readonly maxWager: Credits | null;
  readonly returns: ReturnLimits;
  readonly assetNumber?: number;
  /** Ascending. */
  readonly denominations: readonly Credits[];
  readonly onInterruption: Interruption;
  readonly venue: { readonly name: string; readonly ticketExpiryDays: number };
  readonly limits: { readonly handpay: Credits; readonly credits: Credits };
  readonly care: Care;
  /** Every setting of the configuration by its name there, for the log. */
  readonly facts: Readonly<Record<string, string>>;
}

/** The limits that are in force. */
export type Limits = () => Settings['limits'];

export interface ProgramCheck {
  readonly version: string;
  /** Null if it is not known. */
  readonly digest: string | null;
  readonly problem: string | null;
}

/** What the cabinet asks of its host. Each throws an error that is fit to show to staff. */
export interface HostServices {
  loadSettings(): Promise<Settings>;
  /** The file's menu stays as it is unless one is given, or null for none. */
  saveAuthoredTier(tier: Tier, menu?: GameMenu | null): Promise<void>;
  /** Exact, and computed off the path of play. */
  computeOdds(table: PayTable): Promise<ScheduleOdds>;
  checkProgram(): Promise<ProgramCheck>;
  /** Only on the image. */
  readonly system?: SystemServices;
}

export interface Devices {
  readonly validator?: Validator;
  readonly deck?: Deck;
  readonly printer?: Printer;
  readonly slotHost?: SlotHost;
}

/** Everything that a cabinet touches is passed in here, so that all of it can be simulated. */
export interface Setup extends Surroundings, Omit<LedgerOptions, 'now' | 'files'> {
  readonly settings: Settings;
  /** All editions of this kind of cabinet. */
  readonly editions: Catalog;
  /** By the hash of the rules. */
  readonly odds: ReadonlyMap<string, EditionOdds>;
  /** All that are shipped. */
  readonly schedules: readonly Schedule[];
  readonly program: ProgramCheck;
  readonly services: HostServices;
  readonly devices: Devices;
  /** Absent where the cabinet has no uplink. */
  readonly poolLink?: PoolLink;
  /** Where the disk is, to name it to staff. */
  readonly dataFolder: string;
  /** The room that is kept for a full disk. */
  readonly reserveBytes?: number;
  /** The first language, and the others that a player can choose. */
  readonly words: Words;
  readonly otherWords?: readonly Words[];
  readonly dealer: Dealer;
  /** For ticket numbers. It is apart from the dealer, whose seed can be known. */
  readonly secretRandom: Random;
  /** A cabinet with a screen takes no money and plays no round while the screen is down. */
  readonly hasScreen: boolean;
}
