// What /proc says of the processes that a test started. Linux only.
import { readdirSync, readFileSync } from 'node:fs';

/** A process may end at any moment. */
function unlessEnded(act, fallback) {
  try {
    return act();
  } catch {
    return fallback;
  }
}

const read = (path) => readFileSync(`/proc/${path}`, 'utf8');

function describe(pid) {
  const [state, parent, group] = read(`${pid}/stat`).split(') ').at(-1).split(' ');
  const command = read(`${pid}/cmdline`).replaceAll('\0', ' ');
  const kill = (signal) => void unlessEnded(() => process.kill(pid, signal));
  return state === 'Z' ? [] : [{ pid, parent: Number(parent), group: Number(group), command, kill }];
}

const living = () =>
  readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? unlessEnded(() => describe(Number(name)), []) : []));

export const processGroup = (leader) => living().filter(({ group }) => group === leader);

/** The processes that a process started, and theirs in turn. */
export function descendantsOf(root) {
  const all = living();
  const below = (pid) => all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(root);
}

export const threadsOf = (pid) =>
  unlessEnded(() => readdirSync(`/proc/${pid}/task`), []).map((thread) =>
    unlessEnded(() => read(`${pid}/task/${thread}/comm`).trim(), ''),
  );
