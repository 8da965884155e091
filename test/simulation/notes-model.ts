// What the bills and tickets should have put on the meter, going by what is in the box and what staff said.
import assert from 'node:assert/strict';

export class NotesModel {
  /** Of the notes whose story is over. */
  #settled = 0;
  /** The last note that was fed in. */
  #last = null;

  constructor(validator) {
    this.validator = validator;
  }

  get isLastBoxed() {
    return this.#last !== null && this.validator.box.length > this.#last.boxedBefore;
  }

  get lastValue() {
    return this.#last?.value ?? 0;
  }

  fed(value, creditedSoFar, number) {
    this.close(creditedSoFar);
    this.#last = { value, number, boxedBefore: this.validator.box.length };
  }

  /** Staff are about to pay a ticket by its number, which may be one that the validator kept. */
  staffPay(number) {
    if (this.#last?.number === number) this.#last.mayBeLost = true;
  }

  /** The attendant is about to say so, rightly or wrongly. */
  staffSay(isInBox) {
    if (!this.#last) return;
    if (isInBox) this.#last.mayBeCredited = true;
    // Once the note is in the box, the validator may have said all that it ever will.
    else if (this.isLastBoxed) this.#last.mayBeLost = true;
  }

  /** At any moment: the last note counts once or not at all, and only if it is in the box or staff said so. */
  check(credited) {
    const share = credited - this.#settled;
    if (share === 0) return;
    assert.equal(share, this.lastValue, 'a note was credited twice, or at another value');
    assert(this.isLastBoxed || this.#last.mayBeCredited, 'a note was credited that is not in the box');
  }

  /** When nothing more can be heard of the last note. */
  close(credited) {
    this.check(credited);
    const isLost = this.isLastBoxed && credited === this.#settled;
    assert(!isLost || this.#last.mayBeLost, 'a note is in the box, and was neither credited nor put to staff');
    this.#settled = credited;
    this.#last = null;
  }
}
