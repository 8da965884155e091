// One connection to PostgreSQL, in this process or on a server.
import { setImmediate } from 'node:timers/promises';

export type Statement = readonly [sql: string, parameters?: readonly unknown[]];

export interface Connection {
  query(sql: string, parameters?: readonly unknown[]): Promise<unknown[]>;
  /** What a server does by itself. */
  tidy?(): Promise<void>;
  close(): Promise<void>;
}

/** Calls take turns, so that no reader sees half a transaction. */
export class Database {
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly connection: Connection) {}

  query<Row>(sql: string, parameters?: readonly unknown[]): Promise<Row[]> {
    return this.#inTurn(() => this.connection.query(sql, parameters) as Promise<Row[]>);
  }

  /** All or none, durably. Gives each statement's rows. */
  transaction(...lists: Iterable<Statement>[]): Promise<unknown[][]> {
    const { connection } = this;
    return this.#inTurn(async () => {
      const rows = [];
      await connection.query('begin');
      try {
        for (const statements of lists) {
          for (const [sql, parameters] of statements) {
            rows.push(await connection.query(sql, parameters));
            // PGlite answers without ever letting a message in.
            await setImmediate();
          }
        }
        await connection.query('commit');
        return rows;
      } catch (error) {
        await connection.query('rollback').catch(() => {});
        throw error;
      }
    });
  }

  tidy(): Promise<void> {
    return this.#inTurn(async () => this.connection.tidy?.());
  }

  close(): Promise<void> {
    return this.#inTurn(() => this.connection.close());
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }
}
