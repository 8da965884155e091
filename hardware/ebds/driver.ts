import type { Surroundings } from '../../core/contract/device.ts';
import type { Note, ValidatorEvent } from '../../core/contract/validator.ts';
import { hexByte, NO_BYTES, sameBytes } from '../link/bytes.ts';
import type { Port } from '../link/port.ts';
import { PolledValidator, type ValidatorOptions } from '../validator/driver.ts';
import { FAULTS, type NoteReading, readBill, readTicket, sameNote, wrongCurrency } from '../validator/notes.ts';
import {
  type AckBit,
  ALL_NOTES,
  D1,
  D2,
  decodeReply,
  EBDS,
  encode,
  Flag,
  PLAIN_NOTES,
  type EbdsReply,
  Type,
  VALUE_SHIFT,
} from './codec.ts';
import { faultOf, isInFlight, judgeStuck, judgeUnstacked, type Memo, STACKED, uncertain } from './pending.ts';
import { EbdsSetUp } from './set-up.ts';
import { FrameAligner } from './frame-aligner.ts';

const STACK_WITHIN_MS = 45_000;
/** A slow device may act only on the retry. Any later, another note could be in escrow. */
const REPEAT_STACK_MS = 500;
/** Putting the cash box back runs the stacker, which some models report as a stacked note of no value. */
const BOX_CYCLE_MS = 10_000;

/** MEI and Pyramid EBDS. Flipping the ACK bit is the only acknowledgement, so it waits until all is stored. */
export class EbdsValidator extends PolledValidator<EbdsReply> {
  readonly #aligner = new FrameAligner();
  #setUp = new EbdsSetUp(this.currency);
  #ack: AckBit | null = null;
  /** The last reply under the present ACK bit, or none. */
  #replyFrame = NO_BYTES;
  #flags = 0;
  #isAskingSetUp = false;
  #stackUntilMs = -Infinity;
  #stackingSinceMs: number | null = null;
  /** The last note that this run saw pending. */
  #lastNote: Note | null = null;
  /** Nothing has been heard since the last stacked event, or since the start, to show that the validator moved on. */
  #mayRepeat = true;
  #boxOutAtMs = -Infinity;

  constructor(options: ValidatorOptions, port: Port, surroundings: Surroundings) {
    super('EBDS', EBDS, options, port, surroundings);
  }

  protected forgetSetUp(): void {
    this.#setUp = new EbdsSetUp(this.currency);
    this.#flags = 0;
  }

