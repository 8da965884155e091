// News of the last note that comes when the note is no longer pending.
import type { Books, Entry } from '../books.ts';

const LATE = ' late';

/** Puts the last note to the attendant again, unless it has been credited. */
function renewedDoubt({ cashIn, tickets }: Books, code: 'stacked_late' | 'cleared_late'): Entry[] {
  if (cashIn.uncertain.length > 0 || cashIn.last?.isCredited) return [];

  const note = cashIn.last?.note ?? undefined;
  if (note?.reservation) {
    // The floor has released the ticket under its first offer. This record reserves it again until staff decide.
    const reservation = { ...note.reservation, offer: `${note.reservation.offer.replace(LATE, '')}${LATE}` };
    return [{ type: 'note_uncertain', reason: { code }, note: { ...note, reservation } }];
  }
  // A slot host was told that its ticket was not redeemed, and may not heed a correction.
  const isSlotHostTicket = typeof note?.ticket === 'string' && !(note.ticket in tickets.open);
  return [{ type: 'note_uncertain', reason: { code: isSlotHostTicket ? `${code}_hosted` : code }, note }];
}

/** What follows when the validator says that its last note is in the box. */
export function lateStackEntries(books: Books): Entry[] {
  // No note is taken while one is uncertain, so the report can only be about that one.
  const [oldest] = books.cashIn.uncertain;
  if (oldest?.note) return [{ type: 'note_decided', credits: oldest.note.credits, by: 'validator' }];
  return renewedDoubt(books, 'stacked_late');
}

/** What follows when the validator is well again after a fault that caught its last note. */
export const clearedPathEntries = (books: Books): Entry[] => renewedDoubt(books, 'cleared_late');
