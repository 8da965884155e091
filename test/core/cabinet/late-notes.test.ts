import { describe, expect, test } from 'vitest';
import { DAY_MS, Table, ticket } from './support.ts';

test('a bill that slips back is not pending, and one whose arrival cannot be saved is not stacked', async () => {
  const table = await Table.with({}, 0);
  table.bench.validator.slipsNextNote = true;
  expect([await table.insert(500), table.books.cashIn.pending, table.locks]).toEqual(['returned', null, []]);
  await table.wait(3000);
  table.onDiskCall = (name, path) => (name === 'write' && path === table.files.segment(1) ? 'EIO' : undefined);
  void table.bench.validator.insert({ kind: 'bill', credits: 500 });
  await table.wait(5000);
  expect([table.bench.validator.box, table.view.credits]).toEqual([[], 0]);
});

describe.each(['id003', 'ebds'])('a note that takes 90 s to reach the box, through %s,', (protocol) => {
  async function stalled(makeNote = () => ({ kind: 'bill', credits: 10_000 }), options = {}) {
    const table = await Table.with({ validator: { protocol }, ...options }, 0);
    const note = await makeNote(table);
    await table.until(() => table.bench.validator.isAccepting);
    table.bench.validator.stallsNextNoteMs = 90_000;
    const fate = table.bench.validator.insert(note);
    expect(await table.until(() => table.locks.includes('note_uncertain'), 80_000)).toBe(true);
    await table.turnKey('attendant');
    table.stacked = async () => (expect(await table.result(fate)).toBe('stacked'), table.wait(3000));
    return table;
  }

  test('is credited by itself if the attendant has not decided', async () => {
    const table = await stalled();
    await table.stacked();
    expect([table.view.credits, table.locks, table.view.message.code]).toEqual([10_000, [], 'note_accepted']);
  });

  test('goes back to the attendant once, with its value, if it jams after it was called "not in the box"', async () => {
    const table = await stalled();
    await table.must('decide_note', { credits: 0 });
    table.bench.validator.fault('jam');
    await table.wait(3000);
    expect(table.locks).toEqual(['validator']);
    table.bench.validator.clear();
    await table.stacked();
    await table.must('decide_note', { credits: 10_000 });
    await table.wait(3000);
    expect([table.view.credits, table.locks]).toEqual([10_000, []]);
  });

  test('goes back to the attendant, with its value, if it was called "not in the box"', async () => {
    const table = await stalled();
    await table.must('decide_note', { credits: 0 });
    await table.stacked();
    await table.restart();
    expect(table.view.locks).toMatchObject([
      { kind: 'note_uncertain', cause: expect.stringMatching(/\$100\.00 bill.*in the box/) },
    ]);
    expect(await table.refusal('collect')).toMatch(/not yet decided/);
    await table.must('decide_note', { credits: 10_000 });
    await table.wait(3000);
    expect([table.view.credits, table.locks]).toEqual([10_000, []]);
  });

  test('counts once if the attendant has already credited it', async () => {
    const table = await stalled();
    await table.must('decide_note', { credits: 10_000 });
    await table.stacked();
    expect([table.view.credits, table.locks]).toEqual([10_000, []]);
  });

  const ownTicket = async (one) => (await one.insert(500), ticket((one.number = (await one.cashOut()).barcode)));

  test('is paid once, if it is a ticket that staff called "not in the box" and then paid by its number', async () => {
    const table = await stalled(ownTicket);
    await table.must('decide_note', { credits: 0 });
    await table.must('redeem', { number: table.number });
    await table.stacked();
    expect([table.view.credits, table.locks, table.meters.ticketsRedeemedByStaff]).toEqual([0, [], 500]);
    await table.expectSound();
  });

  test('is paid once, if it is a ticket that has expired by the time it is found', async () => {
    const table = await stalled(ownTicket);
    await table.must('decide_note', { credits: 0 });
    table.clock.epochMs += 31 * DAY_MS;
    await table.stacked();
    await table.must('decide_note', { credits: 500 });
    expect(await table.refusal('redeem', { number: table.number })).toMatch(/no such open ticket/);
  });

  test('is corrected for the slot host, and staff are warned, if it is a ticket that the host has released', async () => {
    const table = await stalled(async (one) => (await one.until(() => one.hosted?.isIdle), ownTicket(one)), {
      sas: true,
    });
    await table.must('decide_note', { credits: 0 });
    await table.stacked();
    expect([table.view.locks[0].cause, table.hosted.books.ticketIn]).toEqual([
      expect.stringMatching(/slot system has released it/),
      0,
    ]);
    await table.must('decide_note', { credits: 500 });
    await table.wait(3000);
    expect([table.view.credits, table.hosted.books.ticketIn]).toEqual([500, 500]);
    expect(await table.insert(ticket(table.number))).toBe('returned');
  });

  test('cannot be paid by staff meanwhile, if it is a ticket', async () => {
    const table = await stalled(ownTicket);
    expect(await table.refusal('redeem', { number: table.number })).toMatch(/in the validator/);
    await table.stacked();
    expect([table.view.credits, table.books.tickets.open]).toEqual([500, {}]);
  });
});

