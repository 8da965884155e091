import type { DiagnosticLog } from '../../contract/device.ts';
import type { LockCause } from '../../contract/phrases.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import { quoted } from '../../ledger/model/books.ts';
import type { Entry } from '../../ledger/model/records.ts';
import { DONE, type Outcome, refused } from '../outcome.ts';
import { type Committer, type Part, type Task, when } from '../part.ts';
import type { Backlog } from '../store/backlog.ts';
import { NOT_SAVED } from '../store/store.ts';

const MISSING: Entry = { type: 'banks_reset', reason: { code: 'bank_file_missing' } };

/** Watches the file that holds the Ultimate X multipliers. */
export class Banks implements Part {
  #damage: string | null = null;

  readonly tasks: Task[] = [{ isDue: () => this.isDamaged, run: () => this.inspect() }];

  constructor(
    private readonly store: Committer,
    private readonly file: Pick<Ledger, 'judgeBank' | 'setBankAside'>,
    private readonly backlog: Backlog,
    private readonly log: DiagnosticLog,
  ) {}

  get isDamaged(): boolean {
    return this.#damage !== null;
  }

  locks(): LockCause[] {
    return when(this.isDamaged, { code: 'bank_damaged', problem: this.#damage! });
  }

  /** Judges the file between rounds. Done unless a reset that is due could not be logged. */
  async inspect(): Promise<Outcome> {
    const verdict = await this.file.judgeBank();
    const damage = verdict.state === 'damaged' ? verdict.cause : null;
    if (damage && damage !== this.#damage) this.backlog.event('bank_damaged', quoted(damage));
    this.#damage = damage;
    return verdict.state === 'missing' ? this.store.commit([MISSING]) : DONE;
  }

  /** Renames a damaged file aside, and gives the entries that must then lead the next commit. Null if that failed. */
  async clearDamage(): Promise<Entry[] | null> {
    const verdict = await this.file.judgeBank();
    try {
      const kept = verdict.state === 'damaged' && (await this.file.setBankAside());
      this.#damage = null;
      if (verdict.state !== 'damaged') return when(verdict.state === 'missing', MISSING);
      return [{ type: 'banks_reset', reason: { code: 'kept_as', problem: verdict.cause, kept: String(kept) } }];
    } catch (error) {
      this.log.error({ cause: (error as Error).message }, 'the bank file could not be set aside');
      return null;
    }
  }

  async setAside(): Promise<Outcome> {
    const entries = await this.clearDamage();
    if (!entries) return NOT_SAVED;
    return entries[0] ? this.store.commit(entries, { code: 'bank_set_aside' }) : refused({ code: 'bank_sound' });
  }
}
