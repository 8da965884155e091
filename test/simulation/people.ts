// The player and the attendant of the simulation. In an unkind life the attendant is sometimes wrong.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { claimOf } from '../../core/features/play/state.ts';

export const hasLock = (world, kind) => world.cabinet?.view.locks.some((lock) => lock.kind === kind);

export async function feed(world, model, note) {
  const { validator } = world.bench;
  await world.until(() => validator.isAccepting, 1000);
  // Nobody feeds a second note while the machine is still deciding about the first.
  if (!world.process || !validator.isAccepting || world.books.cashIn.pending || world.books.cashIn.uncertain[0]) return;
  model.fedNote(note);
  await world.insert(note);
}

/** The disk may fail between the look at a button and its press, and a search may find nothing. */
const MISCHANCES = ['not_saved', 'storage_busy', 'closing', 'log_unreadable', 'no_such_round'];

export const litButtonsOf = (world) => world.cabinet?.view.staff?.actions.filter((one) => !one.unavailable) ?? [];

/** If a lit button of the open page sends this command, the command must not be refused. */
export async function asStaff(world, model, command, attempt = command) {
  if (!world.process) return undefined;
  if (!world.cabinet.keys.has('operator')) await world.turnKey('operator');
  if (!world.process) return undefined;
  model.attempt = attempt;
  const isLit = () => litButtonsOf(world).some(({ does }) => isDeepStrictEqual(does, command));
  const wasLit = isLit();
  const reply = await world.send(command);
  const isRefused = reply?.ok === false && !reply.isUnknown && !MISCHANCES.includes(reply.code);
  assert(!(wasLit && isRefused && isLit()), `the lit button for ${command.type} was refused: ${reply?.error}`);
  if (wasLit && reply?.ok) world.buttonsPressed.add(command.type);
  // If the answer was lost, the command may still have taken effect.
  if (reply && world.process && !reply.isUnknown) model.attempt = null;
  return reply;
}

const errs = (world) => world.options.isUnkind && world.random(4) === 0;

async function decideNote(world, model) {
  const { validator } = world.bench;
  const isCareless = errs(world);
  if (!isCareless) {
    // Whoever opens the validator first clears its path.
    validator.clear();
    await world.until(() => validator.place === 'empty', 15_000);
    if (!world.process || validator.place !== 'empty') return;
  }
  const { note } = world.books.cashIn.uncertain[0] ?? {};
  const { isLastBoxed, lastValue } = model.notes;
  const wasCredited = world.books.cashIn.last?.isCredited;
  // Of a note that nobody recorded, staff can only count the box against the books.
  const isInBox = note ? (isCareless && !note.ticket ? !isLastBoxed : isLastBoxed) : false;
  if (!note && isLastBoxed && wasCredited)
    return void (await asStaff(world, model, { type: 'decide_note', credits: 0 }));
  model.notes.staffSay(isInBox);
  await asStaff(world, model, { type: 'decide_note', credits: isInBox ? lastValue : 0 });
}

async function decideTicket(world, model) {
  const { random, books, bench } = world;
  const isMended = random(3) > 0;
  if (isMended) bench.printer.clear();
  await world.wait(500);
  if (!world.process) return;
  model.followDevices();
  const { number } = books.cashOut.ticket;
  const choices = [
    'void',
    ...(isMended ? ['reprint'] : []),
    ...(model.printed.has(number) || errs(world) ? ['confirm'] : []),
  ];
  const command = { type: 'ticket', action: choices[random(choices.length)] };
  await asStaff(world, model, command, { ...command, number });
  await world.until(() => !world.view.busy, 30_000);
}

/** Takes up the amounts that the staff menu proposes. */
async function openEpoch(world, model) {
  await asStaff(world, model, { type: 'menu', page: 'home' });
  const [remedy] = (world.process && world.view.staff?.actions) || [];
  if (remedy?.does.type === 'new_epoch') await asStaff(world, model, { ...remedy.does, review: undefined });
  await world.wait(1000);
}

/** Mends the link, or settles the hit by hand, for what was on show or a little more. */
async function settleClaim(world, model) {
  if (world.random(2)) {
    // The floor's answer may be in the books, and not yet on the screen.
    const shown = claimOf(world.books)?.shown ?? world.view.progressive;
    return asStaff(world, model, { type: 'settle_progressive', credits: shown + world.random(2) });
  }
  Object.assign(world.floorLink, { isUp: true, losesAnswers: false });
  await world.wait(1000);
}

async function moveJackpot(world, model) {
  const { name: from } = world.view.locks.find(({ kind }) => kind === 'progressive').parameters;
  const [to] = world.view.progressives;
  // Staff may have switched all its games off while it was empty.
  if (!to) return asStaff(world, model, { type: 'set_cell', game: 'deuces_wild', denomination: 1, to: 'tier' });
  return asStaff(world, model, { type: 'move_progressive', from, to: to.name });
}

/** Puts back the credits that the replaced ledger last showed. */
async function confirmRestore(world, model) {
  await world.turnKey('operator');
  if (!world.process || world.view.busy) return world.wait(1000);
  const { handpays } = world.books;
  const credits = world.credits - model.restored.backupCredits + model.restored.laterCredits;
  return asStaff(world, model, {
    type: 'confirm_books',
    credits,
    handpays: handpays.reduce((sum, one) => sum + one.credits, 0),
  });
}

