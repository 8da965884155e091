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

function turnKey(cx: Context, key: StaffKey, turned: boolean): void {
  const { live } = cx;
  if (!setMember(live.keys, key, turned)) return;
  cx.logEvent(turned ? 'key_turned' : 'key_released', key);
  closeMenu(cx);
  if (turned && cx.setup.hasScreen) openMenu(cx, 'home');
}

/** True if the event was a press for the player's side. */
function onEvent(cx: Context, event: DeckEvent): boolean {
  const { live } = cx;
  switch (event.type) {
    case 'button': {
      setMember(live.buttonsDown, event.button, event.down);
      if (!live.menu || !cx.setup.hasScreen) return event.down;
      live.lastStaffMs = cx.setup.clock.steadyMs();
      // On the page that tests the buttons, only Cash Out leads anywhere: back.
      const navigates = event.down && (live.menu.page !== 'inputs' || event.button === 'cash_out');
      if (navigates) live.menu.press = { button: event.button, count: ++live.lastId };
      return false;
    }
    case 'door':
      if (setMember(live.openDoors, event.door, event.open))
        cx.logSoon({ type: 'door', door: event.door, open: event.open });
      return false;
    case 'key':
      turnKey(cx, event.key, event.turned);
      return false;
    case 'stuck':
      if (setMember(live.stuckButtons, event.button, event.stuck) && event.stuck)
        cx.logEvent('button_stuck', event.button);
      return false;
    case 'status':
      reportFault(cx, 'deck', event.fault);
      if (event.fault) for (const key of [...live.keys]) turnKey(cx, key, false);
      return false;
  }
}

export const deckOwner = (cx: Context, onPress: (button: Button) => void): DeckOwner => ({
  report(event) {
    const isPress = onEvent(cx, event);
    if (isPress && event.type === 'button') onPress(event.button);
    else if (event.type !== 'button' || cx.live.menu) cx.hooks.publish();
  },
});
