import type { DevicePhrase } from '../../core/contract/device.ts';
import type { ValidatorEvent, ValidatorFault } from '../../core/contract/validator.ts';
import { failure, FAULTS, pathCleared, uncertainNote } from '../validator/notes.ts';
import { type AckBit, Flag } from './codec.ts';

/** How far the last note had come. */
export type Memo =
  /** The note is recorded, and Stack has not been sent. */
  | 'held'
  /** Stack may have been sent, and this is the latest poll's bit. After a restart it replays a stacked event. */
  | AckBit
  /** The note was left to the attendant while it was still moving. */
  | 'moving'
  /** The note was left to the attendant during a fault, which is not over yet. It may still be in the path. */
  | 'stuck'
  /** The note was left to the attendant. In a ledger of format 1, this also stands for `reported` and `returned`. */
  | 'settled'
  /** The cabinet has been told that it is in the box. */
  | 'reported'
  | 'returned';

/** The validator has not finished with the note, even if the cabinet has stopped waiting for it. */
export const isInFlight = (memo: Memo | null): boolean =>
  memo === 'held' || memo === 'moving' || typeof memo === 'number';

export const STACKED: ValidatorEvent = { type: 'stacked', memo: 'reported' satisfies Memo };
const RETURNED: ValidatorEvent = { type: 'returned', memo: 'returned' satisfies Memo };
export const uncertain: (why: DevicePhrase, memo: Memo) => ValidatorEvent = uncertainNote;

export function faultOf(flags: number): ValidatorFault | null {
  if (flags & Flag.cheated) return FAULTS.cheated;
  if (flags & Flag.jammed) return FAULTS.jam;
  if (flags & Flag.poweringUp) return null;
  if (!(flags & Flag.boxPresent)) return FAULTS.box_removed;
  if (flags & Flag.boxFull) return FAULTS.box_full;
  return flags & Flag.failure ? failure({ code: 'device.validator_failed' }) : null;
}

/** What a reply with no stacked event says of the note in flight. */
export function judgeUnstacked(flags: number, memo: Memo | null): ValidatorEvent | null {
  if (flags & (Flag.returned | Flag.rejected)) return RETURNED;
  const fault = faultOf(flags);
  if (fault) return uncertain(fault.why, 'stuck');
  if (!(flags & (Flag.idling | Flag.accepting)) || flags & Flag.poweringUp) return null;
  return memo === 'held' ? RETURNED : uncertain({ code: 'device.note_untold' }, 'settled');
}

/** What a reply with no stacked event says of a note that a fault caught. */
export function judgeStuck(flags: number): ValidatorEvent | null {
  const isWell = !faultOf(flags) && !(flags & Flag.poweringUp);
  const isPathFree = (flags & (Flag.idling | Flag.accepting | Flag.escrowed)) !== 0;
  return isWell && isPathFree ? pathCleared('settled' satisfies Memo) : null;
}
