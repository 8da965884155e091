import { readSync, writeSync } from 'node:fs';
import { joinBytes, NO_BYTES } from './bytes.ts';
import { type Connection, disconnected, type PortListener } from './port.ts';

interface PortableBinding {
  readonly isOpen: boolean;
  read(buffer: Buffer, offset: number, length: number): Promise<{ bytesRead: number }>;
  write(buffer: Buffer): Promise<void>;
  close(): Promise<void>;
}

interface UnixBinding extends PortableBinding {
  readonly fd: number | null;
  readonly poller: { once(event: 'readable', listener: (error: Error | null) => void): void };
}

/** As much of an open `serialport` binding as is used here. The package's own types for it do not resolve. */
export type Binding = PortableBinding | UnixBinding;

const READ_BYTES = 4096;
const MOST_UNSENT_BYTES = 65_536;
const WRITE_AGAIN_MS = 5;

const wouldBlock = (error: unknown): boolean => /^(EAGAIN|EINTR)$/.test((error as NodeJS.ErrnoException).code ?? '');

/** Moves bytes through an open `serialport` binding. */
export function connect(name: string, binding: Binding, listener: PortListener): Connection {
  let isClosed = false;
  // Closing cancels the pending read, which calls `fail` at once. Closing twice would crash the native code.
  const close = async (): Promise<void> => {
    if (isClosed) return;
    isClosed = true;
    await binding.close().catch(() => {});
  };
  const fail = (): void => {
    if (isClosed) return;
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
    awaitBytes();
    if (count > 0) data(buffer.subarray(0, count));
  };
  // The poller calls from outside Node's own scope, where promises would not go on until some later event.
  const awaitBytes = (): void => binding.poller.once('readable', (error) => void setImmediate(read, error));
  awaitBytes();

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
    binding.read(buffer, 0, READ_BYTES).then(({ bytesRead }) => {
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
