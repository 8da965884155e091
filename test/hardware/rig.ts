import { sleep } from '../../core/contract/clock.ts';
import { Bench } from '../../hardware/bench.ts';
import { toHex } from '../../hardware/link/bytes.ts';
import { silentLog, VirtualClock } from '../support/virtual-clock.ts';

export const bytes = (hex) => Uint8Array.from(hex.split(' '), (pair: string) => parseInt(pair, 16));
export const bill = (dollars) => ({ kind: 'bill', credits: dollars * 100 });
export const TICKET = { kind: 'ticket', number: '001234567890123456' };

/** One simulator on a wire in memory, and a host that can be killed and booted again. */
export class Rig {
  clock = new VirtualClock();
  log = silentLog;

  /** `boot` is given the port and the surroundings, and returns a started driver. */
  constructor(device, options, boot) {
    const bench = new Bench(this.clock, { [device]: options });
    this.wire = bench.connectInMemory()[device];
    this.simulator = bench[device];
    this.boot = () => {
      this.scope = this.clock.scope();
      this.driver = boot(this.wire.host, { clock: this.scope, log: this.log });
    };
  }

  kill() {
    this.scope.kill();
    this.wire.dropHost();
  }

  /** From now on, lists what crosses the wire in one direction. */
  record(direction) {
    const seen = [];
    this.wire.noise = (chunk, way) => (way === direction && seen.push(toHex(chunk)), [chunk]);
    return seen;
  }

  /** Replaces the next `times` chunks that `matches` picks with what `change` makes of them. */
  disturb(direction, matches, change = () => [], times = 1) {
    const state = { left: times };
    this.wire.noise = (chunk, way) =>
      way === direction && state.left > 0 && matches(chunk) ? (state.left--, change(chunk)) : [chunk];
    return state;
  }
}

/** The least that a cabinet does for a validator. Its fields stand for the disk, and outlast the host. */
export class FakeTill {
  note = null;
  stored = null;
  credited = [];
  doubts = [];
  /** Stacked events that came with nothing pending. */
  lateStacks = 0;
  rejections = [];
  faults = [];
  saveMs = 0;
  /** Overrides the answer to an event, when it returns one. */
  answer = () => undefined;

  get fault() {
    return this.faults.at(-1);
  }

  owner(clock) {
    return {
      pending: () => this.note,
      memo: () => this.stored,
      status: (fault) => this.faults.push(fault),
      rejected: (reason) => this.rejections.push(reason),
      report: async (event) => {
        await sleep(clock, this.saveMs / 2);
        const answer = this.answer(event) ?? this.#commit(event);
        await sleep(clock, this.saveMs / 2);
        return answer;
      },
    };
  }

  /** As the cabinet does after a minute. */
  giveUp() {
    if (this.note) this.doubts.push(this.note);
    this.note = null;
  }

  #commit(event) {
    if (event.type === 'escrow' && this.note) return 'refused';
    if (event.type === 'stacked' && !this.note) {
      this.lateStacks++;
      this.stored = event.memo;
      return 'refused';
    }
    if (event.type === 'stacked') this.credited.push(this.note);
    if (event.type === 'uncertain') this.doubts.push(this.note);
    if (event.type !== 'memo') this.note = event.note ?? null;
    this.stored = event.memo ?? this.stored;
    return 'done';
  }
}
