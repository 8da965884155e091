import { mkdirSync, rmSync, statSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sha256 } from '../core/ledger/format.ts';

/** Long enough for a host that was just killed to be gone. */
const TRIES = 20;
const PAUSE_MS = 25;

/** Named after the folder's inode, so that every path to it gives the same lock. */
function addressOf(dataFolder: string, cabinet: string): string {
  const { dev, ino } = statSync(dataFolder, { bigint: true });
  const name = `vpcab-${sha256(`${dev} ${ino} ${cabinet}`).slice(0, 24)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  // An abstract address has no file, so nothing is left behind. Node pads it in some versions, so it is padded here.
  return process.platform === 'linux' ? `\0${name}`.padEnd(108, '_') : join(tmpdir(), name);
}

const listen = (address: string): Promise<Server | null> =>
  new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy());
    server.on('error', (error: NodeJS.ErrnoException) => (error.code === 'EADDRINUSE' ? resolve(null) : reject(error)));
    server.listen(address, () => resolve(server.unref()));
  });

export const isRunning = (dataFolder: string, cabinet: string): Promise<boolean> =>
  new Promise((resolve) => {
    const socket = connect(addressOf(dataFolder, cabinet), () => resolve(socket.destroy().destroyed));
    socket.on('error', () => resolve(false));
  });

/**
 * Takes the right to write one cabinet's files, and returns the function that gives it up. The lock is a listening
 * local socket, which carries no data: the kernel drops it with its process, and it never expires by time.
 */
export async function takeWriterLock(dataFolder: string, cabinet: string): Promise<() => void> {
  mkdirSync(dataFolder, { recursive: true });
  const address = addressOf(dataFolder, cabinet);
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const server = await listen(address);
    if (server) return () => server.close();
    // Where the address is a file, it outlives a killed process.
    if (address.startsWith('/') && !(await isRunning(dataFolder, cabinet))) rmSync(address, { force: true });
    await sleep(PAUSE_MS);
  }
  throw new Error(`Cabinet ${cabinet} is in use: another vpcab is already running on ${dataFolder}. Stop it first.`);
}
