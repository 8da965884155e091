import { spawn } from 'node:child_process';
import { once } from 'node:events';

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
