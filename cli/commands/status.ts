import type { Command } from 'commander';
import { formatDollars } from '../../core/contract/format.ts';
import { examples } from '../arguments.ts';
import { plain, print, printJson, table } from '../output.ts';
import type { Stored } from '../stored.ts';
import { roomCommand, type RoomOptions } from './options.ts';

interface Status {
  readonly id: string;
  readonly running: boolean;
  /** Null if the ledger cannot be read. */
  readonly credits: number | null;
  readonly owed?: number;
  readonly stake?: number;
  readonly round?: number;
  readonly payout?: string | null;
  readonly locks: { readonly kind: string; readonly cause: string; readonly remedy: string }[];
}

async function statusOf(stored: Stored, dataFolder: string): Promise<Status> {
  const [{ booksOf }, { isRunning }, { owedOf }, { judgeBank }, { storedLocks }] = await Promise.all([
    import('../stored.ts'),
    import('../../host/writer-lock.ts'),
    import('../../core/ledger/books.ts'),
    import('../../core/ledger/bank-file.ts'),
    import('../../core/cabinet/locks.ts'),
  ]);
  const head = { id: stored.id, running: await isRunning(dataFolder, stored.snapshot.files.name) };
  try {
    const { books, disk, files, bankHash } = await booksOf(stored);
    const bank = await judgeBank(disk, files, books, bankHash);
    const locks = [...storedLocks(books, bank.state === 'damaged' ? bank.cause : null, head.running)];
    const { credits, round, tier: payout } = books;
    return {
      ...head,
      credits,
      owed: owedOf(books),
      stake: books.stake?.wager ?? 0,
      round,
      payout,
      locks: locks.map(([kind, cause, remedy]) => ({ kind, cause, remedy })),
    };
  } catch (error) {
    const remedy = 'Start the cabinet and turn the operator key.';
    return { ...head, credits: null, locks: [{ kind: 'ledger', cause: `${(error as Error).message}.`, remedy }] };
  }
}

async function showStatus(options: RoomOptions): Promise<void> {
  const { room, cabinets: stored } = await (await import('../stored.ts')).readStored(options);
  const cabinets = await Promise.all(stored.map((one) => statusOf(one, room.dataFolder)));
  const ok = cabinets.every(({ credits }) => credits !== null);
  if (!ok) process.exitCode = 1;
  if (options.json) return printJson({ ok, cabinets, data: room.dataFolder });

  const rows = cabinets.map(({ id, running, credits, owed, stake, round, payout }) => [
    ...[id, running ? 'running' : 'stopped', payout ?? '', String(round ?? '')],
    ...[credits, owed, stake].map((amount) => (typeof amount === 'number' ? formatDollars(amount) : '-')),
  ]);
  print(table([['Cabinet', 'State', 'Tier', 'Round', 'Credits', 'Owed', 'Open stake'], ...rows]));
  for (const { id, locks } of cabinets)
    for (const { cause, remedy } of locks) print(plain(`${id}: ${cause} ${remedy}`));
}

export function addStatus(program: Command): void {
  roomCommand(program, 'status', "show each cabinet's credits, debts and stored locks, running or stopped")
    .addHelpText('after', examples('vpcab status --json'))
    .action(showStatus);
}
