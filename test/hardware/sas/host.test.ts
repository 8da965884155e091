import { expect, test } from 'vitest';
import { seededRandom } from '../../../core/game/random.ts';
import { SasHostSimulator } from '../../../hardware/sas/simulator.ts';
import { VirtualClock } from '../../support/virtual-clock.ts';
import { machineRig } from './rig.ts';

async function floor(options = {}, hostOptions = {}) {
  const clock = new VirtualClock();
  const host = new SasHostSimulator(clock, hostOptions);
  const rigs = [machineRig(clock, options), machineRig(clock, options)];
  for (const [index, rig] of rigs.entries()) rig.hosted = await host.connect(rig.wire.device, 1, `machine ${index}`);
  await clock.advance(500);
  return { clock, host, rigs };
}

test('orders reach the machine, and closing leaves no timer', async () => {
  const { clock, host, rigs } = await floor();
  const [{ hosted, cabinet }] = rigs;
  await clock.resolve(hosted.set('lockOut'));
  cabinet.books.handpay = { credits: 200_000, reason: 'win' };
  cabinet.notice({ kind: 'handpay', ...cabinet.books.handpay });
  const orders = [hosted.payBonus(500), hosted.payBonus(500), hosted.payBonus(400_000), hosted.resetHandpay()];
  expect(await clock.resolve(Promise.all(orders))).toEqual([true, true, false, true]);
  expect(await clock.resolve(hosted.readMeters())).toMatchObject({ credits: 201_000, bonuses: 1000 });
  expect([cabinet.controls.lockedOut, hosted.books.handpays]).toEqual([true, [{ credits: 200_000, reason: 'win' }]]);
  await Promise.all([host.close(), ...rigs.map((rig) => rig.driver.stop())]);
  await clock.advance(20);
  expect(clock.pendingTimers).toBe(0);
});

test('a machine without bonuses is not sent one', async () => {
  const { clock, rigs } = await floor({ bonus: false });
  expect(await clock.resolve(rigs[0].hosted.payBonus(500))).toBe(false);
});

test.each(['power cuts', 'an unkind host', 'an unkind host and power cuts', 'lost and damaged frames'])(
  "through %s, the host's books equal the cabinets'",
  async (trouble) => {
    const totals = { bonuses: 0, ticketOut: 0, ticketIn: 0 };
    const isNoisy = trouble.includes('frames');
    for (let seed = 0; seed < 25; seed++) {
      const random = seededRandom(seed);
      const { clock, host, rigs } = await floor({}, trouble.includes('unkind') ? { unkind: random } : {});
      // One mishap to an exchange: a host that misses every try and polls on has, by the protocol, acknowledged.
      let struckAtMs = -Infinity;
      const noise = (chunk) => {
        if (clock.now - struckAtMs < 250 || random(8) > 0) return [chunk];
        struckAtMs = clock.now;
        if (chunk.length <= 4 || random(2) === 0) return [];
        chunk[3 + random(chunk.length - 3)] ^= 1 << random(8);
        return [chunk];
      };
      for (const { wire } of rigs) Object.assign(wire, { latencyMs: 2, noise: isNoisy ? noise : null });
      for (let step = 0; step < 60; step++) {
        const rig = rigs[random(2)];
        const { cabinet } = rig;
        const printed = rigs.flatMap((one) => one.cabinet.validated);
        // A commit that outlasts two of the host's three tries would be a second mishap.
        cabinet.saveMs = random(4) ? random(10) : random(isNoisy ? 150 : 400);
        cabinet.queueMs = random(4) ? 0 : random(40);
        if (cabinet.pending) cabinet.finishTicket(random(4) > 0);
        // Poll 8A has no serial number, so across a cut only its amount tells a new bonus from a repeat.
        else if (step % 3 === 0) void rig.hosted.payBonus(trouble.includes('cuts') ? 500 + step : 500);
        else if (step % 3 === 1 && !cabinet.books.cashOutWanted) cabinet.cashOut(1 + random(9999));
        else if (printed.length > 0 && !cabinet.books.ticketOffered) cabinet.offer(printed[random(printed.length)]);
        await clock.advance(random(250));
        if (trouble.includes('cuts') && random(2) === 0) {
          rig.kill();
          await clock.advance(random(400));
          rig.boot();
        }
      }
      host.calm();
      for (const { wire } of rigs) wire.noise = null;
      for (const { cabinet } of rigs) Object.assign(cabinet, { saveMs: 2, queueMs: 0 });
      for (let turn = 0; turn < 4; turn++) {
        await clock.advance(5000);
        for (const { cabinet } of rigs) if (cabinet.pending) cabinet.finishTicket(true);
      }
      await clock.advance(2000);
      for (const { hosted, cabinet } of rigs) {
        const { bonuses, ticketOut, ticketsOut, ticketIn, ticketsIn } = cabinet.books.meters;
        expect(hosted.books, `seed ${seed}`).toMatchObject({ ticketOut, ticketsOut, ticketIn, ticketsIn });
        expect(bonuses, `seed ${seed}`).toBeGreaterThanOrEqual(hosted.books.bonuses);
        expect(bonuses, `seed ${seed}`).toBeLessThanOrEqual(hosted.books.bonuses + hosted.books.bonusesUnanswered);
        for (const name of Object.keys(totals)) totals[name] += hosted.books[name];
      }
      const redeemed = host.tickets.filter((ticket) => ticket.state === 'redeemed');
      expect(redeemed.length).toBe(rigs[0].hosted.books.ticketsIn + rigs[1].hosted.books.ticketsIn);
    }
    expect(Math.min(...Object.values(totals))).toBeGreaterThan(0);
  },
);
