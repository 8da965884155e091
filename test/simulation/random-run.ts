// One seeded life of a cabinet: random play, bills, noise, failing disks and power cuts, under the model's eye.
import assert from 'node:assert/strict';
import { sleep } from '../../core/contract/clock.ts';
import { GAME_IDS } from '../../core/game/games.ts';
import { CABINET_KINDS, TIERS } from '../../core/game/names.ts';
import { seededRandom } from '../../core/game/random.ts';
import { BENCH_FAULT_NAMES } from '../../hardware/bench-actions.ts';
import { Poll } from '../../hardware/sas/link/codec.ts';
import { GRANTED, openAccounts, takeFreePlay, useAccount } from './cashless-people.ts';
import { takeCare, watchCare } from './care.ts';
import { pressAnyButton } from './buttons.ts';
import { dealRoyals, menuSettings, withOwnGames } from './features.ts';
import { chooseQuoted, watchPromises } from './promises.ts';
import { jackpotSettings, renameJackpot, rigDealer } from './jackpots.ts';
import { backUp, jumpClock, loseLog, restore, spoilLog } from './mishaps.ts';
import { Model } from './model.ts';
import { asStaff, attend, cashOut, feed, hasLock, proveAlive } from './people.ts';
import { World } from './world.ts';

const BETWEEN = 'between transactions';
const ACK = 0x01;
/** A retry comes alone. A new poll has the host's wake-up byte before it. */
const BONUS_POLL_BYTES = 9;
/** Staff change the cells of these games, and of any other that the life's menu has. */
const USUAL_GAMES = GAME_IDS.slice(0, 9);

function randomWorld(seed, overrides) {
  const random = seededRandom(seed + 5e9);
  const pick = (items) => items[random(items.length)];
  const flag = () => random(2) === 0;
  const modern = seededRandom(seed + 6e9);
  const cashless = { sas: true, slotHost: { aft: true, validation: modern(2) ? 'enhanced' : 'system' } };
  const menu = {
    ...(overrides.hasMenu && menuSettings()),
    ...(overrides.jackpot && jackpotSettings(overrides.jackpot)),
  };
  return new World({
    seed,
    kind: pick([...CABINET_KINDS, 'ultimate_x_multi', 'ultimate_x_single']),
    settings: {
      onInterruption: pick(['refund', 'resume']),
      limits: { handpay: pick([500, 200_000]), credits: pick([15_000, 300_000]) },
      ...(overrides.hasOwnGames ? withOwnGames(menu) : menu),
    },
    segmentBytes: pick([1000, 4000]),
    validator: flag()
      ? { protocol: 'id003', powerRecovery: flag(), remembersVend: flag(), waitsForSettings: flag() }
      : {
          protocol: 'ebds',
          make: pick(['mei', 'pyramid']),
          escrowAtPowerUp: pick(['offered', 'returned']),
          valueAtPowerUp: flag(),
        },
    printer: random(8) > 0 && { hasMarkers: flag() },
    sas: random(5) === 0,
    isUnkind: flag(),
    reserveBytes: pick([1600, 1600, 160_000]),
    ...((overrides.isCashless ?? (modern(3) === 0 && overrides.sas === undefined)) && cashless),
    ...((overrides.jackpot || overrides.hasMenu) && { kind: 'classic' }),
    ...overrides,
  });
}

class Run {
  cuts = {};
  /** Counted down, in turn, to the next cut: transactions, and then calls of the disk or chunks on a wire. */
  fuse = null;
  faultIn = -1;
  outageUntilMs = 0;
  syncDelayMs = 0;
  noisyUntilMs = 0;

  constructor(seed, { leaveOut, killOneIn = 8, ...overrides }) {
    this.killOneIn = killOneIn;
    const world = (this.world = randomWorld(seed, overrides));
    this.model = new Model(world);
    if (overrides.care) world.careSeen = watchCare(world);
    if (overrides.jackpot) rigDealer(world, overrides.jackpot);
    if (overrides.dealsRoyals) dealRoyals(world);
    watchPromises(world);
    this.random = world.random;
    if (world.options.slotHost) openAccounts(world);
    world.onTransaction = (kind, entries) => {
      if (this.fuse && kind !== 'recovery' && kind !== 'events and memos') this.fuse.transactions--;
      world.mayEndSession ||= entries.some(({ type, terms }) => type === 'session' && terms === null);
    };
    world.onDiskCall = (call, path, args) => (leaveOut?.(world, call, path, args) ? 'skip' : this.onDiskCall(call));
    for (const [name, wire] of Object.entries(world.wires)) wire.noise = (...chunk) => this.onWire(name, ...chunk);
  }