describe.each(['id003', 'ebds'])('a bill that a fault catches in the stacker, through %s,', (protocol) => {
  async function caught(fault) {
    const table = await Table.with({ validator: { protocol } }, 0);
    const { validator } = table.bench;
    await table.until(() => validator.isAccepting);
    validator.stallsNextNoteMs = 90_000;
    void validator.insert({ kind: 'bill', credits: 10_000 });
    await table.until(() => validator.place === 'stacker');
    validator.fault(fault);
    expect(await table.until(() => table.locks.includes('note_uncertain'))).toBe(true);
    await table.turnKey('attendant');
    table.pushHome = async () => (validator.clear(), await table.wait(15_000), expect(validator.box).toHaveLength(1));
    return table;
  }

  test.each(['jam', 'failure', 'box_full', 'box_removed', 'cheated'])(
    'goes back to the attendant if it was called "not in the box" before the %s was cleared',
    async (fault) => {
      const table = await caught(fault);
      await table.must('decide_note', { credits: 0 });
      await table.restart();
      await table.wait(3000);
      expect(table.locks).not.toContain('note_uncertain');
      await table.pushHome();
      expect(table.view.locks).toMatchObject([
        { cause: expect.stringMatching(/\$100\.00 bill.*may have pushed it in/) },
      ]);
      await table.turnKey('attendant');
      await table.must('decide_note', { credits: 10_000 });
      await table.restart();
      await table.wait(3000);
      expect([table.view.credits, table.locks]).toEqual([10_000, []]);
      await table.expectSound();
    },
  );

  test('is asked about once if the fault is cleared first', async () => {
    const table = await caught('jam');
    await table.pushHome();
    await table.must('decide_note', { credits: 0 });
    await table.wait(15_000);
    expect([table.view.credits, table.locks]).toEqual([0, []]);
  });

  test('is not asked about again once it has been credited', async () => {
    const table = await caught('jam');
    await table.must('decide_note', { credits: 10_000 });
    await table.pushHome();
    expect([table.view.credits, table.locks]).toEqual([10_000, []]);
  });
});

test('play goes on after a note of unknown value was called "not in the box"', async () => {
  const table = await Table.with();
  await table.wait(1500);
  await table.process.ledger.commit([{ type: 'note_uncertain', reason: { code: 'stacked_late' } }]);
  await table.turnKey('attendant');
  await table.must('decide_note', { credits: 0 });
  await table.wait(1500);
  expect([await table.insert(500), table.view.credits]).toEqual(['stacked', 2500]);
});

test.each(['id003', 'ebds'])(
  'a stuck bill that is pushed into the box while the cabinet is down is not taken for returned, through %s',
  async (protocol) => {
    const table = await Table.with({ validator: { protocol } }, 0);
    const { validator } = table.bench;
    await table.until(() => validator.isAccepting);
    validator.stallsNextNoteMs = 90_000;
    void validator.insert({ kind: 'bill', credits: 10_000 });
    await table.wait(5000);
    table.cutPower(false);
    for (const type of ['fault', 'clear']) await table.bench.act({ type, fault: 'box_removed' });
    await table.clock.advance(5000);
    await table.start();
    await table.wait(3000);
    expect(validator.box).toHaveLength(1);
    expect(table.view.credits === 10_000 || table.locks.includes('note_uncertain')).toBe(true);
  },
);
