import type { Command } from 'commander';
import { examples } from '../arguments.ts';
import type { ConsoleOptions } from '../console/run.ts';
import { roomCommand, withDealerOptions } from './options.ts';

export function addConsole(program: Command): void {
  withDealerOptions(roomCommand(program, 'console', 'play by typed commands'))
    .addHelpText(
      'after',
      examples(
        'vpcab console',
        `printf 'play classic\\ninsert 20\\nbet max\\ndeal\\n12\\ndraw\\n' | vpcab console --seed 7 --json`,
      ),
    )
    .action(async (options: ConsoleOptions) => (await import('../console/run.ts')).runConsole(options));
}
