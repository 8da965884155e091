import type { Books } from './books.ts';
import type { Files } from './files.ts';
import { Damage, seal, unseal } from './format.ts';
import type { LogEnd, LogPosition } from './log.ts';
import type { Meters } from './meters.ts';

/** The money of the books, with the proof of which log and bank file go with it. Its size never grows with history. */
export interface Wallet extends Pick<
  Books,
  'identity' | 'credits' | 'round' | 'stake' | 'note' | 'doubts' | 'handpays' | 'ticket' | 'ticketSequence'
> {
  readonly meters: Meters;
  readonly bankHash: string | null;
  readonly log: LogPosition;
}

export function walletOf({ books, position }: Pick<LogEnd, 'books' | 'position'>, bankHash: string | null): Wallet {
  const { identity, credits, round, stake, note, doubts, handpays, ticket, ticketSequence } = books;
  const meters = books.meters.totals;
  return {
    identity,
    credits,
    round,
    stake,
    note,
    doubts,
    handpays,
    ticket,
    ticketSequence,
    meters,
    bankHash,
    log: position,
  };
}

/** Padding keeps the file's size the same from commit to commit, which spares the file system an update. */
const BLOCK_BYTES = 2048;

export function renderWallet(wallet: Wallet): string {
  const line = seal(wallet);
  return `${line}${' '.repeat(BLOCK_BYTES - 1 - (Buffer.byteLength(line) % BLOCK_BYTES))}\n`;
}

export function parseWallet(file: string, text: string): Wallet {
  const wallet = unseal<Wallet>(file, text);
  if (!wallet || !text.endsWith('\n') || Buffer.byteLength(text) % BLOCK_BYTES !== 0) {
    throw new Damage(file, text === '' ? 'is empty' : 'is damaged: it does not match its checksum');
  }
  return wallet;
}

/** The last transaction in a wallet; 0 if it is missing or damaged. */
export const walletTransaction = (files: Files, contents: Buffer | null): number =>
  (contents && unseal<Wallet>(files.wallet, contents.toString())?.log.transaction) ?? 0;