  pick(items) {
    return items[this.random(items.length)];
  }

  burn(where) {
    const { fuse } = this;
    if (fuse?.where === where && fuse.transactions <= 0 && fuse.steps-- <= 0) this.cut();
  }

  cut() {
    const { world, random } = this;
    if (!world.process) return;
    const kind = world.process.doing ?? BETWEEN;
    this.fuse = null;
    // A killed process leaves its cache behind, for the next cut to take.
    if (random(this.killOneIn) === 0) return world.kill();
    this.cuts[kind] = (this.cuts[kind] ?? 0) + 1;
    world.cutPower(random(4) > 0);
  }

  onDiskCall(call) {
    const { clock, process } = this.world;
    if (process.doing) this.burn('disk');
    if (clock.now < this.outageUntilMs) return 'EIO';
    if (this.faultIn-- === 0) return this.pick(['EIO', 'ENOSPC', 'short']);
    return call === 'sync' && this.syncDelayMs > 0 ? sleep(process.clock, this.random(this.syncDelayMs)) : undefined;
  }

  listenForBonus(bytes, direction) {
    const { model } = this;
    if (direction !== 'to_host') {
      if (this.bonusStep === 'asked' && String(bytes) === String(ACK)) this.bonusStep = 'answered';
    } else if (bytes.at(-8) === Poll.bonus && bytes.length === BONUS_POLL_BYTES) this.bonusStep ??= 'asked';
    else {
      if (this.bonusStep === 'answered') model.bonusesAskedAnew += model.bonusInFlight;
      this.bonusStep = bytes.at(-8) === Poll.bonus ? 'asked' : null;
    }
  }

  onWire(name, bytes, direction) {
    const { random, world } = this;
    if (name === 'sas') this.listenForBonus(bytes, direction);
    if (name !== 'deck' && world.process?.cabinet.view.busy) this.burn('wire');
    if (world.clock.now >= this.noisyUntilMs || random(3) > 0) return [bytes];
    // Neither of these protocols has a checksum, so no driver could tell a changed byte from a true one.
    if (name === 'printer' || name === 'deck') return direction === 'to_host' ? [] : [bytes];
    const at = random(bytes.length);
    if (random(3) === 0) return random(2) ? [] : [bytes.slice(0, at), bytes.slice(at)];
    if (name === 'sas' && bytes.length < 5) return [bytes];
    return [bytes.map((byte, index) => (index === at ? byte ^ (1 << random(7)) : byte))];
  }

  light() {
    const { random } = this;
    const roll = random(20);
    if (roll < 11) this.fuse = { where: 'disk', transactions: 0, steps: random(20) };
    else if (roll < 18) this.fuse = { where: 'disk', transactions: 1 + random(4), steps: random(13) };
    else this.fuse = { where: 'wire', transactions: 0, steps: random(12) };
    this.syncDelayMs = this.pick([0, 0, 0, 0, 0, 0, 0, 0, 0, 20, 20, 400]);
    this.faultIn = random(5) === 0 ? random(100) : -1;
  }

  async causeTrouble() {
    const { world, random, model } = this;
    const { bench, clock } = world;
    const later = (limitMs, act) => clock.after(random(limitMs), act);
    const troubles = [
      () => (this.noisyUntilMs = clock.now + random(3000)),
      () => (this.noisyUntilMs = clock.now + random(3000)),
      () => (this.faultIn = random(30)),
      () => later(300, () => (this.outageUntilMs = clock.now + (random(20) ? random(2500) : 40_000))),
      () => {
        const fault = this.pick(BENCH_FAULT_NAMES);
        const at = random(400);
        clock.after(at, () => void bench.act({ type: 'fault', fault }));
        // Nobody clears a fault by hand between two polls.
        clock.after(at + Math.max(200, random(4000)), () => void bench.act({ type: 'clear', fault }));
      },
      () => later(400, () => bench[this.pick(['validator', 'deck', 'printer'])]?.restart()),
      () => (bench.validator.slipsNextNote = true),
      () => this.openAndShut('main'),
      () => (world.disk.room = random(2) * random(3000)),
      () => jumpClock(world, model),
      () => spoilLog(world, model),
      () => this.backUpOrRestore(),
      async () => {
        model.attempt = { type: 'shutdown' };
        world.isClosing = true;
        await world.result(world.cabinet.close());
        world.kill();
      },
    ];
    await this.pick(troubles)();
  }

  openAndShut(door) {
    const { bench, clock } = this.world;
    clock.after(this.random(300), () => bench.deck.setDoor(door, true));
    clock.after(300 + this.random(500), () => bench.deck.setDoor(door, false));
  }

