// One Ultimate X settlement against the same three writes in Debian's SQLite, by turns on one file system.
import { spawn } from 'node:child_process';
import { fdatasyncSync, openSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { writeRecord } from '../core/ledger/formats/record.ts';
import { benchFolder } from './folder.ts';
import { LedgerPlayer } from './ledgers.ts';
import { quantile, report } from './report.ts';

/** V8 goes on compiling for some thousands of commits, and its threads then delay a commit now and then. */
const WARM_UP = Number(process.env.VPCAB_BENCH_WARM_UP ?? 200);
const COMMITS = 2000;
const folder = benchFolder();
// Debian's Python links Debian's libsqlite3, and has a finer clock than the sqlite3 shell.
const script = new URL('sqlite_baseline.py', import.meta.url).pathname;
const sqlite = spawn('/usr/bin/python3', [script, join(folder, 'baseline.db')], { stdio: ['pipe', 'pipe', 'inherit'] });
const answers = createInterface({ input: sqlite.stdout })[Symbol.asyncIterator]();
const version = (await answers.next()).value;

async function timeSqlite(texts) {
  sqlite.stdin.write(`${JSON.stringify(texts)}\n`);
  return Number((await answers.next()).value);
}

/** The writes and syncs that a commit needs, with no ledger and no second thread. This is the disk's own share. */
function bareCommitsIn(folder) {
  const [journal, wallet, bank] = ['journal', 'wallet', 'bank'].map((name) => openSync(join(folder, name), 'w'));
  const log = openSync(join(folder, 'log'), 'a');
  return ([walletText, bankText, record]) => {
    const startMs = performance.now();
    writeSync(journal, walletText + bankText, 0);
    fdatasyncSync(journal);
    writeSync(log, record);
    writeSync(bank, bankText, 0);
    writeSync(wallet, walletText, 0);
    for (const file of [log, bank, wallet]) fdatasyncSync(file);
    writeSync(journal, 'clear', 0);
    fdatasyncSync(journal);
    return performance.now() - startMs;
  };
}

const player = await LedgerPlayer.open(folder);
const ours = [];
const theirs = [];
const stored = [];
for (let commit = -WARM_UP; commit < COMMITS; commit++) {
  const timed = await player.timeSettlement();
  const { wallet, bank } = player.ledger.files;
  const texts = await Promise.all([wallet, bank].map(async (file) => String(await player.disk.read(file)).trim()));
  texts.push(writeRecord(timed.settlement));
  const baselineMs = await timeSqlite(texts);
  if (commit < 0) continue;
  ours.push(timed.ms);
  theirs.push(baselineMs);
  stored.push(texts);
}

const timeBareCommit = bareCommitsIn(folder);
const bare = [];
const besideBare = [];
for (const texts of stored) {
  bare.push(timeBareCommit(texts));
  besideBare.push(await timeSqlite(texts));
}
sqlite.stdin.end();
await player.close();
rmSync(folder, { recursive: true });

for (const [title, times, baselineTimes] of [
  ['Settlement', ours, theirs],
  ['Its writes and syncs alone', bare, besideBare],
]) {
  for (const [name, [share, limit]] of Object.entries({ median: [0.5, 0.9], p99: [0.99, 1.3] })) {
    const own = quantile(times, share);
    const baseline = quantile(baselineTimes, share);
    const detail = `${own.toFixed(2)} ms against ${baseline.toFixed(2)} ms`;
    report(`${title}, ${name}`, own / baseline, limit, `x SQLite ${version}`, detail);
  }
}
