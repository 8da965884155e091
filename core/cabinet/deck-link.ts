import type { Button, DeckEvent, DeckOwner, StaffKey } from '../contract/deck.ts';
import type { Context } from './context.ts';
import { reportFault } from './faults.ts';
import { closeMenu, openMenu } from './staff/menu.ts';

function setMember<T>(set: Set<T>, item: T, isMember: boolean): boolean {
  const changes = set.has(item) !== isMember;
  if (isMember) set.add(item);
  else set.delete(item);
  return changes;
}

function turnKey(cx: Context, key: StaffKey, turned: boolean): boolean {
  if (!setMember(cx.live.keys, key, turned)) return false;
  cx.logEvent(turned ? 'key_turned' : 'key_released', key);
  closeMenu(cx);
  if (turned && cx.setup.hasScreen) openMenu(cx, 'home');
  return true;
}

/** Says whether the view may have changed. */
function onEvent(cx: Context, event: DeckEvent, onPress: (button: Button) => void): boolean {
  const { live } = cx;
  switch (event.type) {
    case 'button': {
      setMember(live.buttonsDown, event.button, event.down);
      if (!live.menu || !cx.setup.hasScreen) {
        if (event.down) onPress(event.button);
        return false;
      }
      live.lastStaffMs = cx.setup.clock.steadyMs();
      // On the page that tests the buttons, only Cash Out leads anywhere: back.
      const navigates = event.down && (live.menu.page !== 'inputs' || event.button === 'cash_out');
      if (navigates) live.menu.press = { button: event.button, count: ++live.lastId };
      return true;
    }
    case 'door':
      if (!setMember(live.openDoors, event.door, event.open)) return false;
      cx.logSoon({ type: 'door', door: event.door, open: event.open });
      return true;
    case 'key':
      return turnKey(cx, event.key, event.turned);
    case 'stuck':
      if (setMember(live.stuckButtons, event.button, event.stuck) && event.stuck)
        cx.logEvent('button_stuck', event.button);
      return true;
    case 'status':
      reportFault(cx, 'deck', event.fault);
      if (event.fault) for (const key of [...live.keys]) turnKey(cx, key, false);
      return true;
  }
}

export const deckOwner = (cx: Context, onPress: (button: Button) => void): DeckOwner => ({
  report(event) {
    if (onEvent(cx, event, onPress)) cx.hooks.publish();
  },
});
