import type { Surroundings } from '../../core/contract/device.ts';
import type { ValidatorEvent } from '../../core/contract/validator.ts';
import { asciiText, hexByte, sameBytes } from '../link/bytes.ts';
import type { Port } from '../link/port.ts';
import { PolledValidator, type ValidatorOptions } from '../validator/driver.ts';
import { type NoteReading, readBill, readTicket, unusable, wrongCurrency } from '../validator/notes.ts';
import { Command, decode, describeRejection, encode, ID003, type Id003Message, Status, TICKET_CODE } from './codec.ts';
import { faultOf, isInFlight, judgeLate, judgePending, type NoteStage } from './pending.ts';
import { Id003SetUp } from './set-up.ts';

/** The validator gives a note back after 10 s without a command. */
const HOLD_EVERY_MS = 4000;
const HOLD_AT_MOST_MS = 60_000;
const RESET_FAULT_EVERY_MS = 10_000;

const POLL = encode(Command.status);
const RESET = encode(Command.reset);
/** With Stack-1, vend valid would come while the note can still jam short of the box. */
const STACK = encode(Command.stack2);
const RETURN = encode(Command.return);
const HOLD = encode(Command.hold);
const ACK = encode(Command.ack);
const ACCEPT = encode(Command.inhibit, 0x00);
const INHIBIT = encode(Command.inhibit, 0x01);

const STATUSES = new Set<number>(Object.values(Status));
const isPowerUp = (code: number): boolean => code >= Status.powerUp && code <= Status.powerUpInStacker;
const isInEscrow = (code: number): boolean => code === Status.escrow || code === Status.holding;
const isAtRest = (code: number): boolean => code === Status.idling || code === Status.disabled;
/** These statuses say nothing about where a note is. */
const isInterruption = (code: number): boolean => code === Status.paused || code === Status.communicationError;

/** JCM ID-003. Every command is the answer to a status that has just been heard, and is never repeated blindly. */
export class Id003Validator extends PolledValidator<Id003Message> {
  #setUp = new Id003SetUp(this.currency);
  #sent = POLL;
  #command: Uint8Array | undefined;
  #status: Id003Message | null = null;
  #judgedCode = 0;
  /** An earlier run may have sent Stack. */
  #mayBeStacked = true;
  #isWatched = false;
  /** Whether a note in the stacker would be one that nobody recorded. Null leaves it to the memo. */
  #expectsNoNote: boolean | null = null;
  #heldAtMs = 0;
  #resetAtMs = 0;

  constructor(options: ValidatorOptions, port: Port, surroundings: Surroundings) {
    super('ID-003', ID003, options, port, surroundings);
  }

