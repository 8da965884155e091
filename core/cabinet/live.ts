import type { StaffPageId } from '../contract/command.ts';
import type { Button, Door, StaffKey } from '../contract/deck.ts';
import type { DeviceFault } from '../contract/device.ts';
import type { PrintResult } from '../contract/printer.ts';
import type { SlotControls } from '../contract/slot-host.ts';
import type { ValidatorAnswer, ValidatorEvent } from '../contract/validator.ts';
import type { RoundView, View } from '../contract/view.ts';
import type { Coins, Credits } from '../game/money.ts';
import type { GameId } from '../game/names.ts';
import type { Outcome } from '../game/round.ts';
import { MAX_COINS } from '../game/rules.ts';
import type { Entry, HoldAction } from '../ledger/records.ts';
import type { Salvage } from '../ledger/salvage.ts';
import type { ProgramCheck, Settings, Setup } from './setup.ts';

export interface Menu {
  page: StaffPageId;
  readonly key: StaffKey;
  press: { button: Button; count: number } | null;
  recalled: RoundView | null;
  /** The win of the last search by win, to look further back for. */
  leastWin: Credits | null;
  test: 'lamps' | 'bill' | null;
  testResult: string | null;
}

/** A round that has been drawn and is not yet durable. Nobody sees it, and it is never drawn again. */
export interface FrozenRound {
  readonly round: number;
  readonly outcome: Outcome;
  readonly drawnBy: string;
  failed: boolean;
}

export type CashOut =
  | { readonly stage: 'checking'; readonly credits: Credits }
  | {
      readonly stage: 'waiting_for_number';
      readonly credits: Credits;
      readonly id: number;
      readonly cancel: () => void;
    }
  | { readonly stage: 'printing'; readonly credits: Credits; readonly isReprint: boolean; result: PrintResult | null };

/** A ticket in escrow that the slot host has been asked about. */
export interface Offer {
  readonly id: number;
  readonly number: string;
  readonly event: ValidatorEvent;
  readonly answer: (answer: ValidatorAnswer) => void;
}

/** The cabinet's state that a power cut may lose. No money is in here. */
export class Live {
  settings: Settings;
  /** A replaced configuration that waits for its moment. */
  nextSettings: Settings | null = null;
  restoreTier = true;
  program: ProgramCheck;
  poweredUp = false;
  closing = false;
  /** Nothing may be written any more: the writer's lock is about to go. */
  closed = false;

  selection: { game: GameId; denomination: Credits; hands: number } = {
    game: 'jacks_or_better',
    denomination: 0,
    hands: 0,
  };
  coins: Coins = 0;
  rebet: Coins = MAX_COINS;
  feature = false;
  occupied = false;

  actions: readonly HoldAction[] = [];
  frozen: FrozenRound | null = null;
  lastRound: RoundView | null = null;
  screenUp = false;
  /** The last round whose five cards the screen has shown. */
  shownRound = 0;
  hurry = 0;
  message: View['message'] = null;

  cashOut: CashOut | null = null;
  offer: Offer | null = null;
  /** Numbers messages, offers and cash-outs. */
  lastId = 0;

  bankDamage: string | null = null;
  freeBytes: number | null = null;
  salvage: Salvage | null = null;
  /** Happenings that wait for their turn in the log. */
  unlogged: Entry[] = [];

  /** Each is undefined until the device has first reported. */
  faults: Partial<Record<'validator' | 'deck' | 'printer', DeviceFault | null>> = {};
  paperLow = false;
  readonly openDoors = new Set<Door>();
  readonly keys = new Set<StaffKey>();
  readonly buttonsDown = new Set<Button>();
  readonly stuckButtons = new Set<Button>();
  serviceLamp = false;
  slotControls: SlotControls = { lockedOut: false, sound: true, bills: true, linkUp: false, ticketText: {} };
  menu: Menu | null = null;

  /** On the steady clock. */
  lastPlayerMs: number;
  lastStaffMs: number;
  lastValidatorMs: number;

  constructor({ settings, program, clock }: Setup) {
    this.settings = settings;
    this.program = program;
    this.lastPlayerMs = this.lastStaffMs = this.lastValidatorMs = clock.steadyMs();
  }
}
