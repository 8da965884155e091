import type { LockCause } from '../../contract/phrases.ts';
import { quoted } from '../../ledger/model/books.ts';
import { done, type Outcome, refused } from '../outcome.ts';
import { type Part, type Turns, when } from '../part.ts';
import type { HostServices, ProgramCheck } from '../setup.ts';
import type { Backlog } from '../store/backlog.ts';

/** Whether the program and its tables are those of their manifest. */
export class Program implements Part {
  #check: ProgramCheck;

  constructor(
    atStart: ProgramCheck,
    private readonly services: Pick<HostServices, 'checkProgram'>,
    private readonly backlog: Backlog,
    private readonly turns: Pick<Turns, 'publish'>,
  ) {
    this.#check = atStart;
  }

  get check(): ProgramCheck {
    return this.#check;
  }

  locks(): LockCause[] {
    const { problem } = this.#check;
    return when(problem, { code: 'program_changed', problem: problem! });
  }

  logProblem(): void {
    if (this.#check.problem) this.backlog.event('program_check_failed', quoted(this.#check.problem));
  }

  /** On the image it reads the whole root, so it is run outside the queue. */
  async checkAgain(): Promise<Outcome> {
    const check = await this.services.checkProgram().catch((error: Error) => error);
    if (check instanceof Error) return refused({ code: 'program_unchecked', problem: check.message });
    this.#check = check;
    this.logProblem();
    this.turns.publish();
    if (check.problem) return refused({ code: 'text', text: check.problem });
    this.backlog.event('program_check_passed', quoted(check.digest ?? ''));
    return done({ code: 'program_sound' });
  }
}
