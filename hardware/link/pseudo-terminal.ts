import { spawn } from 'node:child_process';
import { basename, dirname } from 'node:path';
import { disconnected, type Port, type PortListener } from './port.ts';

export interface PseudoTerminal {
  /** What a driver opens with `serialPort`. */
  readonly path: string;
  /** The far end, for a simulator. */
  readonly device: Port;
  close(): Promise<void>;
}

/** Makes a pseudo-terminal with socat, linked at `path`. It goes away with this process, however that ends. */
export async function openPseudoTerminal(path: string): Promise<PseudoTerminal> {
  // socat gives commas and colons a meaning, so it is told only the last part of the path.
  const address = `pty,raw,echo=0,link=${basename(path)}`;
  const socat = spawn('socat', ['-d', '-d', '-t', '0', address, 'STDIO'], { cwd: dirname(path), detached: true });
  const ended = new Promise<void>((resolve) => socat.once('close', () => resolve()));
  await new Promise<void>((resolve, reject) => {
    let said = '';
    socat.once('error', () => reject(new Error('Pseudo-terminals need socat. Install it: apt install socat')));
    void ended.then(() => reject(new Error(`socat could not make ${path}: ${said.trim().split('\n').at(-2)}`)));
    socat.stderr.on('data', (text: Buffer) => {
      said = (said + text.toString()).slice(-1000);
      if (said.includes('starting data transfer loop')) resolve();
    });
  });

  let listener: PortListener | null = null;
  socat.stdout.on('data', (bytes: Buffer) => listener?.data(new Uint8Array(bytes)));
  socat.stdin.on('error', () => {});
  const connection = {
    write: (bytes: Uint8Array): void => void socat.stdin.write(bytes),
    close: (): Promise<void> => Promise.resolve(void (listener = null)),
  };
  return {
    path,
    device: {
      name: path,
      open(_line, next) {
        listener = next;
        return Promise.resolve(socat.stdin.writable ? { connection } : { problem: disconnected(path) });
      },
    },
    close() {
      socat.kill();
      return ended;
    },
  };
}
