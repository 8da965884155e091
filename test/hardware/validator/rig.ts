import { expect } from 'vitest';
import { createValidator } from '../../../hardware/drivers.ts';
import { FakeTill, Rig } from '../rig.ts';

const DELAYS = { bootMs: 300, readMs: 250, stackMs: 700, returnMs: 350 };

/** A validator that is set up and accepting. */
export async function validatorRig(firmware, options = {}) {
  const till = new FakeTill();
  const rig = new Rig('validator', { delays: DELAYS, ...firmware }, (port, surroundings) => {
    const driver = createValidator({ protocol: firmware.protocol, ...options }, port, surroundings);
    driver.start(till.owner(surroundings.clock));
    driver.setAccepting(true);
    return driver;
  });
  const reach = async (condition) => expect(await rig.clock.until(condition)).toBe(true);
  rig.boot();
  await reach(() => till.fault !== undefined);
  await rig.clock.advance(500);
  return Object.assign(rig, {
    till,
    reach,
    /** Feeds a note, and gives its fate once all has come to rest. */
    async feed(note) {
      await reach(() => rig.simulator.isAccepting);
      const fate = await rig.clock.resolve(rig.simulator.insert(note));
      await rig.clock.advance(4000 + 4 * till.saveMs);
      return fate;
    },
    /** Feeds a note, and runs until it is at the place. */
    async feedTo(note, place) {
      void rig.simulator.insert(note);
      await reach(() => rig.simulator.place === place);
    },
  });
}
