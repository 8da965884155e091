import type { DeviceFault } from '../contract/device.ts';
import type { Context } from './context.ts';
import type { Live } from './live.ts';

/** Notes a device's state, and logs it if it is news: a device that is well from the start is none. */
export function reportFault(cx: Context, device: keyof Live['faults'], fault: DeviceFault | null): boolean {
  const isNews = cx.live.faults[device]?.kind !== fault?.kind;
  cx.live.faults[device] = fault;
  if (isNews) cx.logEvent(fault ? `${device}_fault` : `${device}_ready`, fault?.cause);
  return isNews;
}
