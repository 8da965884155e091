import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { connectToTerminals } from '../../hardware/bench-terminals.ts';
import { Bench } from '../../hardware/bench.ts';
import { openPseudoTerminal } from '../../hardware/link/pseudo-terminal.ts';
import { systemClock } from '../../host/clock.ts';
import { scratchFolder } from './cli.ts';
import { needsProgram } from './programs.ts';

/** `expect.poll`, with patience enough for a loaded machine. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });

/** A pseudo-terminal that lasts until the test ends. */
export async function terminalFor(context, path = join(scratchFolder(), 'port')) {
  needsProgram(context, 'socat');
  const terminal = await openPseudoTerminal(path);
  onTestFinished(() => terminal.close());
  return terminal;
}

/** Simulators behind pseudo-terminals that last until the test ends. `options` are those of `Bench`. */
export async function benchOnTerminals(context, options) {
  needsProgram(context, 'socat');
  const bench = new Bench(systemClock, options);
  const terminals = await connectToTerminals(bench, scratchFolder());
  onTestFinished(async () => {
    await bench.close();
    await terminals.close();
  });
  return { bench, paths: terminals.paths };
}
