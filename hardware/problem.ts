// Drivers speak in the catalogue's `device.` codes. The English goes with them, for logs and for JSON.
import type { DevicePhrase, DeviceProblem } from '../core/contract/device.ts';
import { remedyOf } from '../core/contract/phrases.ts';
import { english, type MessageCode } from '../locales/words.ts';

type Parameters = Readonly<Record<string, string | number>>;
export type DeviceCode = MessageCode extends infer Code ? (Code extends `device.${infer Name}` ? Name : never) : never;
type WithRemedy = DeviceCode extends infer Code ? (Code extends `${infer Name}.remedy` ? Name : never) : never;

export const phraseOf = (name: DeviceCode, parameters?: Parameters): DevicePhrase => ({
  code: `device.${name}`,
  ...parameters,
});

export const because = (why: DevicePhrase): Omit<DeviceProblem, 'remedy'> => ({ cause: english(why), why });

export function problemOf(name: WithRemedy, parameters?: Parameters): DeviceProblem {
  const why = phraseOf(name, parameters);
  return { ...because(why), remedy: english(remedyOf(why)) };
}
