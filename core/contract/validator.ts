import type { Credits } from '../money/units.ts';
import type { Device, DeviceFault, DevicePhrase, Json } from './device.ts';

/** What a player feeds into the validator. */
export type Note =
  { readonly kind: 'bill'; readonly credits: Credits } | { readonly kind: 'ticket'; readonly number: string };

export type ValidatorFault = DeviceFault<'silent' | 'jam' | 'box_full' | 'box_removed' | 'cheated' | 'failure'>;

/** `memo` is a little driver state. It is committed with the event, and `pending` and `memo` hand it back at boot. */
export type ValidatorEvent =
  /** A note waits in escrow. On `done` it is durably pending: stack it. On `refused`: return it. */
  | { readonly type: 'escrow'; readonly note: Note; readonly memo?: Json }
  /**
   * The last note that was pending is in the box. On `done` or `refused` all is stored, the memo too: acknowledge.
   * It also comes late, with nothing pending. The cabinet then credits that note if it is in doubt, does nothing if it
   * has been credited, and otherwise calls the attendant.
   */
  | { readonly type: 'stacked'; readonly memo?: Json }
  /** The pending note went back to the player. */
  | { readonly type: 'returned'; readonly memo?: Json }
  /** The fate of the pending note, or of a note that nobody recorded, cannot be known. The attendant decides. */
  | { readonly type: 'uncertain'; readonly reason: string; readonly why: DevicePhrase; readonly memo?: Json }
  /**
   * The fault in which the last note became uncertain is over. Whoever cleared it may have pushed the note into the box
   * unseen, so the cabinet asks again if the attendant has already said that the note is not there.
   */
  | { readonly type: 'path_cleared'; readonly memo: Json }
  /** Nothing happened to the money, but the driver must remember something before it goes on. */
  | { readonly type: 'memo'; readonly memo: Json };

/** `retry` means that nothing could be stored: acknowledge nothing, and report the event again. */
export type ValidatorAnswer = 'done' | 'refused' | 'retry';

/** The cabinet, as a validator's driver sees it. */
export interface ValidatorOwner {
  /**
   * The note that is durably recorded and not yet credited, returned or handed to the attendant. The cabinet hands it
   * to the attendant by itself if the driver reports nothing about it for a minute.
   */
  pending(): Note | null;
  /** The last memo committed, or null. */
  memo(): Json;
  /** One event at a time. The answer can take seconds, and most of a minute for a ticket: keep polling meanwhile. */
  report(event: ValidatorEvent): Promise<ValidatorAnswer>;
  /** Called on each change. Null once the device is set up and well. */
  status(fault: ValidatorFault | null): void;
  /** The device sent a note back by itself, or the driver did for its currency or value. Nothing was pending. */
  rejected(reason: string): void;
}

export interface Validator extends Device<ValidatorOwner> {
  /** Starts inhibited. A note that is already on its way is seen through either way. */
  setAccepting(accepting: boolean): void;
}
