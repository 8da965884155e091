import type { Command, StaffCommand, StaffPageId } from '../../contract/command.ts';
import type { StaffKey } from '../../contract/deck.ts';
import type { Refusal } from '../../contract/phrases.ts';

/** The least key that each command needs. The operator key covers everything. */
const KEY_NEEDED: Record<StaffCommand['type'], StaffKey> = {
  handpay: 'attendant',
  finish: 'attendant',
  evict: 'attendant',
  decide_note: 'attendant',
  ticket: 'attendant',
  redeem: 'attendant',
  service: 'attendant',
  collect: 'attendant',
  reprint_slip: 'attendant',
  menu: 'attendant',
  recall: 'attendant',
  payout: 'operator',
  save_tier: 'operator',
  show_cell: 'operator',
  set_cell: 'operator',
  edit_table: 'operator',
  edit_pay: 'operator',
  offer_table: 'operator',
  reload: 'operator',
  move_progressive: 'operator',
  set_progressive: 'operator',
  settle_progressive: 'operator',
  cancel_free_play: 'operator',
  strike_ticket: 'operator',
  accept_shelf: 'operator',
  set_bank_aside: 'operator',
  rebuild_wallet: 'operator',
  new_epoch: 'operator',
  confirm_books: 'operator',
  confirm_clock: 'operator',
  retry_storage: 'operator',
  check_program: 'operator',
  system: 'operator',
  test: 'operator',
};
const OPERATOR_PAGES: readonly StaffPageId[] = ['tier', 'games', 'cell', 'pays', 'diagnostics', 'inputs', 'system'];

export const isStaffCommand = (command: Command): command is StaffCommand => command.type in KEY_NEEDED;

/** In the demo, anyone may change the tier. */
export function missingKey(command: StaffCommand, turned: StaffKey | null, isFloor: boolean): Refusal | null {
  if (command.type === 'payout' && !isFloor) return null;
  if (command.type === 'menu' && command.page === null) return null;
  const key = command.type === 'menu' && OPERATOR_PAGES.includes(command.page!) ? 'operator' : KEY_NEEDED[command.type];
  return turned === 'operator' || turned === key ? null : { code: 'needs_key', key };
}
