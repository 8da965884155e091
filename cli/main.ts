#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { programVersion } from '../config/shipped.ts';
import { CardError } from '../core/game/cards.ts';
import { examples, refuseRepeatedOptions } from './arguments.ts';
import { UsageError } from './failure.ts';
import { printJson, warn } from './output.ts';
import { addStart } from './commands/start.ts';

const wantsJson = process.argv.includes('--json');

function fail(message: string, status: number): void {
  if (wantsJson) printJson({ ok: false, error: message });
  else warn(`vpcab: ${message}`);
  process.exitCode = status;
}

const program = new Command('vpcab')
  .description('The software of a video poker cabinet.')
  .version(programVersion)
  .exitOverride()
  .configureOutput({ outputError: () => {} })
  .addHelpText(
    'after',
    examples(
      'vpcab start                     open the demo kiosk',
      'vpcab console                   play by typing',
      'vpcab check cabinet.yaml        validate a configuration',
      'vpcab par --cabinet classic --game jacks',
      'vpcab audit --data ./data       check the books',
    ),
  );
addStart(program);
// The way to the game does not wait for the other commands to load.
if (process.argv[2] !== 'start') (await import('./other-commands.ts')).addOtherCommands(program);
refuseRepeatedOptions(program);

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
});

try {
  // Said outright, since commander would read the arguments otherwise where Electron runs as Node.
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (!(error instanceof CommanderError)) {
    if (process.env.VPCAB_DEBUG) console.error(error);
    fail((error as Error).message, error instanceof UsageError || error instanceof CardError ? 2 : 1);
  } else if (error.code === 'commander.help') process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error.exitCode !== 0) fail(error.message.replace(/^error: /, ''), 2);
}
