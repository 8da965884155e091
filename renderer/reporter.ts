import type { Link } from './link.ts';
import type { Route } from './navigator.ts';

/** Tells the host what the player can see, and the watchdog that this page has finished starting. */
export class Reporter {
  /** When this page first showed a cabinet that could be played. */
  playableAtMs: number | undefined;

  #canDraw = true;
  #hasStarted = false;
  /** What this host has been told. */
  #told = { isUp: false, round: -1, roundOpen: false };

  constructor(private readonly link: Link) {}

  /** The host is another, and has been told nothing. */
  forget(): void {
    this.#told = { isUp: false, round: -1, roundOpen: false };
  }

  /** Without its graphics context the screen counts as down, so that nothing is played unseen. */
  setCanDraw(canDraw: boolean): void {
    this.#canDraw = canDraw;
    this.forget();
    if (!canDraw) this.link.tell({ type: 'drawing', able: false });
  }

  /** After each frame. */
  drawn({ shown, cabinets, menu }: Route): void {
    if (!this.#hasStarted && (shown ?? cabinets)) this.#hasStarted = dispatchEvent(new Event('vpcab-started'));
    if (!shown || !this.#canDraw) return;
    const { round, roundOpen, phase } = shown.view;
    const told = this.#told;
    if (phase !== 'locked') this.playableAtMs ??= Date.now();
    if (!told.isUp) this.link.tell({ type: 'drawing', able: (told.isUp = true) });
    if (menu || !shown.progress.isReadable || (told.round === round && told.roundOpen === roundOpen)) return;
    Object.assign(told, { round, roundOpen });
    this.link.tell({ type: 'shown', round, roundOpen });
  }
}