  backUpOrRestore() {
    const { world, model } = this;
    return this.backup ? restore(world, model, this.takeBackup()) : backUp(world).then((copy) => (this.backup = copy));
  }

  takeBackup() {
    const { backup } = this;
    this.backup = null;
    return backup;
  }

  async pressOrSend(button, command) {
    const { world } = this;
    if (this.random(6) > 0) return world.send(command);
    return world.result(world.bench.deck.tap(button, this.random(3)));
  }

  async changeCell() {
    const { world } = this;
    const onMenu = world.settings.authoredMenu?.entries.map((entry) => entry.game) ?? [];
    const game = this.pick([...new Set([...USUAL_GAMES, ...onMenu])]);
    const denomination = this.pick(world.settings.denominations);
    const tables = [...world.schedules, ...world.settings.ownSchedules].filter((table) => table.game === game);
    const to = this.pick(['off', 'tier', ...TIERS, ...tables.map(({ name }) => name)]);
    await asStaff(world, this.model, { type: 'set_cell', game, denomination, to });
    if (this.random(2) === 0) await asStaff(world, this.model, { type: 'save_tier' });
    // Most lives would otherwise never come to play it.
    await world.send({ type: 'game', game });
    await world.send({ type: 'denomination', credits: denomination });
  }

  async changeSelection() {
    const { world } = this;
    const { games, quotes } = world.view.choices;
    const game = this.pick(games.slice(0, 1).concat(games));
    const hands = this.pick(quotes.hands.slice(0, this.random(10) ? 3 : undefined));
    const coin = this.pick(quotes.denominations);
    const tier = this.pick(TIERS);
    await this.pick([
      () => chooseQuoted(world, { type: 'game', game: game.id }, game),
      () => chooseQuoted(world, { type: 'hands', hands: hands.hands }, hands),
      () => chooseQuoted(world, { type: 'denomination', credits: coin.denomination }, coin),
      () => world.send({ type: 'payout', tier }),
    ])();
  }

  async useSlotHost() {
    const { world, model } = this;
    if (!world.hosted || model.bonusInFlight) return;
    // A bonus poll has no serial number, so only its amount tells it from a repeat.
    const credits = 100 + (this.bonusCount = (this.bonusCount ?? 0) + 1);
    model.bonusInFlight = credits;
    void world.hosted.payBonus(credits).then(() => (model.bonusInFlight = 0));
    await world.until(() => !model.bonusInFlight, 1500);
  }

  async resetHandpay() {
    const { world, model } = this;
    model.resetsOrdered++;
    // A reset that the host gave up on may still be on its way to the disk.
    void world.hosted.resetHandpay().then(() => world.clock.after(60_000, () => model.resetsOrdered--));
    await world.until(() => !world.view.handpay, 1500);
  }

  async feedTicket() {
    const { world, model, random } = this;
    // Also tickets that were redeemed or voided: they must come back.
    const number = this.pick([...model.printed].slice(-3));
    if (!number) return;
    if (random(5) > 0) return feed(world, model, { kind: 'ticket', number });
    // The cabinet cannot tell whether lost records paid this ticket. It asks staff, who have kept the paid paper.
    const isInDoubt = world.books.tickets.unlisted?.candidates.some((one) => one.number === number);
    if (isInDoubt && model.isWorthless(number)) return;
    model.notes.staffPay(number);
    const reply = await asStaff(world, model, { type: 'redeem', number });
    if (!reply?.ok) return;
    assert(!model.isWorthless(number), 'staff redeemed a worthless ticket');
    model.redeemed.add(number);
  }

