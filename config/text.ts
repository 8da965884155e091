import { closeSync, openSync, readSync } from 'node:fs';
import iconv from 'iconv-lite';
import type * as Detector from 'jschardet';
import { createRequire } from 'node:module';

export const MAX_FILE_BYTES = 1_000_000;

/** What editors save: Unicode, and what Windows calls ANSI. */
const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'];
/** The detector has other names for the forms with a byte order mark. */
const DETECTION = { includeEncodings: [...ENCODINGS, 'utf-8-sig', 'utf-16'], maxBytes: MAX_FILE_BYTES };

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

/** Null if the bytes are not text. The detector takes a tenth of a second to load, so it waits until it is needed. */
export const encodingOf = (bytes: Buffer): string | null =>
  (createRequire(import.meta.url)('jschardet') as typeof Detector).chardet.detect(bytes, DETECTION).encoding;

export const decode = (bytes: Buffer, encoding: string | null = encodingOf(bytes)): string | null =>
  encoding && iconv.decode(bytes, encoding.replace(/-sig$/i, ''));

/** Encodes an edit of a file's text in the one form that gives the file's own bytes back. */
export function encodeLike(original: Buffer, edited: string): Buffer {
  const text = decode(original) ?? '';
  for (const encoding of ENCODINGS) {
    for (const addBOM of [false, true]) {
      if (iconv.encode(text, encoding, { addBOM }).equals(original)) return iconv.encode(edited, encoding, { addBOM });
    }
  }
  throw new Error('The file holds bytes that are not text, and so cannot be rewritten. Save it as UTF-8.');
}

/** Evens out what word processors, chats and old systems leave in a file. Every character keeps its place. */
export const tidy = (text: string): string =>
  text
    .replace(/\r(?!\n)/g, '\n')
    .replace(/^```/gm, '#``')
    .replace(/[\u00a0\u2007\u202f]/g, ' ')
    // eslint-disable-next-line no-control-regex -- the end-of-file mark of DOS
    .replace(/\u001a(?=\s*$)/, ' ');
