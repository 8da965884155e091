import type { DevicePhrase } from '../../core/contract/device.ts';
import type { ValidatorEvent, ValidatorFault } from '../../core/contract/validator.ts';
import { hexByte } from '../link/bytes.ts';
import { failure, FAULTS, pathCleared, uncertainNote } from '../validator/notes.ts';
import { type Id003Message, Status } from './codec.ts';

/** How far the last note had come. It is the driver's memo, because a reset wipes what the validator knew of it. */
export type NoteStage =
  | 'pending'
  /** The validator lost power, and woke with the note in its stacker. */
  | 'in_stacker'
  /** The validator lost power, and woke with an empty path. */
  | 'power_lost'
  /** Left to the attendant during a fault, which is not over yet. The note may still be in the path. */
  | 'stuck'
  /** Left to the attendant, so that a vend valid is still news. In a ledger of format 1, this also stands for `reported`. */
  | 'settled'
  /** The cabinet has been told that it is in the box. */
  | 'reported'
  | 'returned';

/** The validator has not finished with the note, even if the cabinet has stopped waiting for it. */
export const isInFlight = (stage: NoteStage | null): boolean =>
  stage === 'pending' || stage === 'in_stacker' || stage === 'power_lost';

export function faultOf({ code, data }: Id003Message): ValidatorFault | null {
  switch (code) {
    case Status.boxFull:
      return FAULTS.box_full;
    case Status.boxRemoved:
      return FAULTS.box_removed;
    case Status.jamInAcceptor:
    case Status.jamInStacker:
      return FAULTS.jam;
    case Status.cheated:
      return FAULTS.cheated;
    case Status.failure:
      return failure({ code: 'device.validator_part', part: hexByte(data[0] ?? 0) });
    default:
      return null;
  }
}

/** The validator is ready for another note, or has taken one in. */
const PATH_IS_FREE: readonly number[] = [Status.idling, Status.disabled, Status.accepting, Status.escrow];

const STACKED: ValidatorEvent = { type: 'stacked', memo: 'reported' satisfies NoteStage };
const RETURNED: ValidatorEvent = { type: 'returned', memo: 'returned' satisfies NoteStage };
const uncertain = (why: DevicePhrase, memo: NoteStage = 'settled'): ValidatorEvent => uncertainNote(why, memo);
const reach = (stage: NoteStage): ValidatorEvent => ({ type: 'memo', memo: stage });

/**
 * What a status says of the pending note. `mayBeStacked` is false only if Stack is known not to have been sent.
 * `isWatched`: the line has not been down since the note was last seen in the path.
 */
export function judgePending(
  status: Id003Message,
  stage: NoteStage,
  mayBeStacked: boolean,
  isWatched: boolean,
): ValidatorEvent | null {
  const fault = faultOf(status);
  if (fault) return uncertain(fault.why, 'stuck');
  switch (status.code) {
    case Status.vendValid:
      return mayBeStacked ? STACKED : uncertain({ code: 'device.stacked_untold' }, 'reported');
    case Status.stacked:
      return uncertain({ code: 'device.stacked_unvended' }, 'reported');
    case Status.rejecting:
    case Status.returning:
    case Status.powerUpInAcceptor:
      return RETURNED;
    case Status.powerUpInStacker:
      return stage === 'in_stacker' ? null : reach('in_stacker');
    case Status.powerUp:
    case Status.initializing:
      if (stage !== 'pending') return null;
      return mayBeStacked ? reach('power_lost') : RETURNED;
    case Status.escrow:
      return stage === 'pending' ? null : judgeEmptyPath(stage, isWatched);
    case Status.idling:
    case Status.disabled:
    case Status.accepting:
      return judgeEmptyPath(stage, isWatched || !mayBeStacked);
    default:
      return null;
  }
}

/** What a status says when no note is in flight. `expectsNoNote`: the last one is known to have left the path. */
export function judgeLate(
  { code }: Id003Message,
  stage: NoteStage | null,
  expectsNoNote: boolean,
): ValidatorEvent | null {
  if (stage === 'stuck' && PATH_IS_FREE.includes(code)) return pathCleared('settled' satisfies NoteStage);
  if (code !== Status.vendValid && code !== Status.powerUpInStacker) return null;
  if (expectsNoNote) return uncertain({ code: 'device.stacked_unrecorded' }, 'reported');
  if (stage === 'reported') return null;
  return code === Status.vendValid ? STACKED : reach('in_stacker');
}

function judgeEmptyPath(stage: NoteStage, isWatched: boolean): ValidatorEvent {
  if (stage === 'in_stacker') return STACKED;
  // Vend valid stays until it is acknowledged. None came, so the note went back; unless a fault came and went unseen,
  // and whoever cleared it pushed the note into the box.
  if (stage === 'pending') return isWatched ? RETURNED : uncertain({ code: 'device.note_unwatched' });
  return uncertain({ code: 'device.note_power_lost' });
}