  async step() {
    const { world, model, random } = this;
    if (world.hosted && world.view.handpay && model.resetsOrdered === 0 && random(3) === 0) return this.resetHandpay();
    if (world.options.pressesButtons && random(12) === 0) return pressAnyButton(world, model);
    if (await attend(world, model)) return;
    if (random(12) === 0) return this.causeTrouble();
    if (world.options.losesLogs && random(30) === 0) return loseLog(world, model);
    if (world.identity.mode === 'floor' && random(30) === 0) return this.openAndShut('logic');
    if (model.jackpot && random(40) === 0) return random(2) ? spoilLog(world, model) : this.backUpOrRestore();
    if (world.floorLink && random(6) === 0)
      Object.assign(world.floorLink, { isUp: random(3) > 0, losesAnswers: random(4) === 0 });
    const { view } = world;
    if (world.options.slotHost && random(4) === 0) return useAccount(world, model);
    if (view.phase === 'locked' && view.credits > 0 && random(3) === 0) return cashOut(world);
    if (view.phase === 'locked' || view.busy) return world.until(() => world.view !== view, 1000);

    if (view.doubleUp?.dealersCard) {
      if (random(4) === 0) return random(2) ? this.useSlotHost() : this.causeTrouble();
      return this.pressOrSend('hold3', { type: 'pick', position: 1 + random(4) });
    }
    if (view.doubleUp && random(3) > 0) return world.send({ type: 'double' });
    if (view.roundOpen) {
      if (random(10) === 0) return this.useSlotHost();
      if (random(30) === 0) return asStaff(world, model, { type: random(2) ? 'evict' : 'finish' });
      if (world.floorLink && random(2) === 0) world.floorLink.isUp = false;
      // Holding pairs wins often enough to keep the banks busy.
      const paired = [1, 2, 3, 4, 5].filter(
        (at) => view.cards.filter((card) => card[0] === view.cards[at - 1][0]).length > 1,
      );
      if (paired[0] && !view.held[0]) await world.send({ type: 'hold', positions: paired });
      return this.pressOrSend('deal_draw', { type: 'draw' });
    }
    if (model.jackpot && !world.floorLink && random(25) === 0) return renameJackpot(world, model);
    if (hasLock(world, 'progressive_link') && random(2) === 0) return world.wait(100);
    if (world.settings.authoredMenu && random(model.jackpot ? 60 : 6) === 0) return this.changeCell();
    if (view.session && (view.session.stop || random(5) === 0)) return takeCare(world);
    const isKeen = model.jackpot && view.credits >= view.nextBet.wager && random(2) === 0;
    const roll = isKeen ? 19 : random(20);
    if (roll < 2) return this.feedTicket();
    if (roll < 4 || view.credits < view.nextBet.wager) return feed(world, model, this.pick([100, 500, 2000, 10_000]));
    if (roll < 8) return cashOut(world);
    if (roll < 9) return this.changeSelection();
    if (roll < 11) return this.useSlotHost();
    if (roll < 12) return asStaff(world, model, { type: 'collect' });
    if (world.options.hasOwnGames && random(2) === 0) {
      await world.send({ type: 'game', game: this.pick(view.choices.games.slice(-4))?.id ?? view.game });
    }
    await world.send({ type: 'feature', on: view.table.feature !== null && random(5) > 0 });
    await world.send({ type: 'bet', coins: random(6) ? 5 : 1 });
    return this.pressOrSend('deal_draw', { type: 'deal' });
  }

  async compareSlotHost() {
    const { world } = this;
    await world.until(() => world.hosted.isIdle);
    const meters = await world.result(world.hosted.readMeters());
    await world.wait(20_000);
    const { totals } = world.books.meters;
    const { ticketIn, ticketOut } = world.hosted.books;
    assert.deepEqual({ ticketIn, ticketOut }, { ticketIn: totals.ticketIn, ticketOut: totals.ticketOut });
    assert.deepEqual([meters.coinIn, meters.billIn], [totals.wagers, totals.billIn]);
    assert.equal(meters.drop + meters.coinOut - meters.coinIn - meters.cancelled, meters.credits);
    if (world.options.slotHost) this.model.transfers.close(GRANTED);
  }

  /** `follow` is given the run between steps, while the cabinet runs. */
  async live(lives, follow) {
    const { world, model } = this;
    await world.createLedger();
    for (let life = 0; life < lives; life++) {
      await world.clock.advance(this.random(4) ? 0 : this.random(500));
      this.light();
      await world.result(world.boot());
      for (let steps = 0; world.process && steps < 40; steps++) {
        if (follow) await follow(this);
        if (world.process) await this.step();
      }
      this.cut();
    }
    Object.assign(this, { fuse: null, faultIn: -1, syncDelayMs: 0 });
    world.bench.calm();
    world.slotSystem?.calm();
    world.disk.room = null;
    await world.clock.advance(5000);
    Object.assign(this, { outageUntilMs: 0, noisyUntilMs: 0 });
    world.bench.validator.slipsNextNote = false;
    if (world.floorLink) Object.assign(world.floorLink, { isUp: true, losesAnswers: false });
    await proveAlive(world, model, takeFreePlay);
    model.jackpot?.close?.();
    if (world.hosted) await this.compareSlotHost();
  }
}

/** Gives the number of power cuts by what they interrupted. A failure names its seed, which replays it. */
export async function simulate(seed, { lives = 100, follow, ...options } = {}) {
  const run = new Run(seed, options);
  try {
    await run.live(lives, follow);
  } catch (error) {
    error.message = `Seed ${seed}: ${error.message}`;
    error.world = run.world;
    throw error;
  }
  return { cuts: run.cuts, world: run.world, model: run.model };
}
