import type { Deck } from '../contract/deck.ts';
import type { Surroundings } from '../contract/device.ts';
import type { Printer } from '../contract/printer.ts';
import type { SlotHost } from '../contract/slot-host.ts';
import type { Validator } from '../contract/validator.ts';
import type { Catalog } from '../game/catalog.ts';
import type { Dealer } from '../game/dealer.ts';
import type { Credits } from '../game/money.ts';
import type { Tier } from '../game/names.ts';
import type { EditionOdds } from '../game/odds.ts';
import type { Random } from '../game/random.ts';
import type { Identity, Interruption } from '../ledger/books.ts';
import type { Disk } from '../ledger/disk.ts';

/** What a replaced configuration can change without a restart. */
export interface Settings {
  readonly authoredTier: Tier;
  /** This cabinet's editions that are within the limits on return. */
  readonly offered: Catalog;
  /** Ascending. */
  readonly denominations: readonly Credits[];
  readonly onInterruption: Interruption;
  readonly venue: { readonly name: string; readonly ticketExpiryDays: number };
  readonly limits: { readonly handpay: Credits; readonly credits: Credits };
}

export interface ProgramCheck {
  /** Null if the program was not checked. */
  readonly digest: string | null;
  readonly problem: string | null;
}

/** What the cabinet asks of its host. Each throws an error that is fit to show to staff. */
export interface HostServices {
  loadSettings(): Promise<Settings>;
  saveAuthoredTier(tier: Tier): Promise<void>;
  checkProgram(): Promise<ProgramCheck>;
}

export interface Devices {
  readonly validator?: Validator;
  readonly deck?: Deck;
  readonly printer?: Printer;
  readonly slotHost?: SlotHost;
}

/** Everything that a cabinet touches is passed in here, so that all of it can be simulated. */
export interface Setup extends Surroundings {
  readonly identity: Identity;
  readonly settings: Settings;
  /** All editions of this kind of cabinet. */
  readonly editions: Catalog;
  /** By the hash of the rules. */
  readonly odds: ReadonlyMap<string, EditionOdds>;
  readonly program: ProgramCheck;
  readonly services: HostServices;
  readonly devices: Devices;
  readonly disk: Disk;
  readonly segmentBytes?: number;
  readonly dealer: Dealer;
  /** For ticket numbers. It is apart from the dealer, whose seed can be known. */
  readonly secretRandom: Random;
  /** A cabinet with a screen takes no money and plays no round while the screen is down. */
  readonly hasScreen: boolean;
}
