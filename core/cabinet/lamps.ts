import { type Lamp, LAMPS, type Lamps } from '../contract/deck.ts';
import type { Activity, Lock, LockKind } from '../contract/view.ts';
import { MAX_COINS } from '../game/rules.ts';
import type { Context } from './context.ts';
import { obstacleTo } from './locks.ts';
import { problemWithBet } from './play.ts';
import { selectedBet, selectedEdition } from './selection.ts';

const ABANDONED_AFTER_MS = 5 * 60_000;

/** Locks that need nobody to come. */
const QUIET: readonly LockKind[] = ['starting', 'screen', 'slot_host', 'out_of_service'];

/** The buttons that move through the staff menu: back, previous, next, page, choose. */
const MENU_BUTTONS: readonly Lamp[] = ['hold1', 'hold2', 'hold3', 'hold4', 'hold5', 'deal_draw', 'cash_out'];

export const isAbandoned = ({ books, live, setup }: Context): boolean =>
  books.stake !== null && setup.clock.steadyMs() - live.lastPlayerMs >= ABANDONED_AFTER_MS;

function eachLamp(state: (lamp: Lamp) => Lamps[Lamp]): Lamps {
  const lamps: Partial<Record<Lamp, Lamps[Lamp]>> = {};
  for (const lamp of LAMPS) lamps[lamp] = state(lamp);
  return lamps as Lamps;
}

function playLamps(cx: Context, locks: readonly Lock[]): Record<string, boolean> {
  const { books, live } = cx;
  const may = (activity: Activity): boolean => obstacleTo(cx, activity, locks) === null;
  const [holding, choosing] = [may('play') && books.stake !== null, may('play') && books.stake === null];
  const mayDeal = (coins: number): boolean => may('deals') && problemWithBet(cx, selectedBet(cx, coins)) === null;
  return {
    hold1: holding,
    hold2: holding,
    hold3: holding,
    hold4: holding,
    hold5: holding,
    deal_draw: holding || mayDeal(live.coins || live.rebet),
    bet_one: choosing,
    bet_max: mayDeal(MAX_COINS),
    feature: choosing && selectedEdition(cx).rules.feature !== null,
    cash_out: books.credits > 0 && may('cash_out'),
    service: true,
  };
}

export function lampsOf(cx: Context, locks: readonly Lock[]): Lamps {
  const { live, books } = cx;
  if (live.menu?.test === 'lamps') return eachLamp(() => 'blink');
  const lit = playLamps(cx, locks);
  return eachLamp((lamp) => {
    if (lamp === 'tower_service')
      return isAbandoned(cx) || books.handpays[0] ? 'blink' : live.serviceLamp ? 'on' : 'off';
    if (lamp === 'tower_alert') {
      const alerts = locks.filter(({ kind }) => !QUIET.includes(kind));
      return alerts.some(({ blocks }) => blocks.includes('deals'))
        ? 'blink'
        : alerts[0] || live.paperLow
          ? 'on'
          : 'off';
    }
    return (live.menu && cx.setup.hasScreen ? MENU_BUTTONS.includes(lamp) : lit[lamp]) ? 'on' : 'off';
  });
}
