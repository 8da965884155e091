import { readSync, writeSync } from 'node:fs';
import type { SerialPort } from 'serialport';
import { joinBytes, NO_BYTES } from './bytes.ts';
import { type Connection, disconnected, type PortListener } from './port.ts';

type Binding = Awaited<ReturnType<typeof SerialPort.binding.open>>;
type UnixBinding = Extract<Binding, { poller: unknown }>;

const READ_BYTES = 4096;
const MOST_UNSENT_BYTES = 65_536;
const WRITE_AGAIN_MS = 5;

const wouldBlock = (error: unknown): boolean => /^(EAGAIN|EINTR)$/.test((error as NodeJS.ErrnoException).code ?? '');

/** Moves bytes through an open `serialport` binding. */
export function connect(name: string, binding: Binding, listener: PortListener): Connection {
  let closing: Promise<void> | null = null;
  const close = (): Promise<void> => (closing ??= binding.close().catch(() => {}));
  const fail = (): void => {
    if (closing) return;
    void close();
    listener.closed(disconnected(name));
  };
  const data = (bytes: Uint8Array): void => listener.data(new Uint8Array(bytes));
  return { write: 'poller' in binding ? pumpDirectly(binding, data, fail) : pump(binding, data, fail), close };
}

/**
 * The binding's own reads and writes wait in Node's thread pool, behind the ledger's fsyncs. The descriptor never
 * blocks, so it is used from this thread, and a slow disk delays no reply.
 */
function pumpDirectly(binding: UnixBinding, data: PortListener['data'], fail: () => void): Connection['write'] {
  const buffer = new Uint8Array(READ_BYTES);
  const read = (error: Error | null): void => {
    if (binding.fd === null) return;
    if (error) return fail();
    let count = 0;
    try {
      count = readSync(binding.fd, buffer);
      if (count === 0) return fail();
    } catch (problem) {
      if (!wouldBlock(problem)) return fail();
    }
    binding.poller.once('readable', read);
    if (count > 0) data(buffer.subarray(0, count));
  };
  binding.poller.once('readable', read);

  let unsent = NO_BYTES;
  const flush = (): void => {
    if (binding.fd === null) return;
    try {
      unsent = unsent.subarray(writeSync(binding.fd, unsent));
    } catch (problem) {
      if (!wouldBlock(problem)) return queueMicrotask(fail);
    }
    if (unsent.length > 0) setTimeout(flush, WRITE_AGAIN_MS).unref();
  };
  return (bytes) => {
    if (unsent.length > MOST_UNSENT_BYTES) return queueMicrotask(fail);
    const wasIdle = unsent.length === 0;
    unsent = joinBytes(unsent, bytes);
    if (wasIdle) flush();
  };
}

/** Windows has no descriptor to poll. */
function pump(binding: Binding, data: PortListener['data'], fail: () => void): Connection['write'] {
  const buffer = Buffer.alloc(READ_BYTES);
  const read = (): void => {
    binding.read(buffer, 0, READ_BYTES).then(({ bytesRead }: { bytesRead: number }) => {
      data(buffer.subarray(0, bytesRead));
      if (binding.isOpen) read();
    }, fail);
  };
  read();
  let written = Promise.resolve();
  return (bytes) => {
    written = written.then(() => binding.write(Buffer.from(bytes))).catch(fail);
  };
}
