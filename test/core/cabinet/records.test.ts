// What staff and accountants are shown of the books.
import { describe, expect, test } from 'vitest';
import { hashRules } from '../../../core/game/rules.ts';
import { pairRound, ROYAL, Table } from './support.ts';

describe('a slip that does not print', () => {
  test('of a collection is said so, kept across a cut, and printed again with its own amounts', async () => {
    const table = await Table.with();
    table.bench.printer.fault('paper_out');
    await table.turnKey('attendant');
    expect(await table.must('collect')).toMatchObject({
      code: 'slip_lost',
      message: expect.stringMatching(/\$20\.00.*did not print.*paper/),
    });
    expect((await table.send({ type: 'reprint_slip', slip: 1 })).error).toMatch(/paper/);
    table.bench.printer.clear();
    await table.restart();
    await table.insert(500);
    expect((await table.must('collect')).code).toBe('collected');

    expect(await table.page('slips')).toEqual([
      expect.stringMatching(/^1\|.*\$5\.00$/),
      expect.stringMatching(/^2\|.*\$20\.00$/),
    ]);
    await table.must('reprint_slip', { slip: 2 });
    expect(table.bench.printer.slips.at(-1).lines.join('\n')).toMatch(
      /COPY.*Period +1\n.*1 x \$20\.00.*Total +\$20\.00/s,
    );
    expect((await table.send({ type: 'reprint_slip', slip: 3 })).error).toMatch(/no such slip/);
  });

  test('of a handpay is said so, and printed again', async () => {
    const table = await Table.with();
    table.bench.printer.fault('paper_out');
    await table.cashOut();
    await table.turnKey('attendant');
    expect((await table.must('handpay', { to: 'hand' })).message).toMatch(
      /\$20\.00 is paid by hand\. Its slip did not print/,
    );
    table.bench.printer.clear();
    await table.wait(2000);
    await table.must('reprint_slip', { slip: 1 });
    expect(table.bench.printer.slips.at(-1).lines.join('\n')).toMatch(/HANDPAY RECEIPT.*Cash out.*\$20\.00.*By hand/s);
  });
});

test.each([
  ['hand', '$0.00'],
  ['meter', '$2,000.00'],
])('Coin out never falls when a royal that was due at a collection is paid to the %s', async (to, after) => {
  const table = await Table.with({ deck: ROYAL, sas: true });
  const coinOut = async () => [
    (await table.page('meters')).find((row) => row.startsWith('Coin out')),
    table.process.slotHostOwner.books().meters.coinOut,
  ];
  await table.must('denomination', { credits: 50 });
  await table.round([1, 2, 3, 4, 5]);
  await table.turnKey('attendant');
  expect(await coinOut()).toEqual([expect.stringContaining('|$0.00|$0.00'), 0]);
  await table.must('collect');
  await table.must('handpay', { to });
  expect(await coinOut()).toEqual([expect.stringContaining(`|${after}|${after}`), to === 'hand' ? 0 : 200_000]);
});

describe('the log tells what ran', () => {
  const changes = (table) =>
    table.books.history.events
      .filter(({ what }) => what === 'setup_changed')
      .map(({ detail: { name, from, to } }) => [name, from, to])
      .reverse();

  test('a start with another program, tables or setting has the old and the new value; the same start has none', async () => {
    const table = await Table.with({ settings: { facts: { 'limits.handpay': '200000', 'sas.bonus': 'true' } } });
    await table.restart();
    expect(changes(table)).toEqual([]);

    table.program = { version: '1.1.0', digest: 'abc', problem: null };
    table.settings = { ...table.settings, facts: { 'limits.handpay': '500000', 'venue.name': 'Rio' } };
    table.editions = table.editions.slice(1);
    await table.restart();
    expect(changes(table)).toEqual([
      ['program.version', '1.0.0', '1.1.0'],
      ['program.digest', 'unknown', 'abc'],
      ['program.tables', expect.any(String), expect.any(String)],
      ['limits.handpay', '200000', '500000'],
      ['sas.bonus', 'true', 'unset'],
      ['venue.name', 'unset', 'Rio'],
    ]);
    await table.turnKey('operator');
    expect(await table.page('diagnostics')).toEqual(expect.arrayContaining(['Version|1.1.0', 'Program|abc']));
  });

  test('a replaced configuration is logged when it comes into force, and a saved tier when it is saved', async () => {
    const table = await Table.with({ mode: 'floor' });
    table.settings = { ...table.settings, facts: { on_interruption: 'resume' } };
    await table.result(table.cabinet.reload());
    expect(changes(table)).toEqual([]);
    await table.cashOut();
    await table.turnKey('operator');
    await table.must('payout', { tier: 'low' });
    await table.must('save_tier');
    expect(changes(table)).toEqual([
      ['on_interruption', 'unset', 'resume'],
      ['video_poker.payout', 'full', 'low'],
    ]);
  });

  test('two pay tables of one name never share a row, and the hand counts of one do', async () => {
    const table = await Table.with();
    await table.round();
    await table.must('hands', { hands: 3 });
    await table.round();
    const raised = ({ rules, ...edition }) => {
      const other = { ...rules, pays: rules.pays.with(0, 1000) };
      return { ...edition, rules: other, hash: hashRules(other) };
    };
    table.editions = table.editions.map(raised);
    table.schedules = table.schedules.map((schedule) => ({ ...schedule, pays: schedule.pays.with(0, 1000) }));
    await table.restart();
    await table.round();
    expect(Object.values(table.books.meters.games).map(({ gamesPlayed }) => gamesPlayed)).toEqual([2, 1]);
    await table.expectSound();
  });
});

test('a hundred-play round takes at most 2,000 bytes of log, whatever is held', async () => {
  const table = await Table.with({}, 10_000);
  await table.must('hands', { hands: 100 });
  await table.round();
  for (const held of [[], [1], [1, 2], [1, 2, 3], [1, 2, 3, 4, 5]]) {
    const before = table.disk.calls.size(table.files.segment(1));
    await table.round(held);
    expect(table.disk.calls.size(table.files.segment(1)) - before).toBeLessThan(2000);
  }
});

test('Finish shows the cards and the win, and Recall of a round that is not there says so', async () => {
  const table = await Table.with({ deck: pairRound() });
  await table.deal();
  await table.turnKey('attendant');
  await table.must('menu', { page: 'home' });
  expect((await table.must('finish')).message).toMatch(/wins \$0\.05/);
  expect(table.view.staff.blocks).toMatchObject([
    { round: { round: 1, win: 5, lines: [{ category: 'jacks_or_better' }] } },
  ]);
  expect((await table.send({ type: 'recall', by: 'round', value: 1042 })).code).toBe('no_such_round');
});
