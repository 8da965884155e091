// A whole machine on a virtual clock: the real cabinet and drivers, on a simulated disk and simulated devices.
import { shippedTables } from '../../config/offer.ts';
import { Cabinet } from '../../core/cabinet/cabinet.ts';
import { parseCards } from '../../core/game/cards.ts';
import { editionsOf } from '../../core/game/catalog.ts';
import { createDealer } from '../../core/game/dealer.ts';
import { seededRandom } from '../../core/game/random.ts';
import { audit } from '../../core/ledger/reading/audit.ts';
import { Files, storedName } from '../../core/ledger/storage/files.ts';
import { Ledger } from '../../core/ledger/ledger.ts';
import { takeSnapshot } from '../../core/ledger/reading/snapshot.ts';
import { scheduleOddsOf } from '../../core/math/schedule-odds.ts';
import { totalOf } from '../../core/money/balance.ts';
import { Bench } from '../../hardware/bench.ts';
import { createFirmataDeck, createPrinter, createSlotHost, createValidator } from '../../hardware/drivers.ts';
import { MemoryWire } from '../../hardware/link/memory-wire.ts';
import { SasHostSimulator } from '../../hardware/sas/simulator.ts';
import { wordsIn } from '../../host/words.ts';
import { FONTS } from '../hardware/escpos/slips.ts';
import { silentLog, VirtualClock } from '../support/virtual-clock.ts';
import { never, SimulatedDisk } from './disk.ts';

const NO_CARE = {
  minRoundSeconds: 0,
  reminderMinutes: 0,
  hasClock: false,
  hasSessionPage: false,
  hasLimits: false,
  isQuiet: false,
};

const KIND_OF_RECORD = {
  note_pending: 'bill or ticket in',
  note_credited: 'bill or ticket in',
  note_returned: 'bill or ticket in',
  note_uncertain: 'bill or ticket in',
  note_decided: 'bill or ticket in',
  validator_memo: 'bill or ticket in',
  stake: 'deal',
  round: 'settlement',
  refund: 'refund',
  handpay_due: 'cash-out',
  ticket_issued: 'cash-out',
  ticket_printed: 'cash-out',
  ticket_reprinting: 'cash-out',
  ticket_voided: 'cash-out',
  handpay_paid: 'handpay',
  bonus_held: 'bonus',
  bonus: 'bonus',
  transfer: 'transfer',
  numbering: 'validation',
  period_closed: 'collection',
  tickets_shelved: 'shelving',
};

const KIND_OF_STEP = {
  recover: () => 'recovery',
  create: () => 'first boot',
  openEpoch: () => 'new epoch',
  commit: (entries) => entries.map(({ type }) => KIND_OF_RECORD[type]).find(Boolean) ?? 'events and memos',
};

/** By the disk as each process sees it. */
const processes = new WeakMap();

// Keeps `process.doing` up to date with what its ledger is in the middle of.
for (const [step, kindOf] of Object.entries(KIND_OF_STEP)) {
  const run = Ledger.prototype[step];
  Ledger.prototype[step] = function (...args) {
    const process = processes.get(this.options.disk);
    if (!process) return run.apply(this, args);
    process.ledger = this;
    process.doing = kindOf(...args);
    if (!process.isDead) process.world.onTransaction(process.doing, step === 'commit' ? args[0] : []);
    return run.apply(this, args).finally(() => (process.doing = null));
  };
}

export class World {
  /** The running process, or null. */
  process = null;
  /** Sees each disk call first; see `SimulatedDisk.view`. */
  onDiskCall = () => {};
  /** Sees the kind and the entries of each transaction as it starts. */
  onTransaction = () => {};
  /** Each may have `booted()`, `took(pool, count, cards)` and `saw(view)`. */
  observers = [];
  /** The first bug or broken check. */
  failure = null;
  /** What the slot host has booked for each transaction ID. */
  settledTransfers = new Map();
  /** The types of the lit staff buttons that were pressed, and the mishaps that befell it. */
  buttonsPressed = new Set();
  mishapsSeen = new Set();
  starts = 0;
  program = { version: '1.0.0', digest: null, problem: null };

