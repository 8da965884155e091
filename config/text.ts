import { closeSync, openSync, readSync } from 'node:fs';

export const MAX_FILE_BYTES = 1_000_000;

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'latin1';

/** A file's text, with what is needed to write it back the way it was saved. */
export interface SavedText {
  readonly text: string;
  readonly encoding: Encoding;
  readonly hasByteOrderMark: boolean;
}

/** Reads one byte past the limit and no more, so that an endless file is refused as quickly as a large one. */
export function readLimited(file: string): Buffer {
  const bytes = Buffer.alloc(MAX_FILE_BYTES + 1);
  const descriptor = openSync(file, 'r');
  try {
    let length = 0;
    for (let read = 1; read > 0 && length < bytes.length; length += read) {
      read = readSync(descriptor, bytes, length, bytes.length - length, null);
    }
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

function guessEncoding([first, second]: Buffer): Encoding {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

export function decode(bytes: Buffer): SavedText {
  let encoding = guessEncoding(bytes);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: encoding === 'utf-8', ignoreBOM: true }).decode(bytes);
  } catch {
    // Not UTF-8, so it was saved as what Windows calls ANSI.
    [encoding, text] = ['latin1', bytes.toString('latin1')];
  }
  return { text: text.replace(/^\ufeff/, ''), encoding, hasByteOrderMark: text.startsWith('\ufeff') };
}

export function encode({ text, encoding, hasByteOrderMark }: SavedText): Buffer {
  const marked = (hasByteOrderMark ? '\ufeff' : '') + text;
  return encoding === 'utf-16be' ? Buffer.from(marked, 'utf-16le').swap16() : Buffer.from(marked, encoding);
}

/** Evens out what word processors, chats and old systems leave in a file. Every character keeps its place. */
export const tidy = (text: string): string =>
  text
    .replace(/\r(?!\n)/g, '\n')
    .replace(/^```/gm, '#``')
    .replace(/[\u00a0\u2007\u202f]/g, ' ')
    // eslint-disable-next-line no-control-regex -- the end-of-file mark of DOS
    .replace(/\u001a(?=\s*$)/, ' ');
