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
  const shown = async (isDone) => { while (!isDone(vpcabScreen.shown())) await frame(); };
  for (let round = 1; round <= rounds; round++) {
    const idle = vpcabScreen.view();
    const dealt = { round: idle.round + 1, roundOpen: true };
    send({ type: 'bet', coins: 1 }, idle);
    send({ type: 'deal' }, idle);
    send({ type: 'hold', positions: [1 + (round % 5)] }, dealt);
    await shown(({ view }) => view.roundOpen);
    send({ type: 'draw' }, dealt);
    await shown(({ view, progress }) => !view.roundOpen && (round % 50 > 0 || !progress.isMoving));
    // Loading the next coin ends the draw, and shows all hundred hands at once.
    if (round % 5 > 0) continue;
    send({ type: 'bet', coins: 1 }, vpcabScreen.view());
    await shown(({ view }) => view.coins > 0);
    send({ type: 'bet_clear' }, vpcabScreen.view());
  }
}`;

async function measure(kiosk) {
  const { screen } = kiosk;
  const session = await screen.page.context().newCDPSession(screen.page);
  await screen.still();
  await session.send('HeapProfiler.collectGarbage');
  // The other processes cannot be told to collect, and are given time to do it by themselves.
  await sleep(20_000);
  await session.send('HeapProfiler.collectGarbage');
  const pssMb = (pid) => Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1024;
  const totalMb = kiosk.processes.reduce((total, { pid }) => total + pssMb(pid), 0);
  const objects = await screen.read('objectCount');
  const parts = ['host', 'renderer'].map((part) => `${part} ${pssMb(kiosk.pidOf(part)).toFixed(0)} MB`).join(', ');
  console.log(`After ${(await screen.view()).round} rounds: ${totalMb.toFixed(0)} MB (${parts}), ${objects} objects`);
  return totalMb;
}

await withRig(async ({ start }) => {
  const kiosk = start('memory');
  const screen = await kiosk.connect();
  await sitAtHundredPlay(screen, 1);
  await screen.page.evaluate(PLAY);
  let warmMb;
  for (let played = ROUNDS_PER_BATCH; played <= ALL_ROUNDS; played += ROUNDS_PER_BATCH) {
    if ((await screen.view()).credits < ROUNDS_PER_BATCH * 100) await screen.insert(100);
    await screen.page.evaluate(`play(${ROUNDS_PER_BATCH})`);
    if (played === WARM_ROUNDS) warmMb = await measure(kiosk);
  }
  report('Memory after 10,000 rounds', (await measure(kiosk)) / warmMb, 1.1, 'x that after 1,000');
});
