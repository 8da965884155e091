// Memory over 10,000 rounds of hundred-play in real Electron. It takes about a quarter of an hour.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { report } from './report.ts';
import { sitAtHundredPlay, withRig } from './screen-rig.ts';

const WARM_ROUNDS = 1000;
const ALL_ROUNDS = 10_000;
const ROUNDS_PER_BATCH = 100;

/** Most draws are cut short by the next deal, as a fast player's are. One in fifty runs to the end of its count. */
const PLAY = `window.play = async (rounds) => {
  const frame = () => new Promise(requestAnimationFrame);
  const send = (command, { round, roundOpen }) =>
    vpcabLink.send(JSON.stringify({ type: 'request', id: 0, request: { type: 'command', command, moment: { round, roundOpen } } }));
  // A starved machine counts its screen as hung for a moment, and refuses. So each step is sent until it is done.
  const step = async (commands, isDone) => {
    for (let frames = 0; !isDone(vpcabScreen.shown()); frames++) {
      if (frames % 300 === 0) for (const command of commands) send(command, vpcabScreen.view());
      await frame();
    }
  };
  for (let round = 1; round <= rounds; round++) {
    await step([{ type: 'bet_clear' }, { type: 'bet', coins: 1 }, { type: 'deal' }], ({ view }) => view.roundOpen);
    await step([{ type: 'hold', positions: [1 + (round % 5)] }, { type: 'draw' }], ({ view }) => !view.roundOpen);
    if (round % 50 === 0) await step([], ({ progress }) => !progress.isMoving);
    // Loading the next coin ends the draw, and shows all hundred hands at once.
    else if (round % 5 === 0) await step([{ type: 'bet', coins: 1 }], ({ view }) => view.coins > 0);
  }
}`;

const megabytes = (pid, field) =>
  Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1024;

/** The proportional memory of the page and of the host. Its anonymous part does not depend on what else is running. */
function memoryOf(kiosk) {
  const of = (pid) => ({ pss: megabytes(pid, 'Pss'), anonymous: megabytes(pid, 'Pss_Anon') });
  return { screen: of(kiosk.pidOf('renderer')), host: of(kiosk.pidOf('host')) };
}

async function measure(kiosk) {
  const { screen } = kiosk;
  const session = await screen.page.context().newCDPSession(screen.page);
  await screen.still();
  await session.send('HeapProfiler.collectGarbage');
  // The other processes cannot be told to collect, and are given time to do it by themselves.
  await sleep(20_000);
  await session.send('HeapProfiler.collectGarbage');
  return memoryOf(kiosk);
}

const inWords = ({ pss, anonymous }) => `${pss.toFixed(0)} MB, ${anonymous.toFixed(0)} anonymous`;

await withRig(async ({ start }) => {
  const kiosk = start('memory');
  const screen = await kiosk.connect();
  await sitAtHundredPlay(screen, 1);
  await screen.page.evaluate(PLAY);
  let warm;
  for (let played = ROUNDS_PER_BATCH; played <= ALL_ROUNDS; played += ROUNDS_PER_BATCH) {
    if ((await screen.view()).credits < ROUNDS_PER_BATCH * 100) await screen.insert(100);
    await screen.page.evaluate(`play(${ROUNDS_PER_BATCH})`);
    if (played === WARM_ROUNDS) warm = await measure(kiosk);
    if (played % WARM_ROUNDS > 0) continue;
    const now = memoryOf(kiosk);
    const objects = await screen.read('objectCount');
    console.log(`After ${played} rounds: screen ${inWords(now.screen)}, ${objects} objects; host ${inWords(now.host)}`);
  }
  const last = await measure(kiosk);
  for (const part of ['screen', 'host']) {
    const detail = `${inWords(last[part])}, from ${inWords(warm[part])}`;
    report(
      `Anonymous memory of the ${part} after 10,000 rounds`,
      last[part].anonymous / warm[part].anonymous,
      1.05,
      'x that after 1,000',
      detail,
    );
  }
});
