// Responsible play in a seeded life: what its player does, and the promises that the cabinet must keep.
import assert from 'node:assert/strict';

export function takeCare(world) {
  const { random, view } = world;
  const commands = [
    { type: 'loss_limit', credits: 5 * (1 + random(6)) },
    { type: 'time_limit', minutes: 1 + random(10) },
    { type: 'language', language: view.languages[random(view.languages.length)] },
  ];
  if (!view.session.stop) return world.send(commands[random(commands.length)]);
  return world.send({ type: ['continue', 'continue', 'rebet', 'deal', 'cash_out'][random(5)] });
}

/** Gives the names of what came up. */
export function watchCare(world) {
  const seen = new Set();
  let before = null;
  world.observers.push({
    saw({ session, roundOpen, round, phase }) {
      const { books } = world;
      // A cash-out ends the session under a handpay's lock, and a wrong clock gives the next one the same start.
      if (!books.session) before = null;
      if (phase === 'locked') return;
      // An epoch or a restore may put older books in the place of these.
      const story = [books.session?.since, books.epoch.number, books.restore?.time].join();
      const limit = session.lossLimit ?? Infinity;
      // One session may end, and the next begin, in the same millisecond.
      const isNext = world.mayEndSession && session.rounds === 0 && limit === Infinity && !session.stop;
      if (isNext) world.mayEndSession = false;
      if (books.session && before?.story === story && !isNext) {
        assert(limit <= before.limit, 'a limit was raised or lost');
        const isDeal = roundOpen && round > before.round;
        assert(!isDeal || -session.net <= limit, 'a deal could pass the loss limit');
        assert(!isDeal || !before.stop, `a round was dealt past the ${before.stop}`);
        if (limit < Infinity && isDeal) seen.add('limited deal');
      }
      if (session.stop) seen.add(session.stop);
      // A stop that falls due while a deal is being stored comes too late for that deal.
      const isStoring = world.process?.ledger.isAheadOfBooks;
      before = { story, limit, round, stop: isStoring ? before?.stop && session.stop : session.stop };
    },
  });
  return seen;
}
