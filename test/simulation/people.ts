// The player and the attendant of the simulation. The attendant looks in the box and at the paper, and tells the truth.
import assert from 'node:assert/strict';

export const hasLock = (world, kind) => world.cabinet?.view.locks.some((lock) => lock.kind === kind);

export async function feed(world, model, note) {
  const { validator } = world.bench;
  await world.until(() => validator.isAccepting, 1000);
  // Nobody feeds a second note while the machine is still deciding about the first.
  if (!world.process || !validator.isAccepting || world.books.note || world.books.uncertainNotes[0]) return;
  model.fedNote();
  await world.insert(note);
}

export async function asStaff(world, model, command, attempt = command) {
  if (!world.process) return undefined;
  if (!world.cabinet.keys.has('operator')) await world.turnKey('operator');
  if (!world.process) return undefined;
  model.attempt = attempt;
  const reply = await world.send(command);
  // If the answer was lost, the command may still have taken effect.
  if (reply && world.process && (reply.ok || !hasLock(world, 'storage'))) model.attempt = null;
  return reply;
}

/** Applies the remedy of one lock. False if none needs staff. */
export async function attend(world, model) {
  const { random, books, bench } = world;
  if (hasLock(world, 'storage')) {
    await world.turnKey('operator');
    await world.send({ type: 'retry_storage' });
    await world.wait(1000);
  } else if (hasLock(world, 'starting')) await world.wait(1000);
  else if (hasLock(world, 'note_uncertain')) {
    // Whoever opens the validator first clears its path.
    bench.validator.clear();
    await world.until(() => bench.validator.place === 'empty', 15_000);
    if (!world.process || bench.validator.place !== 'empty') return true;
    const { note } = books.uncertainNotes[0];
    await asStaff(world, model, { type: 'decide_note', credits: note && model.lastNoteIsBoxed ? note.credits : 0 });
  } else if (hasLock(world, 'ticket_uncertain')) {
    bench.printer.clear();
    await world.wait(500);
    if (!world.process) return true;
    model.followDevices();
    const { number, issuer } = books.ticket;
    const choices = [
      'reprint',
      ...(model.printed.has(number) ? ['confirm'] : []),
      ...(issuer === 'cabinet' ? ['void'] : []),
    ];
    const command = { type: 'ticket', action: choices[random(choices.length)] };
    await asStaff(world, model, command, { ...command, number });
    await world.until(() => !world.view.busy, 30_000);
  } else if (hasLock(world, 'handpay')) {
    await asStaff(world, model, { type: 'handpay', to: random(3) ? 'hand' : 'meter' });
  } else return false;
  return true;
}

export async function cashOut(world) {
  await world.send({ type: 'cash_out' });
  await world.until(() => !world.view.busy, 30_000);
}

/** With the faults over, every lock must yield to its remedy, and the machine must play and pay again. */
export async function proveAlive(world, model) {
  const calm = async () => {
    for (let tries = 0; tries < 100; tries++) {
      if (await attend(world, model)) continue;
      // A bonus waits for the round to end.
      const isHostDone = world.view.roundOpen || world.hosted?.isIdle !== false;
      if (!world.view.locks[0] && !world.view.busy && isHostDone) return;
      await world.wait(2000);
    }
    assert.fail(`the cabinet stays locked or busy: ${JSON.stringify([world.view.locks, world.view.busy])}`);
  };
  const succeed = async (command) => assert.deepEqual((await world.send(command))?.error, undefined);

  if (!world.process) await world.start();
  await calm();
  if (world.view.roundOpen) await succeed({ type: 'draw' });
  await calm();
  await cashOut(world);
  await calm();
  await world.wait(3000);

  const { credits } = world.view;
  if (credits + 100 <= world.settings.limits.credits) {
    await feed(world, model, 100);
    assert.equal(world.view.credits, credits + 100, 'the cabinet takes no bill');
  }
  for (const command of [{ type: 'feature', on: false }, { type: 'denomination', credits: 1 }, { type: 'bet_clear' }])
    await succeed(command);
  for (const command of [{ type: 'bet', coins: 1 }, { type: 'deal' }, { type: 'draw' }]) await succeed(command);
  for (let tries = 0; tries < 50 && (tries === 0 || world.view.credits > 0); tries++) {
    await calm();
    await cashOut(world);
    await calm();
  }
  assert.equal(world.view.credits, 0, 'the cabinet does not cash out');
  const report = await world.audit();
  assert.deepEqual(report.problems, []);
}
