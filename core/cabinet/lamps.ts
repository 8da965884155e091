import { type Lamp, LAMPS, type Lamps } from '../contract/deck.ts';
import type { LockCause } from '../contract/phrases.ts';
import type { LockKind } from '../contract/view.ts';
import { blocks, kindOf } from './locks.ts';

/** Locks that need nobody to come. */
const QUIET: readonly LockKind[] = ['starting', 'screen', 'slot_host', 'transfer', 'out_of_service', 'claim'];

/** The buttons that move through the staff menu: back, previous, next, page, choose. */
const MENU_BUTTONS: readonly Lamp[] = ['hold1', 'hold2', 'hold3', 'hold4', 'hold5', 'deal_draw', 'cash_out'];

export interface LampFacts {
  /** What the deck's buttons are for just now. */
  readonly use: 'play' | 'menu' | 'lamp_test';
  readonly may: Readonly<Record<'hold' | 'goOn' | 'choose' | 'deal' | 'betMax' | 'feature' | 'cashOut', boolean>>;
  readonly callsAttendant: boolean;
  readonly isServiceLampOn: boolean;
  readonly isPaperLow: boolean;
  readonly causes: readonly LockCause[];
}

function isLit(lamp: Lamp, { use, may }: LampFacts): boolean {
  if (use === 'menu') return MENU_BUTTONS.includes(lamp);
  const lit: Partial<Record<Lamp, boolean>> = {
    deal_draw: may.hold || may.deal,
    bet_one: may.choose,
    bet_max: may.betMax,
    feature: may.feature,
    cash_out: may.cashOut,
    service: true,
  };
  return lit[lamp] ?? (may.hold || may.goOn);
}

function stateOf(lamp: Lamp, facts: LampFacts): Lamps[Lamp] {
  if (facts.use === 'lamp_test') return 'blink';
  if (lamp === 'tower_service') return facts.callsAttendant ? 'blink' : facts.isServiceLampOn ? 'on' : 'off';
  if (lamp !== 'tower_alert') return isLit(lamp, facts) ? 'on' : 'off';
  const alerts = facts.causes.filter((cause) => !QUIET.includes(kindOf(cause)));
  if (alerts.some((cause) => blocks(cause, 'deals'))) return 'blink';
  return alerts.length > 0 || facts.isPaperLow ? 'on' : 'off';
}

export function lampsOf(facts: LampFacts): Lamps {
  const lamps: Partial<Record<Lamp, Lamps[Lamp]>> = {};
  for (const lamp of LAMPS) lamps[lamp] = stateOf(lamp, facts);
  return lamps as Lamps;
}