  protected next(isRetry: boolean): Uint8Array {
    this.#sent = (!isRetry && this.#command) || POLL;
    this.#command = undefined;
    if (this.#sent === STACK) this.#mayBeStacked = true;
    return this.#sent;
  }

  protected farewell(): Uint8Array {
    return INHIBIT;
  }

  protected forgetSetUp(): void {
    this.#setUp = new Id003SetUp(this.currency);
    this.#command = undefined;
    this.#isWatched = false;
  }

  protected heard(frame: Uint8Array): boolean {
    const message = decode(frame);
    if (STATUSES.has(message.code) && message.code !== Status.invalidCommand) {
      this.#heardStatus(message);
    } else if (this.#sent === POLL) {
      this.surroundings.log.debug({ code: hexByte(message.code) }, 'an ID-003 reply is late or unknown');
    } else if (this.#setUp.answered(this.#sent, message)) {
      this.model = this.#setUp.version || this.model;
      this.line.hurry();
    } else if (message.code === Command.ack) this.line.hurry();
    return true;
  }

  #heardStatus(status: Id003Message): void {
    const last = this.#status;
    const isRepeat = last?.code === status.code && sameBytes(last.data, status.data);
    this.#status = status;
    if (!isRepeat && (isPowerUp(status.code) || status.code === Status.initializing)) this.forgetSetUp();
    if (!isRepeat && !(last && faultOf(last))) this.#resetAtMs = this.nowMs;

    const fault = faultOf(status);
    if (fault) this.setFault(fault);
    else if (!this.#setUp.isDone) this.stillStarting();
    else this.setFault(this.#setUp.takesBills ? null : wrongCurrency(this.currency));

    this.consider(status, isRepeat);
    this.#command = this.queue.length > 0 ? this.#keepWaiting(status) : this.#answer(status);
    if (this.#command) this.line.hurry();
  }

  protected judge(status: Id003Message, isLatest: boolean): ValidatorEvent | null {
    const { code } = status;
    const stage = this.owner.memo() as NoteStage | null;
    const isPending = this.owner.pending() !== null;
    // The attendant has this note already, and is asked again when the fault is over.
    if (!isPending && isInFlight(stage) && faultOf(status)) return { type: 'memo', memo: 'stuck' satisfies NoteStage };
    const event =
      isPending || isInFlight(stage)
        ? judgePending(status, stage ?? 'pending', this.#mayBeStacked, this.#isWatched)
        : judgeLate(status, stage, this.#expectsNoNote ?? (stage === null || stage === 'returned'));
    if (event) return event;
    if (code === Status.rejecting && this.#judgedCode !== code && !this.escrow) {
      this.owner.rejected(describeRejection(status.data[0]));
    }
    return code === Status.escrow && isLatest
      ? this.offer(this.#read(status.data), 'pending' satisfies NoteStage)
      : null;
  }

  protected judged({ code }: Id003Message, event: ValidatorEvent | null): void {
    if (isInterruption(code)) return;
    if (isInEscrow(code) || code === Status.stacking) this.#isWatched = true;
    if (event?.type === 'escrow') this.#mayBeStacked = false;
    if (event?.type === 'returned') this.#expectsNoNote = true;
    else if (event) this.#expectsNoNote = event.type === 'escrow' && !this.owner.pending();
    // At rest, the validator has had its ACK, so a further vend valid is no repeat.
    else if (isAtRest(code) && this.owner.memo() === ('reported' satisfies NoteStage)) this.#expectsNoNote = true;
    if (!isInEscrow(code)) this.escrow = null;
    this.#judgedCode = code;
  }

  #read(data: Uint8Array): NoteReading {
    if (!this.#setUp.isDone) return unusable('The validator was still being set up.');
    if (data[0] === TICKET_CODE) return readTicket(asciiText(data.subarray(1)));
    return readBill(this.#setUp.table.get(data[0] ?? 0), this.currency);
  }

  /** The cabinet has not answered yet. */
  #keepWaiting({ code }: Id003Message): Uint8Array | undefined {
    if (!isInEscrow(code) || !this.escrow || this.nowMs - this.escrow.sinceMs > HOLD_AT_MOST_MS) return undefined;
    if (this.nowMs - Math.max(this.#heldAtMs, this.escrow.sinceMs) < HOLD_EVERY_MS) return undefined;
    this.#heldAtMs = this.nowMs;
    return HOLD;
  }

  /** Chooses the next command. Whatever the status meant has been stored, so the validator may move on. */
  #answer({ code }: Id003Message): Uint8Array | undefined {
    if (isPowerUp(code)) return RESET;
    if (isInEscrow(code)) return this.mayStack ? STACK : RETURN;
    if (code === Status.vendValid) {
      this.line.tell(ACK);
      return undefined;
    }
    if (code >= Status.jamInAcceptor && code <= Status.failure && code !== Status.paused) {
      // Some firmware holds these faults until it is reset, even when their cause is gone.
      if (this.nowMs - this.#resetAtMs < RESET_FAULT_EVERY_MS) return undefined;
      this.#resetAtMs = this.nowMs;
      return RESET;
    }
    if (!this.#setUp.isDone) return this.#setUp.next(code);
    const shouldAccept = this.accepting && this.#setUp.takesBills;
    if (code === Status.idling && !shouldAccept) return INHIBIT;
    return code === Status.disabled && shouldAccept ? ACCEPT : undefined;
  }
}
