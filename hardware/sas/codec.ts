import { hexByte } from '../link/bytes.ts';
import type { LineSettings } from '../link/port.ts';

/** A byte has eleven bits either way. With `none`, the first stop bit stands in for the wake-up bit, and reads as set. */
export const sasLine = (parity: 'none' | 'space' = 'space'): LineSettings => ({
  baud: 19_200,
  dataBits: 8,
  parity,
  stopBits: parity === 'none' ? 2 : 1,
});

/** With an address it makes a general poll, and from a machine a NACK. */
export const POLL_BIT = 0x80;
export const BROADCAST = 0x00;
export const CRC_BYTES = 2;
const TICKET_DIGITS = 18;

/** The long polls that the code names. Those that only read meters are in tables of their own. */
export const Poll = {
  lockOut: 0x01,
  enable: 0x02,
  soundOff: 0x03,
  soundOn: 0x04,
  gameSoundsOff: 0x05,
  billsOn: 0x06,
  billsOff: 0x07,
  handpay: 0x1b,
  eightMeters: 0x1c,
  machine: 0x1f,
  chosenMeters: 0x2f,
  lastBill: 0x48,
  ticketRecord: 0x4d,
  gameCount: 0x51,
  gameMeters: 0x52,
  game: 0x53,
  version: 0x54,
  selectedGame: 0x55,
  enabledGames: 0x56,
  cashOut: 0x57,
  validation: 0x58,
  ticketOffered: 0x70,
  redeem: 0x71,
  ticketOptions: 0x7b,
  ticketText: 0x7d,
  time: 0x7e,
  setTime: 0x7f,
  bonus: 0x8a,
  resetHandpay: 0x94,
  features: 0xa0,
} as const;

/** Packed BCD, most significant first. A number rolls over at the width. */
export function bcd(value: number | string, width: number): number[] {
  const digits = String(value)
    .padStart(width * 2, '0')
    .slice(-width * 2);
  return Array.from({ length: width }, (_, index) => parseInt(digits.slice(index * 2, index * 2 + 2), 16));
}

/** Null if a nibble is no digit. */
export function bcdDigits(bytes: Uint8Array): string | null {
  const digits = Array.from(bytes, hexByte).join('');
  return /^\d+$/.test(digits) ? digits : null;
}

export function bcdNumber(bytes: Uint8Array): number | null {
  const digits = bcdDigits(bytes);
  return digits === null ? null : Number(digits);
}

export const littleEndian16 = (value: number): number[] => [value & 0xff, (value >> 8) & 0xff];

export const zeros = (count: number): number[] => new Array<number>(count).fill(0);

export const withLength = (data: readonly number[]): number[] => [data.length, ...data];

/** MMDDYYYY and HHMMSS, in local time. */
export function bcdDateTime(timeMs: number): number[] {
  const time = new Date(timeMs);
  const pairs = (...values: number[]): number[] => values.flatMap((value) => bcd(value, 1));
  const date = [...pairs(time.getMonth() + 1, time.getDate()), ...bcd(time.getFullYear(), 2)];
  return [...date, ...pairs(time.getHours(), time.getMinutes(), time.getSeconds())];
}

export function parseDateTime(bytes: Uint8Array): number | null {
  const iso = bcdDigits(bytes)?.replace(/^(..)(..)(....)(..)(..)(..)$/, '$3-$1-$2T$4:$5:$6');
  const timeMs = Date.parse(iso ?? '');
  return Number.isNaN(timeMs) ? null : timeMs;
}

const NUMBER_CARRIERS: readonly number[] = [Poll.ticketRecord, Poll.validation, Poll.ticketOffered, Poll.redeem];

export const publicLength = (frame: Uint8Array): number =>
  frame.length > TICKET_DIGITS / 2 && NUMBER_CARRIERS.includes(frame[1]!) ? 3 : frame.length;
