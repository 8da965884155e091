import type { Device, DeviceFault } from './device.ts';

export const BUTTONS = [
  'hold1',
  'hold2',
  'hold3',
  'hold4',
  'hold5',
  'deal_draw',
  'bet_one',
  'bet_max',
  'feature',
  'cash_out',
  'service',
] as const;
export type Button = (typeof BUTTONS)[number];

export const DOORS = ['main', 'cash_box', 'logic'] as const;
export type Door = (typeof DOORS)[number];

export const STAFF_KEYS = ['attendant', 'operator'] as const;
export type StaffKey = (typeof STAFF_KEYS)[number];

/** One lamp for each button, and the two lights of the tower. */
export const LAMPS = [...BUTTONS, 'tower_service', 'tower_alert'] as const;
export type Lamp = (typeof LAMPS)[number];
export type Lamps = Readonly<Record<Lamp, 'off' | 'on' | 'blink'>>;

/** The keyboard of the demo, and of a keyboard encoder with no key map, by `KeyboardEvent.code`. */
export const DEFAULT_KEYS: Readonly<Record<Button, string>> = {
  hold1: 'Digit1',
  hold2: 'Digit2',
  hold3: 'Digit3',
  hold4: 'Digit4',
  hold5: 'Digit5',
  deal_draw: 'Space',
  bet_one: 'KeyB',
  bet_max: 'KeyM',
  feature: 'KeyF',
  cash_out: 'KeyC',
  service: 'KeyS',
};

export type DeckEvent =
  /** A debounced edge. A button found down at start-up gives none until it has been released. */
  | { readonly type: 'button'; readonly button: Button; readonly down: boolean }
  /** Sent for every wired door before `status` reports a good deck, and then on each change. */
  | { readonly type: 'door'; readonly door: Door; readonly open: boolean }
  /** Sent like `door`. A lost deck turns every key off. */
  | { readonly type: 'key'; readonly key: StaffKey; readonly turned: boolean }
  /** A button has been down for too long, or has come up again. The others keep working. */
  | { readonly type: 'stuck'; readonly button: Button; readonly stuck: boolean }
  /** Null once the deck is set up. Until then, and while it is lost, the doors are unknown. */
  | { readonly type: 'status'; readonly fault: DeviceFault<'lost'> | null };

export interface DeckOwner {
  report(event: DeckEvent): void;
}

export interface Deck extends Device<DeckOwner> {
  /** The wanted state of all lamps. The driver writes what changed, blinks, and restores them after a restart. */
  setLamps(lamps: Lamps): void;
}
