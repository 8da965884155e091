// What the money should be, worked out from what the player saw and what physically went in and out.
// It uses none of the ledger's arithmetic, and not the game's scorer.
import assert from 'node:assert/strict';
import { cardText } from '../../core/game/cards.ts';
import { readRecord } from '../../core/ledger/formats/record.ts';
import { LEDGER_FORMAT } from '../../core/ledger/formats/versions.ts';
import { bestReading, readingsOf } from '../core/game/naive-scorer.ts';

const readings = new Map();

function score(rules, cards) {
  const naturals = cards.filter((card) => card !== 'JK' && !(rules.game === 'deuces_wild' && card[0] === '2'));
  const ranks = naturals.map((card) => '23456789TJQKA'.indexOf(card[0]) + 2).sort((a, b) => a - b);
  const areSuited = naturals.every((card) => card[1] === naturals[0][1]);
  const key = `${ranks} ${areSuited}`;
  if (!readings.has(key)) readings.set(key, readingsOf(ranks, areSuited));
  return bestReading(rules, readings.get(key));
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

export class Model {
  wagers = 0;
  wins = 0;
  paidByHand = 0;
  round = 0;
  open = null;
  banks = new Map();
  /** The value of every ticket that was ever issued, by number. */
  tickets = new Map();
  voided = new Set();
  /** Tickets that staff paid, and those in the box. */
  redeemed = new Set();
  /** Complete tickets that came out of the printer. */
  printed = new Set();
  /** What staff are doing, which may take effect without their hearing of it. */
  attempt = null;
  /** The bonuses that the slot host has ordered so far. */
  bonusesOrdered = 0;

  #boxed = { count: 0, credits: 0 };
  #slips = { count: 0, credits: 0 };
  #shown = { totals: {}, handpay: null, ticket: null };

  constructor(world) {
    this.world = world;
    world.observers.push(this);
  }

  booted() {
    // A round whose process died counts as never drawn.
    if (this.open) Object.assign(this.open, { drawn: null, wasInterrupted: true });
  }

  took(pool, _count, cards) {
    const texts = cards.map((line) => line.map(cardText));
    if (pool.length >= 52) this.lastDeal = texts[0];
    else {
      assert(this.open && !this.open.drawn, 'a round was drawn twice, or never shown');
      this.open.drawn = texts;
    }
    if (this.open?.drawn) this.open.lastDrawn = this.open.drawn;
  }

  saw(view) {
    const kinds = view.locks.map(({ kind }) => kind);
    const damage = view.locks.find(
      ({ kind, cause }) => kind === 'ledger' || (kind === 'bank' && !cause.includes('unreadable')),
    );
    assert(!damage, `an unexplained lock: ${damage?.cause}`);
    if (kinds.includes('starting') || kinds.includes('storage')) return;
    this.followRounds(view);
    this.followStaff(view);
    this.checkMoney(view);
  }

  followRounds(view) {
    assert(view.round >= this.round, `round ${this.round} was shown, and is gone`);
    if (this.open && !(view.roundOpen && view.round === this.round)) this.close(view.lastRound);
    if (view.round > this.round) {
      assert.equal(view.round, this.round + 1, 'a round was skipped');
      this.round = view.round;
      // A stake that was stored just before a cut, and refunded unseen, moves nothing.
      if (view.roundOpen) this.deal(view);
    }
    assert.equal(view.roundOpen, this.open !== null, 'a finished round came back');
    if (this.open) {
      assert.deepEqual([view.cards, view.lines], [this.open.cards, []], 'the open round changed, or shows a result');
    }
  }

  deal({ game, payout, hands, denomination, coins, feature, cards, multipliers, boost }) {
    const { rules } = this.world.editions.find(
      (one) => one.rules.game === game && one.rules.payout === payout && one.rules.hands === hands,
    );
    const key = [game, payout, hands, denomination].join();
    const due = this.banks.get(key) ?? new Array(hands).fill(boost?.multiplier ?? 1);
    assert.deepEqual(multipliers, due, 'a multiplier was lost, or is used a second time');
    assert.deepEqual(cards, this.lastDeal, 'the cards shown are not those dealt');
    const wager = (coins + (feature ? rules.feature.feeCoins : 0)) * hands * denomination;
    this.wagers += wager;
    this.open = { rules, key, denomination, coins, feature, cards, multipliers, wager };
  }

  close(last) {
    const { rules, key, denomination, coins, feature, multipliers, wager, lastDrawn, wasInterrupted } = this.open;
    // The cabinet does not insist on reading its last round back from a failing disk.
    const ending = last?.round === this.round ? last : this.loggedEnding();
    this.open = null;
    if (ending.refund) {
      const mayRefund =
        this.world.settings.onInterruption === 'refund' && (wasInterrupted || this.attempt?.type === 'shutdown');
      assert(mayRefund || this.attempt?.type === 'evict', 'a round was refunded for no reason');
      this.wagers -= wager;
      return;
    }
    const replacements = ending.lines.map(({ cards }) => cards.filter((_, index) => !ending.held.includes(index + 1)));
    assert.deepEqual(replacements, lastDrawn, 'the settlement paid other cards than were drawn');
    const scores = ending.lines.map(({ cards }) => score(rules, cards));
    const pay = (index) => (index < 0 ? 0 : index === 0 && coins < 5 ? 250 : rules.pays[index]);
    this.wins += sum(scores.map((index, line) => pay(index) * coins * multipliers[line] * denomination));
    if (rules.feature?.kind === 'ultimate_x') {
      this.banks.set(
        key,
        scores.map((index) => (feature && index >= 0 ? rules.feature.awards[index] : 1)),
      );
    }
  }

  loggedEnding() {
    const { disk, files } = this.world;
    const text = disk.calls
      .list(files.logFolder)
      .sort()
      .map((name) => disk.text(`${files.logFolder}/${name}`))
      .join('');
    const { hash: _hash, ...json } = JSON.parse(
      text.split('\n').findLast((line) => /"type":"(round|refund)"/.test(line)),
    );
    const record = readRecord(json, LEDGER_FORMAT);
    assert.equal(record.stake.round, this.round, 'the open round vanished');
    const held = [1, 2, 3, 4, 5].filter(
      (position) => record.actions.findLast((one) => one.position === position)?.held,
    );
    return { refund: record.reason, lines: record.lines, held };
  }

  followStaff(view) {
    const { ticket } = this.world.books;
    const shown = this.#shown;
    if (ticket) this.tickets.set(ticket.number, ticket.credits);
    if (shown.handpay && !view.handpay) {
      assert.equal(this.attempt?.type, 'handpay', 'a handpay vanished');
      if (this.attempt.to === 'hand') this.paidByHand += shown.handpay.credits;
    }
    if (shown.ticket && !ticket && this.attempt?.action === 'void' && this.attempt.number === shown.ticket.number) {
      this.voided.add(shown.ticket.number);
      this.paidByHand += shown.ticket.credits;
    }
    shown.handpay = view.handpay;
    shown.ticket = ticket;
  }

  valueOf(note) {
    return note.kind === 'bill' ? note.credits : this.tickets.get(note.number);
  }

  /** Takes in what has reached the box and left the printer since the last look. */
  followDevices() {
    const { validator, printer } = this.world.bench;
    for (const note of validator.box.slice(this.#boxed.count)) {
      assert(!this.redeemed.has(note.number) && !this.voided.has(note.number), 'a worthless ticket was stacked');
      if (note.number) this.redeemed.add(note.number);
      this.#boxed = { count: this.#boxed.count + 1, credits: this.#boxed.credits + this.valueOf(note) };
    }
    for (const { barcode, isComplete } of printer?.slips.splice(0) ?? []) {
      if (!barcode || !isComplete || this.printed.has(barcode)) continue;
      assert(this.tickets.has(barcode), 'a ticket was printed before it was stored');
      this.printed.add(barcode);
      this.#slips.credits += this.tickets.get(barcode);
    }
  }

  /** Whether the last note that was fed in is in the box. */
  get lastNoteIsBoxed() {
    return this.world.bench.validator.box.length > this.boxedBeforeLastNote;
  }

  fedNote() {
    this.boxedBeforeLastNote = this.world.bench.validator.box.length;
  }

  checkMoney(view) {
    const { books } = this.world;
    const { totals } = books.meters;
    for (const name in totals) assert(totals[name] >= (this.#shown.totals[name] ?? 0), `the ${name} meter fell`);
    this.#shown.totals = totals;
    this.followDevices();

    const undecided = books.note ?? books.uncertainNotes[0]?.note;
    const moneyIn = this.#boxed.credits - (undecided && this.lastNoteIsBoxed ? undecided.credits : 0) + totals.bonusIn;
    const notOut = [...this.voided, books.ticket?.number].filter((number) => this.printed.has(number));
    const moneyOut = this.#slips.credits - sum(notOut.map((number) => this.tickets.get(number))) + this.paidByHand;
    const owed = sum(books.handpays.map(({ credits }) => credits)) + (books.ticket?.credits ?? 0);
    assert(totals.bonusIn <= this.bonusesOrdered, 'a bonus was paid twice');
    assert.equal(view.credits + owed, moneyIn + this.wins - this.wagers - moneyOut, 'the money does not add up');
  }
}
