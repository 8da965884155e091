import { createSlotHost } from '../../../hardware/drivers.ts';
import { toHex, withCrc } from '../../../hardware/link/bytes.ts';
import { MemoryWire } from '../../../hardware/link/memory-wire.ts';
import { silentLog, VirtualClock } from '../../support/virtual-clock.ts';
import { bytes } from '../rig.ts';
import { FakeCabinet } from './fake-cabinet.ts';

export const framed = (hex) => toHex(withCrc([...bytes(hex)]));
export const BUSY = '01 00';

/** A SAS driver at address 1, with a fake cabinet, on a wire whose far end is free. */
export function machineRig(clock, options = {}, log = silentLog) {
  const wire = new MemoryWire(clock);
  const cabinet = new FakeCabinet(clock);
  let scope;
  const rig = {
    clock,
    wire,
    cabinet,
    boot() {
      scope = clock.scope();
      cabinet.powerUp();
      rig.driver = createSlotHost({ address: 1, bonus: true, ...options }, wire.host, { clock: scope, log });
      rig.driver.start(cabinet.owner(scope));
    },
    kill() {
      scope.kill();
      wire.dropHost();
    },
  };
  rig.boot();
  return rig;
}

/** The same, with a test playing the host byte by byte. */
export async function scriptedRig(options, log) {
  const rig = machineRig(new VirtualClock(), options, log);
  rig.clock.epochMs = new Date(2026, 2, 15, 14, 30, 5).getTime();
  return Object.assign(rig, await scriptedHost(rig.clock, rig.wire), {
    async restart() {
      rig.kill();
      rig.boot();
      await rig.clock.advance(0);
    },
  });
}

export async function scriptedHost(clock, wire) {
  const heard = [];
  const { connection } = await wire.device.open({}, { data: (chunk) => heard.push(...chunk), closed() {} });

  /** Sends just these bytes, and gives all that comes back. */
  async function send(hex, waitMs = 40) {
    if (hex) connection.write(bytes(hex));
    await clock.advance(waitMs);
    return toHex(heard.splice(0));
  }
  /** Acknowledges the last reply first, in one piece with the poll, as saspy does. */
  const poll = (hex) => send(`82 ${hex}`);
  return {
    send,
    poll,
    /** Polls until the machine has no more to say. */
    async exceptions() {
      const codes = [];
      for (let code = await poll('81'); code !== '00' && codes.length < 200; code = await poll('81')) codes.push(code);
      return codes.join(' ');
    },
  };
}
