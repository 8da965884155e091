import { asciiText } from '../link/bytes.ts';
import type { LineSettings } from '../link/port.ts';

export const FIRMATA_LINE: LineSettings = { baud: 57_600, dataBits: 8, parity: 'none' };

export const Code = {
  portValue: 0x90,
  reportAnalog: 0xc0,
  reportPort: 0xd0,
  analogValue: 0xe0,
  sysex: 0xf0,
  pinMode: 0xf4,
  pinValue: 0xf5,
  endSysex: 0xf7,
  version: 0xf9,
  reset: 0xff,
} as const;
export const Sysex = { pinStateQuery: 0x6d, pinState: 0x6e, text: 0x71, firmware: 0x79 } as const;
export const Mode = { input: 0x00, output: 0x01, pullUp: 0x0b } as const;

/** Ending a sysex first frees a board that was left in the middle of one. */
export const ASK_VERSION = [Code.endSysex, Code.version];

/**
 * A Mega's boot loader that has heard any byte waits for more, and never starts the firmware while bytes keep coming.
 * This is STK500v2's "leave programming mode", which ends that. To Firmata it is stray data, which it skips.
 */
export const LEAVE_BOOT_LOADER = [Code.endSysex, 0x1b, 0x01, 0x00, 0x03, 0x0e, 0x11, 0x01, 0x01, 0x06];
export const BOOT_LOADER_REPLY_BYTES = 8;
/** Opening the port resets most boards. One that has not spoken after this long was not reset. */
export const BOOT_MS = 4000;

const MOST_MESSAGE_BYTES = 256;

export const portOf = (pin: number): number => pin >> 3;
export const maskOf = (pin: number): number => 1 << (pin & 7);

export const setPinMode = (pin: number, mode: number): number[] => [Code.pinMode, pin, mode];
export const setPin = (pin: number, isHigh: boolean): number[] => [Code.pinValue, pin, isHigh ? 1 : 0];
export const reportPort = (port: number): number[] => [Code.reportPort + port, 1];
export const sysex = (...body: number[]): number[] => [Code.sysex, ...body, Code.endSysex];
export const portValue = (port: number, value: number): number[] => [Code.portValue + port, value & 0x7f, value >> 7];

/** Splits a stream into messages. A command byte abandons an unfinished one, and stray data is skipped. */
export class MessageReader {
  readonly #versionBytes: number;
  #message: number[] = [];
  #strayBytes = 0;

  /** The version message is a bare question from the host, and has two data bytes from the board. */
  constructor(from: 'host' | 'board') {
    this.#versionBytes = from === 'host' ? 1 : 3;
  }

  get keptBytes(): number {
    return this.#message.length;
  }

  /** How many bytes were part of no message, since the last call. */
  takeStrayBytes(): number {
    const count = this.#strayBytes;
    this.#strayBytes = 0;
    return count;
  }

  read(chunk: Uint8Array): Uint8Array[] {
    const messages: Uint8Array[] = [];
    for (const byte of chunk) {
      const endsSysex = byte === Code.endSysex && this.#message[0] === Code.sysex;
      if (byte >= 0x80 && !endsSysex) this.#abandon();
      const isStray = byte < 0x80 && this.#message.length === 0;
      this.#message.push(byte);
      if (isStray || this.#message.length >= MOST_MESSAGE_BYTES) this.#abandon();
      else if (endsSysex || this.#message.length === this.#lengthOf(this.#message[0]!)) {
        messages.push(Uint8Array.from(this.#message.splice(0)));
      }
    }
    return messages;
  }

  #abandon(): void {
    this.#strayBytes += this.#message.splice(0).length;
  }

  #lengthOf(command: number): number {
    if (command === Code.sysex) return Infinity;
    if (command === Code.version) return this.#versionBytes;
    if (command === Code.pinMode || command === Code.pinValue) return 3;
    if (command > Code.sysex) return 1;
    return command >= Code.reportAnalog && command < Code.analogValue ? 2 : 3;
  }
}

export type BoardMessage =
  | { readonly type: 'version'; readonly major: number; readonly minor: number }
  | { readonly type: 'firmware'; readonly name: string }
  | { readonly type: 'port'; readonly port: number; readonly value: number }
  /** The mode is null for a pin that the board does not have. */
  | { readonly type: 'pin'; readonly pin: number; readonly mode: number | null }
  /** An analog value or a text, which another program may have left the board sending. */
  | { readonly type: 'other' }
  | { readonly type: 'nonsense' };

export function decodeFromBoard(message: Uint8Array): BoardMessage {
  const [command = 0, first = 0, second = 0, third = 0] = message;
  if (command === Code.version) return { type: 'version', major: first, minor: second };
  if ((command & 0xf0) === Code.portValue && second <= 1) {
    return { type: 'port', port: command & 0x0f, value: first | (second << 7) };
  }
  if (command === Code.sysex && first === Sysex.pinState && message.length >= 4) {
    return { type: 'pin', pin: second, mode: message.length > 4 ? third : null };
  }
  if (command === Code.sysex && first === Sysex.firmware && message.length >= 5) {
    return { type: 'firmware', name: `${asciiText(message.subarray(4, -1))} ${second}.${third}` };
  }
  const isOther = (command & 0xf0) === Code.analogValue || (command === Code.sysex && first === Sysex.text);
  return { type: isOther ? 'other' : 'nonsense' };
}
