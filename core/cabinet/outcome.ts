import type { Reply } from '../contract/command.ts';
import { coded, type Refusal, type Result, type Uncertainty, type Words } from '../contract/phrases.ts';

export type Outcome =
  | { readonly is: 'done'; readonly result?: Result }
  /** Nothing has changed, and nothing will. */
  | { readonly is: 'refused'; readonly why: Refusal }
  /** The disk has yet to show whether it was done. */
  | { readonly is: 'unknown'; readonly why: Uncertainty };

/** An outcome that waits for a device is wrapped, so that the queue does not wait too. */
export type Answer = Outcome | { readonly is: 'later'; readonly outcome: Promise<Outcome> };

export const DONE: Outcome = { is: 'done' };
export const UNKNOWN: Outcome = { is: 'unknown', why: { code: 'outcome_unknown' } };
export const done = (result: Result): Outcome => ({ is: 'done', result });
export const refused = (why: Refusal): Outcome => ({ is: 'refused', why });

export function replyOf(outcome: Outcome, words: Words): Reply {
  if (outcome.is !== 'done') {
    const { is, why } = outcome;
    return { ok: false, error: words(why), ...coded(why), ...(is === 'unknown' && { isUnknown: true }) };
  }
  return { ok: true, ...(outcome.result && { message: words(outcome.result), ...coded(outcome.result) }) };
}
