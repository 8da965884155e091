import { hash } from 'node:crypto';

/** The format of every stored file. A file of a later version is refused and left as it is. */
export const FORMAT_VERSION = 1;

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

export function refuseNewer(file: string, version: unknown): void {
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new Damage(file, `has format version ${version}, and this vpcab reads up to ${FORMAT_VERSION}`, true);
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
export function seal(fields: object): string {
  const body = JSON.stringify({ version: FORMAT_VERSION, ...fields });
  return `${body.slice(0, -1)},"checksum":"${sha256(body)}"}`;
}

/** The fields of a sealed line, or null if it is not intact. */
export function unseal<T>(file: string, text: string): T | null {
  const { checksum, ...body } = parseObject(text) ?? {};
  refuseNewer(file, body.version);
  const { version: _version, ...fields } = body;
  return checksum === sha256(JSON.stringify(body)) ? (fields as T) : null;
}
