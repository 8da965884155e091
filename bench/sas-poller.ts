// The two helper processes of sas.bench.ts: a host that times replies, and a bare echo.
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withCrc } from '../hardware/link/bytes.ts';
import { openPseudoTerminal } from '../hardware/link/pseudo-terminal.ts';

const POLL_EVERY_MS = 40;
const SILENT_AFTER_MS = 1000;
const MONEY_EVERY = 10;
const GENERAL = [0x81];
const BONUS = withCrc([0x01, 0x8a, 0, 0, 0, 1, 0]);
/** The interrogation closes the cycle of a transfer that had to wait for its hand. */
const LONG_POLLS = [
  [0x01, 0x1c],
  [0x01, 0x1f],
  withCrc([0x01, 0x2f, 7, 0, 0, 0, 1, 0x0c, 0x24, 0x7f]),
  withCrc([0x01, 0x72, 2, 0xff, 0]),
];
const CYCLE_OPEN = 0xc0;

/** One credit in or out, for asset number 1. */
function transfer(type, id) {
  const zeros = (count) => new Array(count).fill(0);
  const data = [0, 0, type, ...zeros(4), 1, ...zeros(11), 1, ...zeros(23), id.length, ...Buffer.from(id), ...zeros(7)];
  return withCrc([0x01, 0x72, data.length, ...data]);
}

const moneyPoll = (count) => [BONUS, transfer(0x00, `${count}`), transfer(0x80, `${count}`)][(count / MONEY_EVERY) % 3];

function answerOf(bytes) {
  if (bytes.length === 0) return 'silent';
  return bytes[1] === 0x00 ? 'busy' : bytes[4] === CYCLE_OPEN ? 'behind another' : 'answered';
}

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
  const result = { replyMs: [], moneyMs: [], echoMs: [], answers: {} };
  for (let count = 1; count <= Number(polls); count++) {
    const isMoney = count % MONEY_EVERY === 0;
    const poll = isMoney ? moneyPoll(count) : count % 2 ? GENERAL : LONG_POLLS[(count % MONEY_EVERY) / 2 - 1];
    const [{ tookMs, bytes }] = await Promise.all([askMachine(poll), sleep(POLL_EVERY_MS / 2)]);
    const [echoed] = await Promise.all([askEcho(poll), sleep(POLL_EVERY_MS / 2)]);
    result.echoMs.push(echoed.tookMs);
    result.replyMs.push(tookMs);
    if (!isMoney) continue;
    result.moneyMs.push(tookMs);
    result.answers[answerOf(bytes)] = (result.answers[answerOf(bytes)] ?? 0) + 1;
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
