import { Document, parse, visit } from 'yaml';
import type { Books } from './books.ts';
import type { DiskReader } from './disk.ts';
import type { Files } from './files.ts';
import { FORMAT_VERSION, sha256 } from './format.ts';

export interface BankFile {
  readonly cabinet: string;
  /** The log record that wrote it, so that no two copies are alike. */
  readonly record: number;
  readonly banks: Books['banks'];
}

/** Null while there should be no file. */
export const bankFileOf = (files: Files, { banks, banksRecord }: Books): BankFile | null =>
  banksRecord === null ? null : { cabinet: files.name, record: banksRecord, banks };

export function renderBankFile(file: BankFile): string {
  const document = new Document({ version: FORMAT_VERSION, ...file }, { aliasDuplicateObjects: false });
  document.commentBefore = ' Ultimate X multipliers by game/tier/denomination/hands. Any edit blocks play.';
  visit(document, { Seq: (_key, node) => void (node.flow = true) });
  return document.toString({ flowCollectionPadding: false });
}

export const parseBankFile = (text: string): BankFile & { version: number } =>
  parse(text, { logLevel: 'error' }) as BankFile & { version: number };

export type BankVerdict =
  | { readonly state: 'good'; readonly text: string | null }
  /** Banks were expected, and the file is gone. */
  | { readonly state: 'missing' }
  | { readonly state: 'damaged'; readonly cause: string };

const MAX_BYTES = 1 << 20;
const READ_TRIES = 3;

function describeMismatch(text: string, books: Books): string {
  try {
    const { version, record, banks } = parseBankFile(text);
    if (version > FORMAT_VERSION) return `has format version ${version}, and this vpcab reads up to ${FORMAT_VERSION}`;
    if (typeof record !== 'number' || typeof banks !== 'object') return 'is corrupt';
    return books.banksRecord === null || record < books.banksRecord ? 'is an older copy' : 'has been edited';
  } catch {
    return 'is corrupt';
  }
}

/** Compares the bank file with the hash that the wallet holds. */
export async function judgeBank(
  disk: DiskReader,
  files: Files,
  books: Books,
  hash: string | null,
): Promise<BankVerdict> {
  for (let attempt = 1; ; attempt++) {
    try {
      const contents = await disk.read(files.bank, 0, MAX_BYTES);
      if (!contents) return hash === null ? { state: 'good', text: null } : { state: 'missing' };
      const text = contents.toString();
      if (sha256(contents) === hash) return { state: 'good', text };
      return { state: 'damaged', cause: `${files.bank} ${describeMismatch(text, books)}` };
    } catch (error) {
      const cause = `${files.bank} is unreadable (${(error as Error).message})`;
      if (attempt === READ_TRIES) return { state: 'damaged', cause };
    }
  }
}
