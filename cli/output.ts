import { stripVTControlCharacters } from 'node:util';
import { eastAsianWidth } from 'get-east-asian-width';
import { FIGURE } from '../core/contract/format.ts';

/** In columns. Terminals draw Chinese two wide, and the suit signs one. */
export const widthOf = (text: string): number =>
  [...stripVTControlCharacters(text)].reduce((sum, sign) => sum + eastAsianWidth(sign.codePointAt(0)!), 0);

/** Makes text from a file or a user safe for a terminal: control characters are shown, not obeyed. */
export const plain = (text: string): string =>
  text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, (sign) => `\\u{${sign.codePointAt(0)!.toString(16)}}`);

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** Writes to standard error, so that `--json` output stays pure. */
export function warn(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

/** Returns a function that shows how far a long job is, on standard error, and only on a terminal or every 5 s. */
export function progress(label: string): (done: number, total: number) => void {
  const { isTTY } = process.stderr;
  let shownAt = performance.now();
  return (done, total) => {
    if (done >= total && isTTY) process.stderr.write('\r\x1b[K');
    if (done >= total || performance.now() - shownAt < (isTTY ? 100 : 5000)) return;
    shownAt = performance.now();
    process.stderr.write(`${isTTY ? '\r' : ''}${label}: ${done} of ${total}${isTTY ? '' : '\n'}`);
  };
}

/** Lines up rows of cells. Columns that hold only figures are set to the right. */
export function table(rows: readonly (readonly string[])[]): string {
  const columns = (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] ?? ''));
  const widths = columns.map((cells) => Math.max(...cells.map((cell) => widthOf(cell))));
  const numeric = columns.map((cells) => cells.slice(1).every((cell) => FIGURE.test(cell)));
  const pad = (cell: string, column: number): string => {
    const room = ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
    return numeric[column] ? room + cell : cell + room;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
