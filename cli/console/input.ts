import { createInterface } from 'node:readline';
import { MAX_LINE_LENGTH } from './parse.ts';

async function* typedLines(): AsyncGenerator<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: '> ' });
  let isOpen = true;
  terminal.on('close', () => (isOpen = false)).on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  try {
    terminal.prompt();
    for await (const line of terminal) {
      yield line;
      if (isOpen) terminal.prompt();
    }
  } finally {
    terminal.close();
  }
}

/** Keeps no more of an endless line than it takes to refuse it. */
async function* pipedLines(): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    const lines = (unfinished + (chunk as string)).split(/[\r\n]/);
    unfinished = lines.pop()!.slice(0, MAX_LINE_LENGTH + 1);
    yield* lines;
  }
  yield unfinished;
}

/** The lines of standard input. They end with it, also if it breaks, as a terminal's does when it hangs up. */
export async function* inputLines(prompts: boolean): AsyncGenerator<string> {
  try {
    yield* prompts ? typedLines() : pipedLines();
  } catch {
    // The same as the end of input.
  }
}
