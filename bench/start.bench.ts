// From `vpcab start` to a cabinet that can be played, after a power cut between Deal and Draw.
import { setTimeout as sleep } from 'node:timers/promises';
import { quantile, report } from './report.ts';
import { buildBaselines, openBaseline } from './screen-baseline.ts';
import { sitAtHundredPlay, withRig } from './screen-rig.ts';

const STARTS = Number(process.env.VPCAB_BENCH_COUNT ?? 9);
/** These starts make the ledger and fill the caches. */
const FIRST_STARTS = 2;
/** The debugger joins after this, so that it cannot slow the start. */
const QUIET_MS = 2500;
/** Chromium keeps what a page stores in memory for five seconds. A real game lasts longer than that. */
const STORAGE_WRITTEN_MS = 7000;

// A cabinet has no such variable, with which each Node process would first read a file of certificates.
delete process.env.NODE_EXTRA_CA_CERTS;

async function timeBaseline({ folder, place }, options) {
  const baseline = await openBaseline(folder, 'blank', place, { quietMs: QUIET_MS / 2, ...options });
  await baseline.stop();
  return baseline.startMs;
}

async function timeCabinet({ start }, isFirst) {
  const commandAtMs = Date.now();
  const kiosk = start('start');
  await sleep(QUIET_MS);
  const screen = await kiosk.connect();
  if (isFirst) await sitAtHundredPlay(screen, 5);
  await screen.deal();
  const playableAtMs = await screen.read('playableAtMs');
  if (isFirst) await sleep(STORAGE_WRITTEN_MS);
  await kiosk.cutPower();
  return playableAtMs - commandAtMs;
}

async function withoutCodeCache(work) {
  process.env.NODE_DISABLE_COMPILE_CACHE = '1';
  return work().finally(() => delete process.env.NODE_DISABLE_COMPILE_CACHE);
}

await withRig(async (rig) => {
  await buildBaselines(rig.folder);
  const runs = [];
  for (let run = 0; run < FIRST_STARTS + STARTS; run++) {
    runs.push({
      blank: await timeBaseline(rig),
      empty: await timeBaseline(rig, { hasAllProcesses: true }),
      cabinet: await timeCabinet(rig, run === 0),
      uncached: await withoutCodeCache(() => timeCabinet(rig, false)),
    });
  }
  const medianOf = (name) =>
    quantile(
      runs.slice(FIRST_STARTS).map((run) => run[name]),
      0.5,
    );
  const blankMs = medianOf('blank');
  for (const [name, title] of [
    ['cabinet', 'vpcab start to playable'],
    ['uncached', 'The same with no code cache, as on the image'],
    ['empty', "The cabinet's processes with none of its code"],
  ]) {
    const ms = medianOf(name);
    report(title, ms / blankMs, 1.7, 'x a blank window', `${ms} ms; a blank window: ${blankMs} ms`);
  }
});