  protected farewell(): Uint8Array | null {
    if (this.#ack === null || this.queue.length > 0 || this.owner.pending()) return null;
    return encode(Type.poll, this.#ack ? 0 : 1, [0, D1.anyWayWithEscrow, 0]);
  }

  protected next(isRetry: boolean): Uint8Array {
    this.#ack ??= this.owner.memo() === 1 ? 1 : 0;
    if (isRetry && this.#isAskingSetUp) this.#setUp.unanswered();
    const filler = this.#aligner.filler(isRetry);
    if (filler.length > 0) this.line.tell(filler);
    const isFresh = !isRetry && this.#flip();
    const isSettled = this.queue.length === 0 && !this.reporting;

    let action = 0;
    if (this.#flags & Flag.escrowed && isSettled) {
      if (isFresh) this.#stackUntilMs = this.mayStack ? this.nowMs + REPEAT_STACK_MS : -Infinity;
      if (!this.mayStack) action = D1.return;
      else if (isFresh || (isRetry && this.nowMs < this.#stackUntilMs)) action = D1.stack;
    }
    if (action !== D1.stack) this.#stackUntilMs = -Infinity;
    // Disabling would send back a note that is on its way.
    const isOn = (this.accepting || this.escrow !== null) && this.#setUp.isDone && this.#setUp.takesBills;
    const modes = (isOn ? D2.barcodes : 0) | (this.#setUp.isExtended ? D2.extendedNotes : 0);
    const settings = [isOn ? ALL_NOTES : 0, D1.anyWayWithEscrow | action, modes];

    const isAtRest = (this.#flags & (Flag.idling | Flag.poweringUp)) === Flag.idling;
    const isNew = this.#replyFrame.length === 0;
    this.#isAskingSetUp = !this.#setUp.isDone && isAtRest && isSettled && isNew && !this.owner.pending();
    const frame = this.#isAskingSetUp
      ? encode(Type.extended, this.#ack, this.#setUp.next(settings))
      : encode(Type.poll, this.#ack, settings);
    this.#aligner.sent(frame);
    return frame;
  }

  /** Acknowledges the last reply, if nothing in it can be lost by that. */
  #flip(): boolean {
    if (this.#replyFrame.length === 0) return false;
    const flipped = this.#ack ? 0 : 1;
    if (this.reporting?.type === 'escrow') {
      if (this.queue.some((reply) => reply.flags & Flag.stacked)) return false;
    } else if (this.reporting || this.queue.length > 0) {
      return false;
    } else if (this.owner.pending() && this.owner.memo() !== flipped && (this.mayStack || this.#mayBeStacked)) {
      this.report({ type: 'memo', memo: flipped satisfies Memo }, () => {});
      return false;
    }
    this.#ack = flipped;
    this.#replyFrame = NO_BYTES;
    return true;
  }

  get #mayBeStacked(): boolean {
    return this.owner.memo() !== ('held' satisfies Memo);
  }

  protected heard(frame: Uint8Array): boolean {
    const reply = decodeReply(frame);
    if (reply?.ack !== this.#ack) return false;
    if (sameBytes(frame, this.#replyFrame)) {
      // A replay is no news, but it is the moment to try again what could not be stored.
      if (this.queue.length > 0) this.consider(reply, true);
      return true;
    }
    this.#replyFrame = frame;
    if (reply.flags & Flag.poweringUp) this.forgetSetUp();
    else if (this.#isAskingSetUp) this.#setUp.answered(reply);
    const isRepeat = reply.flags === this.#flags && sameNote(this.#read(reply), this.escrow?.reading ?? null);
    this.#flags = reply.flags;
    this.model ||= `model ${hexByte(reply.model)}, revision ${hexByte(reply.revision)}`;

    const fault = faultOf(reply.flags);
    if (fault) this.setFault(fault);
    else if (!this.#setUp.isDone) this.stillStarting();
    else this.setFault(this.#setUp.takesBills ? null : wrongCurrency(this.currency));

    this.consider(reply, isRepeat);
    if (this.#isAskingSetUp || (!this.#setUp.isDone && reply.flags & Flag.idling)) this.line.hurry();
    return true;
  }

  protected judge(reply: EbdsReply, isLatest: boolean): ValidatorEvent | null {
    const { flags } = reply;
    const pending = this.owner.pending();
    const memo = this.owner.memo() as Memo | null;
    this.#lastNote = pending ?? this.#lastNote;
    if (flags & Flag.stacked) {
      const event = pending ? this.#judgeStacked(reply, pending) : this.#judgeLate(reply, memo);
      if (event) return event;
    } else if (!pending && isInFlight(memo) && faultOf(flags)) {
      // The attendant has this note already, and is asked again when the fault is over.
      return { type: 'memo', memo: 'stuck' satisfies Memo };
    } else if (pending || isInFlight(memo)) {
      const event = judgeUnstacked(flags, memo) ?? (pending && this.#judgeDelay());
      if (event) return event;
    } else if (memo === 'stuck') {
      return judgeStuck(flags);
    } else if (flags & Flag.rejected) {
      this.owner.rejected('The validator did not recognise it.');
    }
    const isOffered = flags & Flag.escrowed && !(flags & Flag.poweringUp) && !faultOf(flags);
    return isOffered && isLatest ? this.offer(this.#read(reply), 'held' satisfies Memo) : null;
  }

  #judgeStacked(reply: EbdsReply, recorded: Note): ValidatorEvent {
    if (reply.flags & Flag.cheated) return uncertain(FAULTS.cheated.why, 'reported');
    if (!this.#mayBeStacked) return uncertain({ code: 'device.stacked_untold' }, 'reported');
    const reading = this.#read(reply);
    const isOther = reading.kind !== 'unusable' && !sameNote(reading, recorded);
    return isOther ? uncertain({ code: 'device.stacked_other' }, 'reported') : STACKED;
  }

  /** A stacked event with nothing pending. It is the last note's only if it says so, or if that was still moving. */
  #judgeLate(reply: EbdsReply, memo: Memo | null): ValidatorEvent | null {
    if (memo === 'reported' && this.#mayRepeat) return null;
    const reading = this.#read(reply);
    const isWithStaff = memo === 'settled' || memo === 'stuck';
    const isLast = isInFlight(memo) || (isWithStaff && reading.kind !== 'unusable');
    if (isLast && this.#lastNote) return this.#judgeStacked(reply, this.#lastNote);
    if (!isLast && reading.kind === 'unusable' && this.nowMs - this.#boxOutAtMs < BOX_CYCLE_MS) return null;
    return uncertain(
      { code: 'device.stacked_unmatched', credits: reading.kind === 'bill' ? reading.credits : 0 },
      'reported',
    );
  }

  #judgeDelay(): ValidatorEvent | null {
    this.#stackingSinceMs ??= this.nowMs;
    const isOverdue = this.nowMs - this.#stackingSinceMs > STACK_WITHIN_MS;
    return isOverdue ? uncertain({ code: 'device.note_unfinished' }, 'moving') : null;
  }

  protected judged({ flags }: EbdsReply, event: ValidatorEvent | null): void {
    if (event) this.#stackingSinceMs = null;
    if (!(flags & Flag.poweringUp)) this.#mayRepeat = (flags & Flag.stacked) !== 0;
    if (!(flags & (Flag.boxPresent | Flag.poweringUp))) this.#boxOutAtMs = this.nowMs;
    if (!(flags & Flag.escrowed) || flags & Flag.poweringUp) this.escrow = null;
  }

  #read({ flags, note, barcode }: EbdsReply): NoteReading {
    if (barcode !== undefined) return readTicket(barcode);
    if (note) return readBill(note.index === 0 ? note.type : null, this.currency);
    // A plain value means dollars only on a model that is known to have no table.
    const isPlain = this.#setUp.isDone ? !this.#setUp.isExtended : this.owner.pending() !== null;
    return readBill(isPlain ? PLAIN_NOTES[((flags >> VALUE_SHIFT) & 7) - 1] : null, this.currency);
  }
}
