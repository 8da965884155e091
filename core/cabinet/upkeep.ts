import type { Task } from './part.ts';

export type Urgency = 'urgent' | 'all';

/** Does the parts' outstanding tasks, in their order. */
export class Upkeep {
  constructor(
    /** These bring the ledger and the cabinet up. */
    private readonly opening: readonly Task[],
    private readonly others: readonly Task[],
    private readonly isUp: () => boolean,
  ) {}

  isDue(urgency: Urgency): boolean {
    return [...this.opening, ...this.others].some((task) => this.#isDue(task, urgency));
  }

  async run(urgency: Urgency): Promise<void> {
    for (const task of [...this.opening, ...this.others]) if (this.#isDue(task, urgency)) await task.run();
  }

  #isDue(task: Task, urgency: Urgency): boolean {
    return (task.isUrgent ?? urgency === 'all') && (this.isUp() || this.opening.includes(task)) && task.isDue();
  }
}
