// The exact analysis, in units of P: the time that the package phe takes to evaluate all 2,598,960 hands, warm.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { packageRoot } from '../config/shipped.ts';
import { report } from './report.ts';

// Inside the package, where the bundle finds config/. Bundled as the product is: tsx would add its own time and memory.
mkdirSync(join(packageRoot, 'out'), { recursive: true });
const outDir = mkdtempSync(join(packageRoot, 'out', 'math-bench-'));

/** The quickest of a few new processes: other work on the machine can only add time. */
function measure(args, runs = 5) {
  const run = () => JSON.parse(execFileSync(process.execPath, [join(outDir, 'math-job.js'), ...args.split(' ')]));
  return Array.from({ length: runs }, run).sort((a, b) => a.wallMs - b.wallMs)[0];
}

try {
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: ['zod'] },
    build: { ssr: join(packageRoot, 'bench/math-job.ts'), outDir, target: 'node20' },
  });
  const unitMs = measure('phe').wallMs;
  console.log(`P = ${unitMs.toFixed(1)} ms`);
  const show = (name, limit, { wallMs, cpuMs, peakMb }) => {
    const [wall, cpu] = [wallMs, cpuMs].map((ms) => Number(ms.toPrecision(3)));
    report(name, wallMs / unitMs, limit, 'P', `wall ${wall} ms, CPU ${cpu} ms, peak ${peakMb.toFixed(0)} MB`);
  };

  show('Scoring all hands', 0.5, measure('score'));
  // Joker Poker has the most to count.
  for (const game of ['jacks_or_better', 'joker_poker']) {
    const schedule = measure(`schedule classic ${game}`);
    show(`One schedule from cold, ${game}`, 3, schedule);
    report('  its memory', schedule.peakMb, 150, 'MB');
    show(`Ten-hand Ultimate X from cold, ${game}`, 10, measure(`feature ultimate_x_multi ${game} 10`));
  }
  show('All 192 editions', 200, measure('all', 1));
  show('A hint', 0.001, measure('hint', 1));
  show('A hint, ten-hand Ultimate X', 0.001, measure('hint ultimate_x_multi jacks_or_better 10', 1));
} finally {
  rmSync(outDir, { recursive: true });
}
