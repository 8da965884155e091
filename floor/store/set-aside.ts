// Messages that the floor would not take, each with its cause. The newest are kept.
import type { Database, Statement } from './database.ts';

const MOST_KEPT = 1000;
const KEPT_BYTES = 16 << 10;

export interface SetAside {
  readonly time: string;
  readonly subject: string;
  readonly cause: string;
  readonly bytes: number;
}

const printable = (text: string): string => text.slice(0, 500).replace(/[\p{Cc}\p{Cs}]/gu, '\ufffd');

export class SetAsideList {
  #unsaved: Statement[] = [];

  add(subject: string, cause: string, bytes: Uint8Array): void {
    const start = Buffer.from(bytes.subarray(0, KEPT_BYTES)).toString('hex');
    this.#unsaved.push([
      "insert into set_aside (time, subject, cause, bytes, start) values ($1, $2, $3, $4, decode($5, 'hex'))",
      [new Date().toISOString(), printable(subject), printable(cause), bytes.length, start],
    ]);
    if (this.#unsaved.length > MOST_KEPT) this.#unsaved.shift();
  }

  get hasChanges(): boolean {
    return this.#unsaved.length > 0;
  }

  changes(): Statement[] {
    const trim: Statement = ['delete from set_aside where id <= (select max(id) from set_aside) - $1', [MOST_KEPT]];
    return this.#unsaved[0] ? [...this.#unsaved.splice(0), trim] : [];
  }
}

/** Newest first. */
export const setAsideIn = (db: Database, most: number): Promise<SetAside[]> =>
  db.query('select time, subject, cause, bytes from set_aside order by id desc limit $1', [most]);
