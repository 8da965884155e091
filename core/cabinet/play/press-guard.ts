/** On a screen, a press acts only on what the player has had time to see. */
export class PressGuard {
  /** The last round whose five cards the screen has shown. */
  #shownRound = 0;
  #hurry = 0;

  constructor(private readonly hasScreen: boolean) {}

  get hurry(): number {
    return this.#hurry;
  }

  cardsShown(round: number): void {
    this.#shownRound = round;
  }

  /** A new screen has shown nothing yet. */
  screenChanged(): void {
    this.#shownRound = 0;
  }

  /** Says whether Deal/Draw may draw. If the cards are not up yet, the press only hurries them. */
  admitsDraw(round: number): boolean {
    if (!this.hasScreen || this.#shownRound >= round) return true;
    this.#shownRound = round;
    this.#hurry++;
    return false;
  }
}
