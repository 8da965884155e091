import { parseShelfFile, type ShelfFile } from '../formats/shelf-file.ts';
import type { Books } from '../model/books.ts';
import { EMPTY_SHELF, type Shelf, withTickets } from '../model/tickets.ts';
import type { DiskReader } from '../storage/disk.ts';
import type { Files } from '../storage/files.ts';

export interface ShelfContents extends ShelfFile {
  readonly proof: Shelf;
  /** False if the file has lost or gained a ticket, and so might offer one that was paid. */
  readonly isSound: boolean;
}

/** Reads the whole shelf file, which only a search for an old ticket and the audit need. May throw. */
export async function readShelf(disk: DiskReader, files: Files, { shelf }: Books): Promise<ShelfContents> {
  const file = parseShelfFile(files.shelf, (await disk.read(files.shelf))?.toString() ?? '');
  const proof = withTickets(EMPTY_SHELF, [...file.tickets.values()]);
  return { ...file, proof, isSound: proof.digest === shelf.digest };
}
