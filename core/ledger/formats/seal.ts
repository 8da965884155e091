import { hash } from 'node:crypto';

export const sha256 = (data: string | Buffer): string => hash('sha256', data);

/** A stored file that cannot be trusted. The message names the file. */
export class Damage extends Error {
  constructor(
    readonly file: string,
    problem: string,
    readonly isNewerFormat = false,
  ) {
    super(`${file} ${problem}`);
  }
}

/** For a `catch`: a damaged file counts as absent, and a disk that fails is still an error. */
export function orNone(error: unknown): null {
  if (error instanceof Damage) return null;
  throw error;
}

/** A file of a later version than `known` is refused, and left as it is. */
export function refuseNewer(file: string, version: unknown, known: number): void {
  if (typeof version === 'number' && version > known) {
    throw new Damage(file, `has format version ${version}, and this vpcab reads up to ${known}`, true);
  }
}

/** The JSON object in the text, or null if it holds anything else. */
export function parseObject(text: string): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && !Array.isArray(value) ? (value as Record<string, unknown> | null) : null;
  } catch {
    return null;
  }
}

/** One line of JSON: the format version, the fields, and a checksum over both. */
export function seal(version: number, fields: object): string {
  const body = JSON.stringify({ version, ...fields });
  return `${body.slice(0, -1)},"checksum":"${sha256(body)}"}`;
}

/** The version and fields of a sealed line, or null if it is not intact. */
export function unseal<T>(file: string, text: string, known: number): (T & { readonly version: number }) | null {
  const { checksum, ...body } = parseObject(text) ?? {};
  refuseNewer(file, body.version, known);
  return checksum === sha256(JSON.stringify(body)) ? (body as T & { version: number }) : null;
}