  constructor({ seed = 1, kind = 'classic', mode = 'demo', deck = '', settings = {}, ...options } = {}) {
    const { validator = { protocol: 'id003' }, printer = {}, sas = false, isUnkind = false } = options;
    const { currency = 'USD', languages = ['en'], timeZone = null } = options.locale ?? {};
    this.languages = languages.map((language) => wordsIn({ language, currency, timeZone }));
    const unkind = isUnkind ? seededRandom(seed + 2e9) : undefined;
    const { catalog, odds, schedules } = shippedTables();
    this.options = options;
    this.clock = options.clock ?? new VirtualClock();
    this.seed = seed;
    this.odds = odds;
    this.schedules = schedules;
    this.random = seededRandom(seed);
    this.identity = {
      room: options.room ?? 7,
      id: options.id ?? 'sim',
      kind,
      mode,
      ...(options.locale && { currency }),
    };
    this.files = new Files(storedName(this.identity));
    this.editions = editionsOf(catalog, { cabinet: kind });
    this.settings = {
      authoredTier: 'full',
      authoredMenu: null,
      ownSchedules: [],
      maxWager: null,
      returns: {},
      denominations: [1, 10, 50],
      onInterruption: 'refund',
      venue: { name: 'Test Casino', ticketExpiryDays: 30 },
      limits: { handpay: 200_000, credits: 300_000 },
      facts: {},
      hasDoubleUp: options.hasDoubleUp ?? false,
      ...(options.slotHost && { assetNumber: 1042 }),
      ...settings,
      responsiblePlay: { ...NO_CARE, ...options.care },
    };
    this.dealer = createDealer(seededRandom(seed + 1e9), parseCards(deck));
    this.disk = new SimulatedDisk(this.random);
    this.validatorProtocol = validator.protocol;
    this.bench = new Bench(this.clock, {
      validator: { currency, ...validator },
      deck: {},
      unkind,
      ...(printer && { printer }),
    });
    this.wires = this.bench.connectInMemory();
    if (sas) this.wires.sas = new MemoryWire(this.clock, 'the slot host');
    // With `scripted`, the test itself is the host.
    if (sas && sas !== 'scripted') {
      const onEvent = (_, event) => event.type === 'transfer' && this.settledTransfers.set(event.id, event.moved);
      this.slotSystem = new SasHostSimulator(this.clock, {
        pollMs: 100,
        metersEveryMs: Infinity,
        unkind,
        onEvent,
        ...sas,
      });
      void this.slotSystem.connect(this.wires.sas.device).then((machine) => (this.hosted = machine));
    }
  }

  get cabinet() {
    return this.process?.cabinet;
  }

  get view() {
    return this.process.cabinet.view;
  }

  get books() {
    return this.process.cabinet.books;
  }

  get credits() {
    return totalOf(this.books.balance);
  }

  /** Starts a process. If it dies while starting, the promise never settles. */
  boot() {
    const process = { world: this, clock: this.clock.scope(), isDead: false, doing: null };
    const surroundings = { clock: process.clock, log: this.options.log ?? silentLog };
    const port = ({ host }) => ({
      name: host.name,
      open: (...args) => (process.isDead ? never() : host.open(...args)),
    });
    const { validator, deck, printer, sas } = this.wires;
    const tell = (what, ...args) => {
      if (process.isDead || this.failure) return;
      try {
        for (const observer of this.observers) observer[what]?.(...args);
      } catch (error) {
        this.failure = error;
      }
    };

    const disk = this.disk.view(
      (...call) => this.onDiskCall(...call),
      () => process.isDead,
    );
    processes.set(disk, process);
    const slotHost =
      sas && createSlotHost({ address: 1, bonus: true, ...this.options.slotHost }, port(sas), surroundings);
    if (slotHost) {
      const start = slotHost.start.bind(slotHost);
      slotHost.start = (owner) => start((process.slotHostOwner = owner));
    }
    process.slotHost = slotHost;
    const acceptor = createValidator(
      { protocol: this.validatorProtocol, currency: this.bench.currency },
      port(validator),
      surroundings,
    );
    const startAcceptor = acceptor.start.bind(acceptor);
    acceptor.start = (owner) => startAcceptor((process.validatorOwner = owner));
    process.services = {
      loadSettings: async () => this.settings,
      saveAuthoredTier: async (authoredTier, authoredMenu = this.settings.authoredMenu) =>
        void (this.settings = { ...this.settings, authoredTier, authoredMenu }),
      computeOdds: async (table) => scheduleOddsOf(table),
      checkProgram: () => this.checkProgram(),
      system: this.options.system,
    };

    process.cabinet = new Cabinet(
      {
        ...surroundings,
        identity: this.identity,
        runId: `${this.options.runs ?? this.seed}-${++this.starts}`,
        settings: this.settings,
        editions: this.editions,
        odds: this.odds,
        schedules: this.schedules,
        program: this.program,
        hasScreen: this.options.hasScreen ?? false,
        segmentBytes: this.options.segmentBytes,
        services: process.services,
        devices: {
          validator: acceptor,
          deck: createFirmataDeck({}, port(deck), surroundings),
          printer: printer && createPrinter({ fonts: FONTS }, port(printer), surroundings),
          slotHost,
        },
        poolLink: this.floorLink?.forProcess(process),
        tillLink: this.options.tillLinkFor?.(process),
        askFormerBooks: this.options.askFormerBooks,
        disk,
        dataFolder: '/data',
        reserveBytes: this.options.reserveBytes ?? 1600,
        words: this.languages[0],
        otherWords: this.languages.slice(1),
        secretRandom: this.random,
        dealer: {
          random: this.dealer.random,
          take: (pool, count, lines) => {
            const cards = this.dealer.take(pool, count, lines);
            tell('took', pool, count, cards);
            return cards;
          },
        },
      },
      (error) => void (process.isDead || (this.failure ??= error)),
    );
    this.process = process;
    this.isClosing = false;
    tell('booted');
    process.cabinet.watch((view) => tell('saw', view));
    return process.cabinet.start();
  }

