import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { promisify } from 'node:util';

/** An X server of its own, with no window manager. */
export async function startDisplay(width = 1280, height = 1024) {
  const args = ['-displayfd', '3', '-screen', '0', `${width}x${height}x24`, '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  const [number] = await once(server.stdio[3], 'data');
  const stop = () => void server.kill();
  process.once('exit', stop);
  return {
    name: `:${String(number).trim()}`,
    stop() {
      process.off('exit', stop);
      stop();
    },
  };
}

/** Asks a window to close, as a window manager does on Alt+F4. It speaks just enough of the X protocol for that. */
export async function askToClose(display, windowId) {
  const socket = connect(`/tmp/.X11-unix/X${display.slice(1)}`);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const header = (code, bytes) => code | ((bytes / 4) << 16);
  async function read(length) {
    for (;;) {
      const bytes = socket.read(length);
      if (bytes) return bytes;
      await once(socket, 'readable');
    }
  }
  async function atom(name) {
    const padded = Buffer.from(name.padEnd(Math.ceil(name.length / 4) * 4, '\0'));
    socket.write(Buffer.concat([words(header(16, 8 + padded.length), name.length), padded]));
    return (await read(32)).readUInt32LE(8);
  }

  socket.write(Buffer.from([0x6c, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
  await read((await read(8)).readUInt16LE(6) * 4);
  const [protocols, close] = [await atom('WM_PROTOCOLS'), await atom('WM_DELETE_WINDOW')];
  const clientMessage = 33 | (32 << 8);
  socket.write(words(header(25, 44), windowId, 0, clientMessage, windowId, protocols, close, 0, 0, 0, 0));
  // Its answer shows that the event has gone out.
  await atom('WM_PROTOCOLS');
  socket.destroy();
}

/** Runs xdotool on that display, while this process goes on serving its simulators. */
export async function xdotool(display, ...args) {
  const { stdout } = await promisify(execFile)('xdotool', args.map(String), {
    env: { ...process.env, DISPLAY: display },
  });
  return stdout.trim();
}

export const kioskWindow = async (display) =>
  Number((await xdotool(display, 'search', '--onlyvisible', '--name', '^vpcab$')).split('\n')[0]);
