// The codes that are stored in the log. A released code keeps its meaning for good. `locales/` has their words.
import type { Credits } from '../money/units.ts';

type StoredCode<Code extends string, Parameters = unknown> = Readonly<{ code: Code } & Parameters>;

/** Who caused a record. */
export type Actor = 'attendant' | 'operator' | 'demo_player' | 'configuration' | 'slot_host' | 'floor' | 'restore';

export type RefundReason = 'restart' | 'shutdown' | 'eviction' | 'restore';

/** A reason or a remark in a record or a history. */
export type Detail =
  | StoredCode<'text', { text: string }>
  | { readonly code: `device.${string}`; readonly [parameter: string]: string | number }
  | StoredCode<'by', { by: Actor }>
  | StoredCode<'kept_as', { problem: string; kept: string }>
  // Play.
  | StoredCode<'bank_file_missing' | 'from_backup'>
  | StoredCode<'of_round', { round: number }>
  | StoredCode<'round_refunded', { round: number; reason: RefundReason }>
  | StoredCode<'minutes', { minutes: number }>
  // Progressives.
  | StoredCode<'progressive_round', { name: string; round: number }>
  | StoredCode<'progressive_terms', { name: string; percent: string; start: number; ceiling: number }>
  | StoredCode<'progressive_correction', { name: string; from: Credits; by: Actor }>
  | StoredCode<'progressive_move', { from: string; to: string; by: Actor }>
  // Why the fate of a note is unknown.
  | StoredCode<'validator_silent' | 'in_flight_at_backup' | 'in_flight_when_lost'>
  | StoredCode<'stacked_late' | 'stacked_late_hosted' | 'cleared_late' | 'cleared_late_hosted'>
  // Why a cash-out is a handpay.
  | StoredCode<'no_printer' | 'clock_untrusted' | 'voided_by_staff' | 'records_full'>
  | StoredCode<'host_denied' | 'host_down' | 'host_silent' | 'host_gave_no_id' | 'host_took_nothing'>
  // Tickets.
  | StoredCode<'ticket_ending', { digits: string }>
  | StoredCode<'shelf_change', { from: number; to: number }>
  // Settings.
  | StoredCode<'setting_change', { name: string; from: string; to: string }>
  | StoredCode<'tier_change', { from: string; to: string; by: Actor }>
  | StoredCode<'cell_change', { game: string; denomination: Credits; from: string; to: string; by: Actor }>
  | StoredCode<'cells_change', { count: number; by: Actor }>
  // Service.
  | StoredCode<'door', { door: string }>
  | StoredCode<'key', { key: string }>
  | StoredCode<'button', { button: string }>
  | StoredCode<'of_period', { period: number }>
  | StoredCode<'system_job', { job: string; name: string }>
  // The ledger.
  | StoredCode<'clock_change', { from: string; to: string }>
  | StoredCode<'format_change', { from: number; to: number }>
  | StoredCode<'through_segment', { segment: number }>
  | StoredCode<'replaced_credits', { credits: Credits }>;

/** Words from outside the rules, such as those of a device or of the operating system. */
export const quoted = (text: string): Detail => ({ code: 'text', text });

export type NoteFate =
  'credited' | 'credited_by_staff' | 'credited_late' | 'returned' | 'uncertain' | 'denied_by_staff';

export type TicketEvent =
  | `in_${NoteFate}`
  | 'printed'
  | 'confirmed_by_staff'
  | 'reprint'
  | 'voided'
  | 'redeemed_by_staff'
  | 'struck_off'
  | 'paid_elsewhere'
  | 'ticket_identified';

type HandpayEvent = 'win_due' | 'cash_out_due' | 'bonus_due' | 'paid_to_hand' | 'paid_to_meter';

/** What a line of the event history says. */
export type EventCode =
  | `${'deck' | 'validator' | 'printer'}_${'fault' | 'ready'}`
  | `progressive_${'opened' | 'changed' | 'claimed' | 'won' | 'moved' | 'set'}`
  | `configuration_${'loaded' | 'refused'}`
  | `program_check_${'failed' | 'passed'}`
  | `clock_${'confirmed' | 'jumped' | 'right'}`
  | `setup_${'changed' | 'recorded'}`
  | `door_${'open' | 'closed'}`
  | `key_${'turned' | 'released'}`
  | `slip_${'not_printed' | 'reprinted'}`
  | `ticket_sharing_${'on' | 'off'}`
  | 'archived'
  | 'bank_damaged'
  | 'banks_reset'
  | 'bonus'
  | 'bonus_held'
  | 'box_removed'
  | 'button_stuck'
  | 'carried_on'
  | 'credits_confirmed'
  | 'eviction'
  | 'floor_skipped'
  | 'format_upgraded'
  | 'free_play_cancelled'
  | 'in_service'
  | 'ledger_replaced'
  | 'ledger_reread'
  | 'logic_door_cleared'
  | 'loss_limit'
  | 'menu'
  | 'menu_authored'
  | 'new_epoch'
  | 'out_of_service'
  | 'paper_low'
  | 'period_closed'
  | 'power_up'
  | 'refund'
  | 'restored'
  | 'screen_down'
  | 'shelf_accepted'
  | 'storage_retried'
  | 'system'
  | 'system_failed'
  | 'ticket_uncertain'
  | 'tier'
  | 'tier_authored'
  | 'time_limit'
  | 'validation_id'
  | 'wallet_rebuilt';

/** The codes that each of the four histories may hold. */
export interface HistoryCodes {
  readonly bills: NoteFate;
  readonly tickets: TicketEvent;
  readonly handpays: HandpayEvent;
  readonly events: EventCode;
}

export type HistoryName = keyof HistoryCodes;
export type HistoryCode = HistoryCodes[HistoryName];
