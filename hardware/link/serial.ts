import { execFile } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { LineSettings, Opened, Port, PortListener, PortProblem } from './port.ts';
import { type Binding, connect } from './serial-connection.ts';

const USB_PREFIX = 'usb:';

export interface PortListing {
  readonly path: string;
  /** A name that stays the same when adapters are plugged in another order, or null. */
  readonly stableName: string | null;
  readonly manufacturer: string | null;
  readonly serialNumber: string | null;
}

interface Library {
  list(): Promise<{ path: string; pnpId?: string; manufacturer?: string; serialNumber?: string }[]>;
  open(options: object): Promise<Binding>;
}

/** It has a native part, which a cabinet with no real port never loads. */
const loadLibrary = async (): Promise<Library> => (await import('serialport')).SerialPort.binding as Library;

export async function listPorts(): Promise<PortListing[]> {
  const library = await loadLibrary();
  return (await library.list()).map(({ path, pnpId, manufacturer, serialNumber }) => {
    const byId = pnpId && process.platform === 'linux' ? `/dev/serial/by-id/${pnpId}` : null;
    return {
      path,
      stableName: byId ?? (serialNumber ? USB_PREFIX + serialNumber : null),
      manufacturer: manufacturer ?? null,
      serialNumber: serialNumber ?? null,
    };
  });
}

/** A real port, by its path or as `usb:SERIALNUMBER`. The name is looked up anew at each opening. */
export function serialPort(name: string): Port {
  return {
    name,
    open: (line, listener) => open(name, line, listener).catch((error: Error) => ({ problem: explain(name, error) })),
  };
}

async function open(name: string, wanted: LineSettings, listener: PortListener): Promise<Opened> {
  const library = await loadLibrary();
  const path = await findPath(name);
  // A pseudo-terminal has no parity and no 7-bit mode, and fails when it is asked for them.
  const line: LineSettings = /^\/dev\/(pts\/|ttys\d)/.test(path) ? { ...wanted, dataBits: 8, parity: 'none' } : wanted;
  const needsStty = line.parity === 'space' && process.platform !== 'win32';
  const binding = await library.open({
    path,
    baudRate: line.baud,
    dataBits: line.dataBits,
    parity: needsStty ? 'none' : line.parity,
    rtscts: line.flow === 'rtscts',
    xon: line.flow === 'xonxoff',
  });
  try {
    // Parity is not checked on input, or every byte with the wake-up bit set would be thrown away.
    if (needsStty) await promisify(execFile)('stty', ['-F', path, 'parenb', 'cmspar', '-parodd', '-inpck']);
  } catch (error) {
    await binding.close();
    const cause = `Space parity cannot be set on ${name}: ${(error as Error).message.trim().split('\n').at(-1)}`;
    return { problem: { cause, remedy: 'Use an adapter that has mark and space parity, or set parity to none.' } };
  }
  return { connection: connect(name, binding, listener) };
}

export async function findPath(name: string): Promise<string> {
  if (!name.startsWith(USB_PREFIX)) return process.platform === 'win32' ? name : realpath(name);
  const matches = (await listPorts()).filter((port) => port.serialNumber === name.slice(USB_PREFIX.length));
  if (matches.length > 1) throw new Error(`${matches.length} ports have that serial number`);
  if (!matches[0]) throw new Error('No such file');
  return matches[0].path;
}

/** The binding reports the system's errors only as text. */
export function explain(name: string, { message }: Error): PortProblem {
  if (/permission denied|access denied/i.test(message)) {
    return {
      cause: `This user may not open ${name}.`,
      remedy: 'Add the user to the group that owns the port (sudo usermod -aG dialout USER), then log in again.',
    };
  }
  if (/no such file|file not found/i.test(message)) {
    return { cause: `There is no port ${name}.`, remedy: 'Plug the device in, or find its port with `vpcab devices`.' };
  }
  if (/cannot lock|busy/i.test(message)) {
    return {
      cause: `Another program is using ${name}.`,
      remedy: 'Stop that program: often a second vpcab, or ModemManager.',
    };
  }
  return {
    cause: `${name} does not open as a serial port: ${message.replace(/^Error:? /, '')}`,
    remedy: 'Choose one of the ports that `vpcab devices` lists.',
  };
}
