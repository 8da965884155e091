import type { NoticeBody } from '../../contract/slot-host.ts';
import type { Detail } from '../../ledger/model/books.ts';
import type { Entry } from '../../ledger/model/records.ts';
import type { Committer, Part, Task, Turns } from '../part.ts';
import { noticeEntry } from '../slot-host/notices.ts';

const MOST_WAITING = 200;

/** Logs what moves no money, without making its cause wait for the disk. */
export class Backlog implements Part {
  readonly #waiting: Entry[] = [];

  readonly tasks: Task[] = [{ isUrgent: true, isDue: () => this.#waiting.length > 0, run: () => this.#flush() }];

  constructor(
    private readonly store: Committer,
    private readonly turns: Pick<Turns, 'wantUpkeep'>,
    private readonly hasSlotHost: boolean,
  ) {}

  add(entry: Entry): void {
    if (this.#waiting.length < MOST_WAITING) this.#waiting.push(entry);
    this.turns.wantUpkeep();
  }

  event(what: string, detail?: Detail): void {
    this.add({ type: 'event', what, detail });
  }

  tellSlotHost(body: NoticeBody): void {
    if (this.hasSlotHost) this.add(noticeEntry(body));
  }

  async #flush(): Promise<void> {
    const batch = [...this.#waiting];
    if ((await this.store.commit(batch)).is !== 'refused') this.#waiting.splice(0, batch.length);
  }
}
