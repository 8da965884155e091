// All that can be asked of a floor, by its page or from the shell, whether or not the service runs.
import type { Happening } from '../core/ledger/model/books.ts';
import type { FloorBooks } from './books.ts';
import type { Witness } from './ingest/witness.ts';
import type { Presence } from './presence.ts';
import { BadQuery, type FloorReport, floorReport, type ReportQuery } from './reports.ts';
import type { Roster } from './roster.ts';
import { type CabinetStatus, type Need, needsOf, type Sight, statusOf } from './status.ts';
import { type SetAside, setAsideIn } from './store/set-aside.ts';
import { latestEntries } from './store/sums.ts';

export interface DeskNeeds {
  readonly books: FloorBooks;
  readonly roster: Roster;
  readonly presence: Presence;
  readonly refused: ReadonlyMap<string, string>;
  /** Waits a little for what the broker holds. Gives the reason if the books may still be behind it. */
  catchUp(): Promise<string | null>;
}

export class Desk {
  constructor(private readonly needs: DeskNeeds) {}

  get cabinets(): string[] {
    return [...this.needs.roster.cabinets.keys()];
  }

  witnessOf(cabinet: string): Witness {
    if (!this.needs.roster.cabinets.has(cabinet)) throw new BadQuery('No such cabinet is enrolled.');
    return this.needs.books.witnessOf(cabinet);
  }

  /** As it is in memory, at once. */
  statusOf(cabinets: readonly string[] = this.cabinets): CabinetStatus[] {
    const [sight, { roster }] = [this.#sight(), this.needs];
    return cabinets.map((cabinet) => statusOf(this.witnessOf(cabinet), roster.cabinets.get(cabinet)!, sight));
  }

  needsOfAll(): Map<string, Need[]> {
    const [sight, { roster, books }] = [this.#sight(), this.needs];
    return new Map([...roster.cabinets].map(([name, one]) => [name, needsOf(books.witnessOf(name), one, sight)]));
  }

  async status(): Promise<{ cabinets: CabinetStatus[]; setAside: SetAside[]; notes: string[] }> {
    const behind = await this.needs.catchUp();
    const cabinets = this.statusOf();
    return { cabinets, setAside: await this.setAside(100), notes: behind ? [behind] : [] };
  }

  async report(query: ReportQuery): Promise<FloorReport> {
    const [{ books, roster }, behind] = [this.needs, await this.needs.catchUp()];
    const report = await floorReport(books, roster.cabinets, query);
    return { ...report, notes: [...(behind ? [behind] : []), ...report.notes] };
  }

  async setAside(most: number): Promise<SetAside[]> {
    await this.needs.books.flush();
    return setAsideIn(this.needs.books.db, most);
  }

  async events(cabinet: string, most: number): Promise<Happening[]> {
    await this.needs.books.flush();
    return latestEntries(this.needs.books.db, cabinet, 'event', most);
  }

  /** Takes a cabinet's alarms off its tile. Its events and the reports keep them. */
  async acknowledge(cabinet: string, by: string): Promise<void> {
    this.witnessOf(cabinet).acknowledge(by);
    await this.needs.books.flush();
  }

  #sight(): Sight {
    const { presence, refused } = this.needs;
    return { presence, refused, usualDigest: presence.usualDigest() };
  }
}
