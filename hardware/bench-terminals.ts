import { join } from 'node:path';
import type { BenchDevice } from './bench-actions.ts';
import type { Bench } from './bench.ts';
import { openPseudoTerminal, type PseudoTerminal } from './link/pseudo-terminal.ts';

export interface BenchTerminals {
  /** What to give as each device's `port`. */
  readonly paths: Partial<Record<BenchDevice, string>>;
  close(): Promise<void>;
}

/** Puts each of the bench's simulators behind a pseudo-terminal, linked in `folder` under its name. Needs socat. */
export async function connectToTerminals(bench: Bench, folder: string): Promise<BenchTerminals> {
  const terminals: PseudoTerminal[] = [];
  const paths: BenchTerminals['paths'] = {};
  const close = async (): Promise<void> => void (await Promise.all(terminals.map((terminal) => terminal.close())));
  try {
    for (const [name, simulator] of bench.simulators) {
      const terminal = await openPseudoTerminal(join(folder, name));
      terminals.push(terminal);
      paths[name] = terminal.path;
      await simulator.connect(terminal.device);
    }
  } catch (error) {
    await close();
    throw error;
  }
  return { paths, close };
}
