export const hexByte = (byte: number): string => byte.toString(16).toUpperCase().padStart(2, '0');

export const toHex = (bytes: Iterable<number>): string => Array.from(bytes, hexByte).join(' ');

export const asciiBytes = (text: string): number[] => Array.from(text, (sign) => sign.charCodeAt(0) & 0x7f);

/** A device's bytes as text that is safe to show: all but printable ASCII is left out. */
export const asciiText = (bytes: Iterable<number>): string =>
  String.fromCharCode(...Array.from(bytes).filter((byte) => byte >= 0x20 && byte < 0x7f));

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

export function joinBytes(first: Uint8Array, second: Uint8Array): Uint8Array {
  if (first.length === 0) return second;
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

export const NO_BYTES: Uint8Array = new Uint8Array(0);

const CRC_TABLE = Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0x8408 : crc >>> 1;
  return crc;
});

/** CRC-16/KERMIT, which ID-003 and SAS share. A frame that ends in its own CRC gives zero. */
export function crc16(bytes: Iterable<number>, start = 0): number {
  let crc = start;
  for (const byte of bytes) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ byte) & 0xff]!;
  return crc;
}

export function withCrc(bytes: readonly number[]): Uint8Array {
  const crc = crc16(bytes);
  return Uint8Array.of(...bytes, crc & 0xff, crc >>> 8);
}
