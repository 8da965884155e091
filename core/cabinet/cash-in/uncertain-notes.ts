import type { LockCause } from '../../contract/phrases.ts';
import { type Books, isHostsTicket } from '../../ledger/model/books.ts';
import type { Entry } from '../../ledger/model/records.ts';
import { DEFAULT_CURRENCY } from '../../money/currency.ts';
import { notesOf } from '../../money/notes.ts';
import { type Credits, NO_CREDITS } from '../../money/units.ts';
import { type Outcome, refused } from '../outcome.ts';
import type { Committer } from '../part.ts';

export function noteLocks({ uncertainNotes: [oldest] }: Books): LockCause[] {
  if (!oldest) return [];
  const { note, reason } = oldest;
  const kind = !note ? 'unknown' : note.ticket ? 'ticket' : 'bill';
  return [{ code: 'note_uncertain', note: kind, credits: note?.credits ?? NO_CREDITS, reason }];
}

/** What follows when the validator says that its last note is in the box, and none is pending. */
export function lateStackEntries({ uncertainNotes, lastNote, openTickets }: Books): Entry[] {
  // No note is taken while one is uncertain, so the report can only be about that one.
  const [oldest] = uncertainNotes;
  if (oldest?.note) return [{ type: 'note_decided', credits: oldest.note.credits, by: 'validator' }];
  if (oldest || lastNote?.isCredited) return [];
  const note = lastNote?.note ?? undefined;
  // A slot host was told that its ticket was not redeemed, and may not heed a correction.
  const reason = isHostsTicket({ openTickets }, note) ? { code: 'stacked_late_hosted' } : { code: 'stacked_late' };
  return [{ type: 'note_uncertain', reason, note }];
}

/** The attendant has looked in the box. Zero credits: the note is not there. */
export async function decideNote(store: Committer, credits: Credits): Promise<Outcome> {
  const [oldest] = store.books.uncertainNotes;
  if (!oldest) return refused({ code: 'no_uncertain_note' });
  // The validator may have taken a bill without saying its value.
  const values = oldest.note ? [oldest.note.credits] : notesOf(store.books.identity.currency ?? DEFAULT_CURRENCY);
  if (credits !== 0 && !values.includes(credits)) {
    return refused({ code: 'note_values', values: values.map((value) => ({ code: 'amount', credits: value })) });
  }
  return store.commit([{ type: 'note_decided', credits, by: 'staff' }], { code: 'note_decided', credits });
}
