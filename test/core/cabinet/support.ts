import { expect } from 'vitest';
import { intactRecords } from '../../../core/ledger/recovery/intact-records.ts';
import { World } from '../../simulation/world.ts';

/** Held as 1 and 2, each line stays a pair of jacks. */
export const pairRound = (lines = 1) => `Js Jd 2c 5h 9s ${'3c 7d Kh '.repeat(lines)}`;
export const junkRound = (lines = 1) => `2s 4d 7c 9h Qs ${'3c 6d Kh '.repeat(lines)}`;
export const ticket = (number) => ({ kind: 'ticket', number });
export const DAY_MS = 86_400_000;
export const ROYAL = 'As Ks Qs Js Ts ';

/** The records of the first segment. */
export const logOf = (table) => intactRecords(table.disk.calls.read(table.files.segment(1)));

/** A started cabinet, with helpers that fail the test on a refusal. */
export class Table extends World {
  static async with(options = {}, credits = 2000) {
    const table = await new Table(options).start();
    if (credits > 0) expect(await table.insert(credits)).toBe('stacked');
    return table;
  }

  async must(type, fields = {}) {
    const reply = await this.send({ type, ...fields });
    expect(reply?.error).toBeUndefined();
    expect(reply?.ok).toBe(true);
    return reply;
  }

  /** The error, after checking that nothing changed. */
  async refusal(type, fields = {}) {
    const snapshot = () => ({ ...this.view, occupied: null, meters: this.books.meters });
    const before = snapshot();
    const reply = await this.send({ type, ...fields });
    expect(reply.ok).toBe(false);
    expect(snapshot()).toEqual(before);
    return reply.error;
  }

  async deal(positions = [1, 2], coins = 5) {
    await this.must('bet', { coins });
    await this.must('deal');
    if (positions[0]) await this.must('hold', { positions });
  }

  async round(...how) {
    await this.deal(...how);
    await this.must('draw');
  }

  async press(button) {
    await this.result(this.bench.deck.tap(button));
  }

  async cashOut() {
    await this.must('cash_out');
    await this.until(() => !this.view.busy);
    return this.bench.printer?.slips.at(-1);
  }

  async restart() {
    this.cutPower();
    await this.start();
  }

  get locks() {
    return this.view.locks.map(({ kind }) => kind);
  }

  get meters() {
    return this.books.meters.totals;
  }

  get events() {
    return this.books.history.events.map(({ what }) => what);
  }

  /** The per-coin pay of a category under the present rules. */
  pay(category) {
    const { categories, pays } = this.cabinet.rules;
    return pays[categories.indexOf(category)];
  }

  award(category) {
    const { categories, feature } = this.cabinet.rules;
    return feature.awards[categories.indexOf(category)];
  }

  /** A staff page, a line to each text and row. */
  async page(page) {
    if (page) await this.must('menu', { page });
    return this.view.staff.blocks.flatMap((block) => block.rows ?? [[block.text]]).map((row) => row.join('|'));
  }

  /** Closes the period, and gives the text of its slip. */
  async collect() {
    await this.must('collect');
    return this.bench.printer.slips.at(-1).lines.join('\n');
  }

  async expectSound() {
    expect((await this.audit()).problems).toEqual([]);
  }
}
