import { readdirSync, readFileSync } from 'node:fs';

function describe(pid) {
  try {
    const parent = Number(/^PPid:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
    const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
    const kill = (signal) => {
      try {
        process.kill(pid, signal);
      } catch {
        // It has ended by itself.
      }
    };
    return [{ pid, parent, command, kill }];
  } catch {
    return [];
  }
}

/** The processes that a process started, and theirs in turn. Linux only. */
export function descendantsOf(root) {
  const all = readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? describe(Number(name)) : []));
  const below = (pid) => all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(root);
}
