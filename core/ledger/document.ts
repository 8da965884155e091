import { type Adapter, Low } from 'lowdb';
import type { DiskReader } from './disk.ts';
import type { Change } from './journal.ts';

interface Codec<T> {
  parse(text: string): T;
  render(data: T): string;
}

/**
 * A lowdb adapter that joins the ledger's transaction. lowdb's own adapters never sync, and would read a lost file
 * as defaults. This one only stages a write: the journal carries it out, together with the other files' changes.
 */
class TransactionAdapter<T> implements Adapter<T | null> {
  /** The file as last read or committed, which is the next before-image. Null if there is no file. */
  text: string | null = null;
  staged: Change | null = null;

  constructor(
    private readonly disk: DiskReader,
    readonly path: string,
    private readonly codec: Codec<T>,
  ) {}

  async read(): Promise<T | null> {
    this.text = (await this.disk.read(this.path))?.toString() ?? null;
    return this.text === null ? null : this.codec.parse(this.text);
  }

  write(data: T | null): Promise<void> {
    this.staged = { undo: { path: this.path, before: this.text }, text: this.codec.render(data!) };
    return Promise.resolve();
  }
}

/** A file that is rewritten whole, and only within a transaction. */
export class StoredDocument<T> {
  private readonly adapter: TransactionAdapter<T>;
  private readonly low: Low<T | null>;

  constructor(disk: DiskReader, path: string, codec: Codec<T>) {
    this.adapter = new TransactionAdapter(disk, path, codec);
    this.low = new Low<T | null>(this.adapter, null);
  }

  /** What the file holds on disk, as far as is known. */
  get text(): string | null {
    return this.adapter.text;
  }

  set text(text: string | null) {
    this.adapter.text = text;
  }

  /** Null if there is no file. */
  async read(): Promise<T | null> {
    // lowdb keeps its old data when the adapter finds nothing.
    this.low.data = null;
    await this.low.read();
    return this.low.data;
  }

  /** The change that would store `data`. Set `text` once it is committed. */
  async stage(data: T): Promise<Change> {
    this.low.data = data;
    await this.low.write();
    return this.adapter.staged!;
  }
}
