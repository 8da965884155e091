import { describe, expect, test } from 'vitest';
import { Table, ticket } from './support.ts';

describe.each(['id003', 'ebds'])('a note that takes 90 s to reach the box, through %s,', (protocol) => {
  async function stalled(makeNote = () => ({ kind: 'bill', credits: 10_000 })) {
    const table = await Table.with({ validator: { protocol } }, 0);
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

  test('cannot be paid by staff meanwhile, if it is a ticket', async () => {
    const table = await stalled(
      async (one) => (await one.insert(500), ticket((one.number = (await one.cashOut()).barcode))),
    );
    expect(await table.refusal('redeem', { number: table.number })).toMatch(/in the validator/);
    await table.stacked();
    expect([table.view.credits, table.books.openTickets]).toEqual([500, {}]);
  });
});
