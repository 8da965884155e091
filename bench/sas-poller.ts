// The two helper processes of sas.bench.ts: a host that times replies, and a bare echo.
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withCrc } from '../hardware/link/bytes.ts';
import { openPseudoTerminal } from '../hardware/link/pseudo-terminal.ts';

const POLL_EVERY_MS = 40;
const SILENT_AFTER_MS = 1000;
const BONUS_EVERY = 100;
const GENERAL = [0x81];
const BONUS = withCrc([0x01, 0x8a, 0, 0, 0, 1, 0]);
const LONG_POLLS = [[0x01, 0x1a], [0x01, 0x1c], [0x01, 0x1f], withCrc([0x01, 0x2f, 7, 0, 0, 0, 1, 0x0c, 0x24, 0x7f])];

async function stopwatch(path) {
  const terminal = await openPseudoTerminal(path);
  let heard = () => {};
  const { connection } = await terminal.device.open({}, { data: (bytes) => heard(bytes) });
  return (poll) =>
    new Promise((resolve) => {
      const timer = setTimeout(resolve, SILENT_AFTER_MS, { tookMs: SILENT_AFTER_MS, bytes: [] });
      const startMs = performance.now();
      heard = (bytes) => (resolve({ tookMs: performance.now() - startMs, bytes }), clearTimeout(timer));
      connection.write(Uint8Array.of(0x80, ...poll));
    });
}

async function host(folder, polls) {
  const paths = { sas: join(folder, 'sas'), echo: join(folder, 'echo') };
  const [askMachine, askEcho] = await Promise.all([stopwatch(paths.sas), stopwatch(paths.echo)]);
  process.send(paths);
  await once(process, 'message');
  const result = { replyMs: [], echoMs: [], bonuses: { acknowledged: 0, busy: 0, silent: 0 } };
  for (let count = 1; count <= Number(polls); count++) {
    const longPoll = count % BONUS_EVERY === 0 ? BONUS : LONG_POLLS[(count / 2) % LONG_POLLS.length];
    const poll = count % 2 ? GENERAL : longPoll;
    const [{ tookMs, bytes }] = await Promise.all([askMachine(poll), sleep(POLL_EVERY_MS / 2)]);
    const [echoed] = await Promise.all([askEcho(poll), sleep(POLL_EVERY_MS / 2)]);
    result.echoMs.push(echoed.tookMs);
    // A bonus waits for its commit, so it is counted by its answer and not timed.
    if (poll === BONUS) result.bonuses[['silent', 'acknowledged', 'busy'][bytes.length]]++;
    else result.replyMs.push(tookMs);
  }
  process.send(result);
}

async function echo(path) {
  const { SerialPort } = await import('serialport');
  const port = new SerialPort({ path, baudRate: 19_200 }, () => process.send('open'));
  port.on('data', (bytes) => port.write(bytes));
}

const [role, ...args] = process.argv.slice(2);
process.on('disconnect', () => process.exit());
await (role === 'host' ? host : echo)(...args);
