import type { Credits } from '../game/money.ts';
import { type Books, EMPTY_SUMMARY, type Identity, newBooks, sumCredits, type Time } from './books.ts';
import { adjustTo, meter, remember } from './changes.ts';
import type { DiskReader } from './disk.ts';
import { type Files, segmentNumbers } from './files.ts';
import { isSameLedger, walletDocument } from './load.ts';
import { type LogEnd, type LogPosition, replaySegment } from './log.ts';

/** The best that can be read from a damaged ledger. It is a proposal for an operator, and is never used by itself. */
export interface Salvage {
  readonly books: Books;
  readonly last: Omit<LogPosition, 'hash' | 'bytes'>;
  /** The credits, with any open stake returned. */
  readonly credits: Credits;
  readonly handpays: Credits;
}

const SEGMENTS_TRIED = 8;

async function lastGoodRecord(disk: DiskReader, files: Files, segments: readonly number[]): Promise<LogEnd | null> {
  for (const segment of segments.slice(-SEGMENTS_TRIED).reverse()) {
    let end: LogEnd | null = null;
    try {
      const file = files.segment(segment);
      for (end of replaySegment(file, segment, (await disk.read(file)) ?? Buffer.alloc(0)));
    } catch {
      // What came before the damage still stands.
    }
    if (end) return end;
  }
  return null;
}

/** `known` is what does not depend on the damaged files: the journal's transaction, and the books of this process. */
export async function salvage(
  disk: DiskReader,
  files: Files,
  identity: Identity,
  known: { readonly witness: number; readonly end: LogEnd | null },
  time: Time,
): Promise<Salvage> {
  const segments = segmentNumbers(await disk.list(files.logFolder));
  const logged = await lastGoodRecord(disk, files, segments);
  const stored = await walletDocument(disk, files)
    .read()
    .catch(() => null);

  // Another cabinet's money, or the demo's, is never proposed.
  const isLogBetter =
    logged &&
    isSameLedger(logged.books.identity, identity) &&
    logged.position.record > (known.end?.position.record ?? 0);
  const end = isLogBetter ? logged : known.end;
  const wallet = stored && isSameLedger(stored.identity, identity) ? stored : null;

  let books = end?.books ?? newBooks(identity, time);
  if (wallet && wallet.log.record > (end?.position.record ?? 0)) {
    const { credits, round, stake, note, doubts, handpays, ticket, ticketSequence } = wallet;
    const meters = { ...books.meters, totals: wallet.meters };
    books = { ...books, credits, round, stake, note, doubts, handpays, ticket, ticketSequence, meters };
  }
  const last = {
    segment: Math.max(segments.at(-1) ?? 0, end?.position.segment ?? 0, wallet?.log.segment ?? 0),
    record: Math.max(end?.position.record ?? 0, wallet?.log.record ?? 0),
    transaction: Math.max(end?.position.transaction ?? 0, wallet?.log.transaction ?? 0, known.witness),
  };
  return { books, last, credits: books.credits + (books.stake?.wager ?? 0), handpays: sumCredits(books.handpays) };
}

export interface Confirmation {
  readonly credits: Credits;
  readonly handpays: Credits;
  readonly reason: string;
}

/** The books that open a new epoch. */
export function epochBooks({ books, last }: Salvage, identity: Identity, confirmed: Confirmation, time: Time): Books {
  const { credits, reason } = confirmed;
  const segment = last.segment + 1;
  const next: Books = {
    ...(books.stake ? meter(books, { refunds: books.stake.wager, gamesRefunded: 1 }) : books),
    identity,
    epoch: { number: books.epoch.number + 1, segment, time, reason },
    firstSegment: segment,
    summary: EMPTY_SUMMARY,
    stake: null,
    banks: {},
    banksRecord: null,
    note: null,
    doubts: books.note ? [...books.doubts, { note: books.note, reason }] : books.doubts,
    unconfirmed: Object.keys(books.openTickets).length > 0,
  };
  return remember(adjustTo(next, confirmed), 'events', { time, what: 'new_epoch', credits, detail: reason });
}
