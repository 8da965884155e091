import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { needsProgram, vpcabArguments } from './programs.ts';
import { eventually } from './pty.ts';

/** Runs `vpcab simulate --json` until the test ends. */
export async function startSimulate(context, ...args) {
  needsProgram(context, 'socat');
  const child = spawn(process.execPath, [...vpcabArguments, 'simulate', '--json', ...args]);
  const exited = once(child, 'exit');
  onTestFinished(async () => void (child.kill(), await exited));
  const said = [];
  createInterface({ input: child.stdout }).on('line', (line) => said.push(JSON.parse(line)));
  const all = (type) => said.filter((line) => line.type === type);
  await eventually(() => all('ready').length).toBe(1);
  return {
    child,
    exited,
    all,
    /** Types a line, and gives its answer. */
    async type(line) {
      const from = said.length;
      const answer = () => said.slice(from).find((one) => 'ok' in one && !one.waiting);
      child.stdin.write(`${line}\n`);
      await eventually(answer).toBeDefined();
      return answer();
    },
  };
}
