import type { View } from '../core/contract/view.ts';
import type { Sound } from './sound.ts';
import type { Progress } from './table/reveal.ts';

export interface Shown {
  readonly view: View;
  readonly progress: Progress;
}

const faces = ({ progress }: Shown): number => progress.turned.filter(Boolean).length;

/** The sound of the step from one frame to the next, if it has one. */
export function cueBetween(before: Shown, now: Shown): Sound | null {
  const [{ view, progress }, was] = [now, before.view];
  const isSameStep = view.round === was.round && view.roundOpen === was.roundOpen;
  const isAllUp = (shown: Shown): boolean => shown.progress.linesUp === shown.view.hands;
  if (view.message && view.message.id !== was.message?.id) return view.message.kind === 'refusal' ? 'refusal' : 'money';
  if (progress.royalMs !== null) return before.progress.royalMs === null ? 'royal' : null;
  if (progress.boost !== null && before.progress.boost === null) return 'boost';
  if (!isSameStep) return 'card';
  if (view.roundOpen && view.held.join() !== was.held.join()) return 'hold';
  if (faces(now) > faces(before)) return faces(now) === 5 && view.dealtCategory ? 'dealt' : 'card';
  if (progress.uncounted > 0 && isAllUp(now)) return isAllUp(before) ? 'count' : 'win';
  if (progress.linesUp > before.progress.linesUp && progress.isMoving) return 'card';
  return view.coins !== was.coins || view.feature !== was.feature ? 'bet' : null;
}
