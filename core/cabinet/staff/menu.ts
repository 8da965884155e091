import type { StaffPageId } from '../../contract/command.ts';
import type { StaffKey } from '../../contract/deck.ts';
import type { Context } from '../context.ts';
import type { Menu } from '../live.ts';

/** The highest key that is turned, as the deck reports it. */
export const turnedKey = ({ live: { keys } }: Context): StaffKey | null =>
  keys.has('operator') ? 'operator' : keys.has('attendant') ? 'attendant' : null;

/** Needs a key to be turned. Any test that was running ends. */
export function openMenu(cx: Context, page: StaffPageId): Menu {
  const { live } = cx;
  const key = turnedKey(cx)!;
  if (!live.menu) cx.tellSlotHost({ kind: 'menu', key, open: true });
  live.menu = { press: null, recalled: null, leastWin: null, ...live.menu, key, page, test: null, testResult: null };
  live.lastStaffMs = cx.setup.clock.steadyMs();
  return live.menu;
}

export function closeMenu(cx: Context): void {
  const { menu } = cx.live;
  if (menu) cx.tellSlotHost({ kind: 'menu', key: menu.key, open: false });
  cx.live.menu = null;
}