/** Sets the clock right, or says that the time really has moved on. */
async function mendClock(world, model) {
  const { clock } = world;
  if (clock.epochMs < model.trueClocks.at(-1) || world.random(2)) clock.epochMs = model.trueClocks.at(-1);
  else if (clock.epochMs > model.trueClocks.at(-1)) model.trueClocks.push(clock.epochMs);
  await world.wait(1000);
  if (hasLock(world, 'clock')) await asStaff(world, model, { type: 'confirm_clock' });
}

async function clearLogicDoor(world, model) {
  await asStaff(world, model, { type: 'menu', page: 'home' });
  const reply = await asStaff(world, model, { type: 'clear_logic_door' });
  if (!reply?.ok) await world.wait(500);
}

/** Applies the remedy of one lock. False if none needs staff. Those that stop no play may wait, unless `isThorough`. */
export async function attend(world, model, isThorough = false) {
  const isDue = (kind) => hasLock(world, kind) && (isThorough || world.random(6) === 0);
  if (isDue('disk_full') || (hasLock(world, 'storage') && world.disk.room !== null)) {
    world.disk.room = null;
    await world.wait(1000);
  } else if (hasLock(world, 'storage')) {
    await world.turnKey('operator');
    await world.send({ type: 'retry_storage' });
    await world.wait(1000);
  } else if (hasLock(world, 'starting')) await world.wait(1000);
  else if (hasLock(world, 'ledger')) await openEpoch(world, model);
  else if (hasLock(world, 'unconfirmed')) await confirmRestore(world, model);
  else if (hasLock(world, 'note_uncertain')) await decideNote(world, model);
  else if (hasLock(world, 'ticket_uncertain') && !hasLock(world, 'handpay')) await decideTicket(world, model);
  else if (hasLock(world, 'claim') && world.random(4)) await world.until(() => !hasLock(world, 'claim'), 4000);
  else if (hasLock(world, 'claim_unanswered') && (isThorough || world.random(3))) await settleClaim(world, model);
  else if (hasLock(world, 'handpay')) {
    await asStaff(world, model, { type: 'handpay', to: world.random(3) ? 'hand' : 'meter' });
  } else if (hasLock(world, 'progressive') && !world.view.roundOpen) await moveJackpot(world, model);
  else if (hasLock(world, 'logic_door')) await clearLogicDoor(world, model);
  else if (hasLock(world, 'out_of_service')) await asStaff(world, model, { type: 'service', out: false });
  else if (isDue('clock')) await mendClock(world, model);
  else return false;
  return true;
}

export async function cashOut(world) {
  await world.send({ type: 'cash_out' });
  await world.until(() => !world.view.busy, 30_000);
}

/** With the faults over, every lock must yield to its remedy, and the machine must play and pay again. */
export async function proveAlive(world, model, takeFreePlay) {
  const calm = async () => {
    for (let tries = 0; tries < 100; tries++) {
      if (await attend(world, model, true)) continue;
      const isInPlay = world.view.roundOpen || world.view.doubleUp?.dealersCard;
      const waitsForHand = isInPlay && world.books.cashless.latest?.status === 'pending';
      const areDevicesDone =
        (world.hosted?.isIdle !== false || waitsForHand) && world.bench.validator.place === 'empty';
      if (!world.view.locks[0] && !world.view.busy && areDevicesDone) return;
      await world.wait(2000);
    }
    assert.fail(`the cabinet stays locked or busy: ${JSON.stringify([world.view.locks, world.view.busy])}`);
  };
  const succeed = async (command) => assert.deepEqual((await world.send(command))?.error, undefined);

  if (!world.process) await world.start();
  await calm();
  if (world.view.roundOpen) await succeed({ type: 'draw' });
  if (world.view.doubleUp?.dealersCard) await succeed({ type: 'pick', position: 1 });
  await calm();
  await cashOut(world);
  await calm();
  // Settings that waited for an empty machine come into force now, and may leave a jackpot that no game offers.
  await world.wait(3000);
  await calm();

  const { credits } = world.view;
  assert.equal(world.view.session?.lossLimit ?? null, null, 'a limit has outlasted its player');
  if (credits + 100 <= world.settings.limits.credits) {
    await feed(world, model, 100);
    assert.equal(world.view.credits, credits + 100, 'the cabinet takes no bill');
  }
  for (const command of [
    { type: 'feature', on: false },
    { type: 'denomination', credits: world.view.choices.denominations[0] },
    { type: 'bet_clear' },
  ])
    await succeed(command);
  await world.wait(100);
  if (world.view.session?.stop === 'reminder') await succeed({ type: 'continue' });
  for (const command of [{ type: 'bet', coins: 1 }, { type: 'deal' }, { type: 'draw' }]) await succeed(command);
  for (let tries = 0; tries < 50 && (tries === 0 || world.view.credits > 0); tries++) {
    await calm();
    if (world.view.restricted > 0) await takeFreePlay(world);
    await cashOut(world);
    await calm();
  }
  assert.equal(world.view.credits, 0, 'the cabinet does not cash out');
  model.notes.close(model.credited);
  const report = await world.audit();
  assert.deepEqual(report.problems, []);
}
