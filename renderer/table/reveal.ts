import type { Credits, RoundView, View } from '../../core/contract/view.ts';

export const SPEEDS = ['slow', 'medium', 'fast'] as const;
export type Speed = (typeof SPEEDS)[number];

const PACES: Record<Speed, { cardMs: number; lineMs: number; allLinesMs: number; countMs: number; boostMs: number }> = {
  slow: { cardMs: 130, lineMs: 220, allLinesMs: 1800, countMs: 1400, boostMs: 1200 },
  medium: { cardMs: 65, lineMs: 90, allLinesMs: 800, countMs: 700, boostMs: 800 },
  fast: { cardMs: 17, lineMs: 20, allLinesMs: 280, countMs: 200, boostMs: 400 },
};
const BOOST_LINGERS_MS = 900;
const ROYAL_MS = 5000;

/** How much of a view is up. All of it was decided and stored before the first frame. */
export interface Progress {
  /** For each card of line 1: 0 while it is face down, rising to 1 as it turns. */
  readonly turned: readonly number[];
  /** The lines that are up, line 1 included. Only a draw has any. */
  readonly linesUp: number;
  /** The part of the win that has not been counted yet. */
  readonly uncounted: Credits;
  /** From 0 to 1 while a multiplier is being revealed, and at 1 for a moment after. Otherwise null. */
  readonly boost: number | null;
  /** The time since a royal flush came up, while it is celebrated. */
  readonly royalMs: number | null;
  readonly isMoving: boolean;
}

/** The last round, if it belongs on the table of the present selection. */
export function roundOnTable({
  roundOpen,
  lastRound: last,
  game,
  payout,
  hands,
  denomination,
}: View): RoundView | null {
  if (roundOpen || last?.refund !== null) return null;
  const isSame = last.game === game && last.payout === payout && last.hands === hands;
  return isSame && last.denomination === denomination ? last : null;
}

/** Anything that a player does ends an animation at once. */
const inputsOf = (view: View): string =>
  [view.hurry, view.held, view.coins, view.credits, view.feature, view.game, view.hands, view.denomination].join('|');

const share = (elapsedMs: number, ofMs: number): number => (ofMs > 0 ? Math.min(1, Math.max(0, elapsedMs / ofMs)) : 1);

/** Paces the showing of a deal or a draw. */
export class Reveal {
  private view: View | null = null;
  private startMs = -Infinity;
  private pace = PACES.medium;

  /** A screen that has just come up shows its first view whole. */
  take(view: View, nowMs: number, speed: Speed): void {
    const before = this.view;
    this.view = view;
    if (before?.cabinet !== view.cabinet) return this.finish();
    const isDeal = view.roundOpen && view.round > before.round;
    const isDraw = before.roundOpen && roundOnTable(view)?.round === before.round;
    if (isDeal || isDraw) [this.startMs, this.pace] = [nowMs, PACES[speed]];
    else if (inputsOf(view) !== inputsOf(before) || view.roundOpen !== before.roundOpen) this.finish();
  }

  finish(): void {
    this.startMs = -Infinity;
  }

  at(nowMs: number): Progress {
    const { view, pace } = this;
    const elapsedMs = nowMs - this.startMs;
    const last = view && roundOnTable(view);
    const coming = [1, 2, 3, 4, 5].filter((position) => !last?.held.includes(position));
    // A face is in sight from the first frame of its turn.
    const turned = [1, 2, 3, 4, 5].map((position) => {
      const sinceMs = elapsedMs - coming.indexOf(position) * pace.cardMs;
      if (!coming.includes(position) || sinceMs >= pace.cardMs) return 1;
      return sinceMs < 0 ? 0 : pace === PACES.fast ? 1 : 0.5 + share(sinceMs, pace.cardMs) / 2;
    });
    const cardsMs = coming.length * pace.cardMs;
    if (!last) {
      const isBoosting = Boolean(view?.boost) && elapsedMs < pace.boostMs + BOOST_LINGERS_MS;
      const boost = isBoosting ? share(elapsedMs, pace.boostMs) : null;
      return { turned, linesUp: 0, uncounted: 0, boost, royalMs: null, isMoving: isBoosting || elapsedMs < cardsMs };
    }

    const linesMs = Math.min((last.hands - 1) * pace.lineMs, pace.allLinesMs);
    const linesUp = elapsedMs < cardsMs ? 0 : 1 + Math.floor((last.hands - 1) * share(elapsedMs - cardsMs, linesMs));
    const sinceLinesMs = elapsedMs - cardsMs - linesMs;
    // A win that only returns the bet is not dwelt on.
    const countMs = pace.countMs * Math.min(2, Math.sqrt(last.win / last.wager) / 2);
    const uncounted = sinceLinesMs < 0 ? last.win : Math.ceil(last.win * (1 - share(sinceLinesMs, countMs)));
    const isRoyal =
      sinceLinesMs >= 0 && sinceLinesMs < ROYAL_MS && last.lines.some(({ category }) => category === 'royal_flush');
    const isMoving = sinceLinesMs < 0 || uncounted > 0 || isRoyal;
    return { turned, linesUp, uncounted, boost: null, royalMs: isRoyal ? sinceLinesMs : null, isMoving };
  }
}