  async checkProgram() {
    return this.program;
  }

  /** Ends the process at once. The disk's cache and the devices live on. */
  kill() {
    if (!this.process) return;
    this.process.isDead = true;
    this.process.clock.kill();
    this.process = null;
    for (const wire of Object.values(this.wires)) wire.dropHost();
  }

  /** With `devicesToo` false, the devices have a supply of their own. */
  cutPower(devicesToo = true) {
    this.kill();
    this.disk.cutPower();
    // A device cannot be restarted in the middle of its own write.
    if (devicesToo) queueMicrotask(() => this.bench.simulators.forEach(([, device]) => device.restart()));
  }

  /** Runs until the condition holds, the process dies or time is up. Throws any failure. */
  async until(condition, limitMs = 60_000) {
    const held = await this.clock.until(() => this.failure || !this.process || condition(), limitMs);
    if (this.failure) throw this.failure;
    return held && this.process !== null;
  }

  wait(durationMs) {
    return this.until(() => false, durationMs);
  }

  /** The promise's result; undefined if the process dies first. */
  async result(promise, limitMs) {
    let outcome;
    void promise.then((value) => (outcome = { value }));
    await this.until(() => outcome, limitMs);
    return outcome?.value;
  }

  /** On the floor, a cabinet starts only with a ledger that staff have made. */
  async createLedger() {
    if (this.identity.mode === 'floor' && !this.disk.find(this.files.folder)) {
      const ledger = new Ledger({
        disk: this.disk.view(),
        identity: this.identity,
        now: () => new Date(this.clock.wallMs()).toISOString(),
      });
      // The folder is also missing in the middle of a restore, which recovery finishes.
      if ((await ledger.recover()).state === 'unused') await ledger.create();
    }
  }

  /** Boots, and waits until every device has reported. */
  async start() {
    await this.createLedger();
    await this.clock.advance(0);
    await this.result(this.boot());
    await this.until(() => this.cabinet.hasHeardDevices, 10_000);
    return this;
  }

  async send(command) {
    return this.process ? this.result(this.cabinet.send(command, 'console')) : undefined;
  }

  async turnKey(key, turned = true) {
    this.bench.deck.setKey(key, turned);
    await this.until(() => this.cabinet.keys.has(key) === turned, 5000);
  }

  /** Feeds a note, and gives its physical fate once the cabinet is done with it. */
  async insert(note) {
    await this.until(() => this.bench.validator.isAccepting, 2000);
    const fate = await this.result(
      this.bench.validator.insert(typeof note === 'number' ? { kind: 'bill', credits: note } : note),
    );
    await this.until(() => !this.view.busy, 10_000);
    return fate;
  }

  async audit() {
    return audit(await takeSnapshot(this.disk.view(), this.files));
  }
}
