// What the money should be, worked out from what the player saw and what physically went in and out.
// It uses none of the ledger's arithmetic, and not the game's scorer.
import assert from 'node:assert/strict';
import { coinOutsOf } from '../../core/features/figures.ts';
import { cardText } from '../../core/game/cards.ts';
import { readRecord } from '../../core/ledger/formats/record.ts';
import { LEDGER_FORMAT } from '../../core/ledger/formats/versions.ts';
import { bestReading, readingsOfCards } from '../core/game/naive-scorer.ts';
import { DoublesModel } from './doubles-model.ts';
import { JackpotModel, LinkedModel } from './jackpots.ts';
import { NotesModel } from './notes-model.ts';
import { isDealtRoyal } from './promises.ts';
import { TransfersModel } from './transfers-model.ts';

const score = (rules, cards) => bestReading(rules, readingsOfCards(rules, cards));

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
  /** Tickets that staff paid, and those that were credited. */
  redeemed = new Set();
  /** Complete tickets that came out of the printer. */
  printed = new Set();
  /** What staff are doing, which may take effect without their hearing of it. */
  attempt = null;
  /** Tickets that staff said had printed. */
  confirmed = new Set();
  /** The bonus that the slot host is still asking for, and the handpay resets that it has asked for. */
  bonusInFlight = 0;
  resetsOrdered = 0;
  /** A host that misses an ACK and polls on has acknowledged it, says the protocol. If it asks again, that is new. */
  bonusesAskedAnew = 0;
  /** A byte of the log was spoilt, or a backup is being restored, and staff have yet to finish with it. */
  mishap = null;

  doubles = new DoublesModel();

  #boxed = 0;
  /** What each validation number was used for. */
  #numbered = new Map();
  /** The last note that was fed in, if it is a ticket and has not been credited. */
  #fedTicket = null;
  #shown = { totals: {}, handpay: null, ticket: null, sequence: 0, period: 1, collected: 0, epoch: 1, cashOuts: 0 };

  constructor(world) {
    this.world = world;
    this.notes = new NotesModel(world.bench.validator);
    this.transfers = new TransfersModel(world);
    const { jackpot } = world.options;
    this.jackpot = jackpot && (jackpot.linked ? new LinkedModel(world) : new JackpotModel(jackpot));
    /** Each setting of the wall clock that was the true one for a time. */
    this.trueClocks = [world.clock.epochMs];
    world.observers.push(this);
  }

  booted() {
    // A round whose process died counts as never drawn.
    if (this.open) Object.assign(this.open, { drawn: null, wasInterrupted: true });
  }

  took(pool, count, cards) {
    const texts = cards.map((line) => line.map(cardText));
    // A draw is from at most 48 cards, and a double takes one card of 52 or 51.
    if (count === 1 && pool.length > 50) this.doubles.took(texts[0][0]);
    else if (pool.length >= 52) this.lastDeal = texts[0];
    else {
      if (!this.open) this.dealUnseen();
      assert(this.open && !this.open.drawn, 'a round was drawn twice, or never shown');
      this.open.drawn = texts;
    }
    if (this.open?.drawn) this.open.lastDrawn = this.open.drawn;
  }

  /** A dealt royal whose stake was stored just before a cut is drawn at the next start, before any view shows it. */
  dealUnseen() {
    const { play } = this.world.books;
    const { stake } = play.round;
    assert(isDealtRoyal(stake?.cards), 'a round was drawn that was never shown');
    this.round = stake.round;
    this.deal({ ...stake, schedule: play.rules.rules.schedule, feature: stake.fee > 0 });
    this.open.jackpot = stake.progressive?.name;
  }

  saw(view) {
    const kinds = view.locks.map(({ kind }) => kind);
    const damage = view.locks.find(
      ({ kind, cause }) =>
        (kind === 'ledger' && this.mishap !== 'damage') || (kind === 'bank' && !cause.includes('unreadable')),
    );
    assert(!damage, `an unexplained lock: ${damage?.cause}`);
    if (['starting', 'storage', 'ledger'].some((kind) => kinds.includes(kind))) return;
    const isRestored = kinds.includes('unconfirmed');
    assert(!isRestored || this.mishap === 'restore', 'staff must confirm books that lost only one record');
    if (this.mishap) this.followMishap(isRestored);
    this.followRounds(view);
    this.doubles.follow(view);
    this.followStaff(view, this.transfers.follow());
    this.transfers.followCancelling(view, this.attempt);
    this.checkMeters();
    this.jackpot?.check(view, this.world.books, this.attempt);
    if (!isRestored) this.checkMoney(view);
  }

  /** A new epoch and a restore both return an open stake. Only a restore empties the banks. */
  followMishap(isRestored) {
    const { number } = this.world.books.epoch;
    // A royal that has been dealt or claimed is never returned.
    if (
      this.open &&
      !this.open.isClaimed &&
      !isDealtRoyal(this.open.cards) &&
      (isRestored || number !== this.#shown.epoch)
    ) {
      this.wagers -= this.open.wager;
      this.transfers.add(this.open.staked);
      this.open = null;
    }
    this.#shown.epoch = number;
    if (isRestored) this.banks.clear();
    else this.mishap = null;
  }

  followRounds(view) {
    assert(view.round >= this.round, `round ${this.round} was shown, and is gone`);
    if (this.open && !(view.roundOpen && view.round === this.round)) this.close(view.lastRound);
    if (view.round > this.round) {
      assert.equal(view.round, this.round + 1, 'a round was skipped');
      this.round = view.round;
      // A stake that was stored just before a cut, and refunded unseen, moves nothing.
      if (view.roundOpen) this.deal(view);
      if (view.roundOpen) this.open.jackpot = this.jackpot?.nameFor(view);
    }
    assert.equal(view.roundOpen, this.open !== null, 'a finished round came back');
    if (this.open) {
      this.open.isClaimed ||= view.locks.some(({ kind }) => kind.startsWith('claim'));
      const isWaiting = view.locks.some(({ kind }) => kind === 'claim_unanswered');
      const cards = isWaiting && this.open.lastDrawn[0].length > 0 ? this.open.lastDrawn[0] : this.open.cards;
      assert.deepEqual([view.cards, view.lines], [cards, []], 'the open round changed, or shows a result');
    }
  }

  deal({ game, payout, schedule, hands, denomination, coins, feature, cards, multipliers, boost }) {
    const { editions, schedules, settings, identity } = this.world;
    const rules =
      identity.kind === 'classic'
        ? {
            ...[...schedules, ...settings.ownSchedules].find((one) => one.game === game && one.name === schedule),
            hands,
          }
        : editions.find(({ rules }) => rules.game === game && rules.payout === payout && rules.hands === hands).rules;
    const key = [game, payout, hands, denomination].join();
    const due = this.banks.get(key) ?? new Array(hands).fill(boost?.multiplier ?? 1);
    assert.deepEqual(multipliers, due, 'a multiplier was lost, or is used a second time');
    assert.deepEqual(cards, this.lastDeal, 'the cards shown are not those dealt');
    const wager = (coins + (feature ? rules.feature.feeCoins : 0)) * hands * denomination;
    this.wagers += wager;
    this.open = { rules, key, denomination, coins, feature, cards, multipliers, wager };
    this.transfers.follow();
    this.open.staked = this.transfers.stake(wager);
  }

  close(last) {
    const { rules, key, denomination, coins, feature, multipliers, wager, staked, lastDrawn, wasInterrupted } =
      this.open;
    const { jackpot, isClaimed, cards } = this.open;
    // The cabinet does not insist on reading its last round back from a failing disk.
    const ending = last?.round === this.round ? last : this.loggedEnding();
    this.open = null;
    if (ending.refund) {
      const mayRefund =
        this.world.settings.onInterruption === 'refund' && (wasInterrupted || this.attempt?.type === 'shutdown');
      assert(!isClaimed && !isDealtRoyal(cards), 'a royal was refunded');
      assert(mayRefund || this.attempt?.type === 'evict', 'a round was refunded for no reason');
      this.wagers -= wager;
      this.transfers.add(staked);
      return;
    }
    const replacements = ending.lines.map(({ cards }) => cards.filter((_, index) => !ending.held.includes(index + 1)));
    assert.deepEqual(replacements, lastDrawn, 'the settlement paid other cards than were drawn');
    const scores = ending.lines.map(({ cards }) => score(rules, cards));
    const fourDeuces = rules.pays[rules.categories.indexOf('four_deuces')];
    const shortPays = coins < 5 ? { royal_flush: 250, five_wilds: fourDeuces } : {};
    const pay = (index) => (index < 0 ? 0 : (shortPays[rules.categories[index]] ?? rules.pays[index]));
    const won =
      jackpot && this.jackpot.settle(jackpot, wager, scores[0] === 0 && coins === 5, this.round, this.attempt);
    const win = won ?? sum(scores.map((index, line) => pay(index) * coins * multipliers[line] * denomination));
    this.wins += win;
    this.doubles.won(win);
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

  useNumber(number, use) {
    assert.equal(this.#numbered.get(number) ?? use, use, 'a validation number was used twice');
    this.#numbered.set(number, use);
  }

  /** A bonus becomes a handpay only when no other is due. */
  followStaff(view, isBonusDue) {
    const { cashOut, meters, handpays, receipts } = this.world.books;
    const { ticket } = cashOut;
    const shown = this.#shown;
    const cashOuts = handpays.filter(({ reason }) => reason === 'cash_out').length;
    if ((ticket && !this.tickets.has(ticket.number)) || cashOuts > shown.cashOuts)
      this.transfers.free.nonrestricted = 0;
    shown.cashOuts = cashOuts;
    if (ticket) this.useNumber(ticket.number, ticket.sequence);
    if (receipts[0]?.number) this.useNumber(receipts[0].number, receipts[0].time);
    if (ticket && !this.tickets.has(ticket.number)) this.issue(ticket);
    if (shown.handpay && (handpays.length < shown.handpayCount || isBonusDue)) {
      assert(this.attempt?.type === 'handpay' || this.resetsOrdered > 0, 'a handpay vanished');
      const isByHand = meters.totals.handpaid > shown.totals.handpaid;
      assert(!isByHand || this.attempt?.to === 'hand', 'a handpay counts as paid by hand, and nobody paid it');
      if (isByHand) this.paidByHand += shown.handpay.credits;
    }
    if (shown.ticket && !ticket && this.attempt?.number === shown.ticket.number) {
      const { number, credits } = shown.ticket;
      if (this.attempt.action === 'confirm') this.confirmed.add(number);
      if (this.attempt.action === 'void') this.voided.add(number);
      if (this.attempt.action === 'void') this.paidByHand += credits;
    }
    shown.handpay = view.handpay;
    shown.handpayCount = handpays.length;
    shown.ticket = ticket;
  }

  issue({ number, credits, sequence, issued }) {
    assert(sequence > this.#shown.sequence, `there is a second ticket ${sequence}`);
    const isTrue = (epochMs) => Date.parse(issued) >= epochMs && Date.parse(issued) <= epochMs + this.world.clock.now;
    assert(this.trueClocks.some(isTrue), `a ticket is dated ${issued}, by a clock that is wrong`);
    this.#shown.sequence = sequence;
    this.tickets.set(number, credits);
  }

  /** Each collection must ask for just what was credited since the one before it. */
  followCollections(credited) {
    const { period, receipts } = this.world.books;
    const shown = this.#shown;
    if (period.number === shown.period) return;
    const slip = receipts.find(({ kind }) => kind === 'collection');
    assert.deepEqual(
      [period.number, slip?.period],
      [shown.period + 1, shown.period],
      'a period was skipped or used twice',
    );
    assert.equal(slip.billIn + slip.ticketIn, credited - shown.collected, 'a collection asks for the wrong amount');
    Object.assign(shown, { period: period.number, collected: credited });
  }

  isWorthless(number) {
    return this.redeemed.has(number) || this.voided.has(number);
  }

  /** Takes in what has reached the box and left the printer since the last look. */
  followDevices() {
    const { validator, printer } = this.world.bench;
    const fed = this.#fedTicket;
    assert(!fed?.isWorthless || validator.box.length === this.#boxed, 'a worthless ticket was stacked');
    this.#boxed = validator.box.length;
    if (fed && this.credited > fed.creditedBefore) {
      assert(!this.redeemed.has(fed.number), 'a ticket was paid twice');
      this.redeemed.add(fed.number);
      this.#fedTicket = null;
    }
    for (const { barcode, isComplete } of printer?.slips.splice(0) ?? []) {
      if (!barcode || !isComplete) continue;
      assert(this.tickets.has(barcode), 'a ticket was printed before it was stored');
      this.printed.add(barcode);
    }
  }

  get credited() {
    const { billIn, ticketIn } = this.world.books.meters.totals;
    return billIn + ticketIn;
  }

  fedNote(note) {
    const { number } = note;
    const { credited } = this;
    this.followDevices();
    this.notes.fed(number ? this.tickets.get(number) : note, credited, number);
    const isWorthless = this.isWorthless(number);
    this.#fedTicket = number ? { number, isWorthless, creditedBefore: credited } : null;
  }

  checkMeters() {
    const { books } = this.world;
    const totals = { ...books.meters.totals, coinOut: coinOutsOf(books).lifetime };
    for (const name in totals) assert(totals[name] >= (this.#shown.totals[name] ?? 0), `the ${name} meter fell`);
    this.#shown.totals = totals;
  }

  checkMoney(view) {
    const { books, hosted } = this.world;
    const { credited } = this;
    const { bonusIn } = books.meters.totals;
    this.followDevices();
    this.notes.check(credited);
    this.transfers.check(view);
    this.followCollections(credited);

    const isOut = (number) => !this.voided.has(number) && number !== books.cashOut.ticket?.number;
    const onPaper = [...new Set([...this.printed, ...this.confirmed])].filter(isOut);
    const moneyOut = sum(onPaper.map((number) => this.tickets.get(number))) + this.paidByHand;
    const owed = sum(books.handpays.map(({ credits }) => credits)) + (books.cashOut.ticket?.credits ?? 0);
    const { bonuses = 0, bonusesUnanswered = 0 } = hosted?.books ?? {};
    const promised = bonusIn - this.transfers.bonuses + sum(books.slotHost.heldBonuses);
    assert(promised >= bonuses, 'a bonus was acknowledged, and is neither paid nor held');
    assert(
      promised <= bonuses + bonusesUnanswered + this.bonusInFlight + this.bonusesAskedAnew,
      'a bonus was paid twice, or after busy',
    );
    assert.equal(
      view.credits + owed,
      credited + bonusIn + this.transfers.net + this.wins + this.doubles.net - this.wagers - moneyOut,
      'the money does not add up',
    );
  }
}
