import type { LockCause } from '../../contract/phrases.ts';
import type { Readiness } from '../../contract/slot-host.ts';
import type { Direction } from '../../money/transfer.ts';
import { blocks } from '../locks.ts';

/** What the rest of the cabinet is doing, as far as a transfer cares. */
export interface Situation {
  readonly causes: readonly LockCause[];
  /** A round is open, or a note is on its way in. */
  readonly isInUse: boolean;
  readonly cashOut: 'none' | 'to_host' | 'here';
  readonly isClosing: boolean;
}

/** These end by themselves, as after a restart. */
const PASSING: readonly LockCause['code'][] = ['deck_starting', 'screen_down', 'round_unsaved'];

/**
 * Credits may come in whenever the player could deal, and go out whenever the player could cash out. A transfer that
 * `isWaiting` already also waits out a passing lock, and a bonus waits out a handpay.
 */
export function readinessOf(situation: Situation, direction: Direction, isWaiting = false): Readiness {
  const { causes, isInUse, cashOut, isClosing } = situation;
  const activity = direction === 'out' ? 'cash_out' : 'deals';
  const locks = causes.filter((cause) => cause.code !== 'transfer_lock' && blocks(cause, activity));
  const isPassing = ({ code }: LockCause): boolean =>
    (isWaiting && PASSING.includes(code)) || (direction === 'bonus' && code === 'handpay_due');
  const isCashingOut = cashOut === 'here' || (cashOut === 'to_host' && direction !== 'out');
  if (isClosing) return isWaiting ? 'soon' : 'no';
  if (isCashingOut || !locks.every(isPassing)) return 'no';
  return isInUse || locks.length > 0 ? 'soon' : 'now';
}
