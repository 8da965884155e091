import { formatDollars } from '../core/contract/format.ts';
import type { Hint } from '../core/contract/screen.ts';
import type { View } from '../core/contract/view.ts';
import { forgetCards } from './art/card.ts';
import { cueBetween, type Shown } from './cues.ts';
import { blockingLock, drawAttract, drawBoost, drawLock, drawNotice, drawRoyal } from './popups/notices.ts';
import type { Scene } from './scene.ts';
import type { Rect } from './stage/rect.ts';
import { drawBody } from './table/body.ts';
import { drawButtons, drawMeters } from './table/controls.ts';
import { type Layout, layOut, shapeOf } from './table/layout.ts';
import { type Progress, Reveal } from './table/reveal.ts';
import { drawHeader, drawStatus } from './table/status.ts';

const MESSAGE_MS = 5000;
const ATTRACT_AFTER_MS = 30_000;

/** The table, and what comes over it unasked: locks, features, celebrations and the attract mode. */
export class PlayScreen {
  hint: Hint | null = null;
  /** What the last frame showed. */
  shown: Shown | null = null;

  private readonly reveal = new Reveal();
  private laidOut: { readonly key: string; readonly layout: Layout } | null = null;
  private view: View | null = null;
  private messageSinceMs = -Infinity;
  private activeMs = 0;

  constructor(private readonly scene: Scene) {}

  take(view: View, nowMs: number): void {
    const before = this.view;
    this.view = view;
    this.activeMs = nowMs;
    this.reveal.take(view, nowMs, this.scene.preferences.speed);
    if (view.message?.id !== before?.message?.id || view.message?.text !== before?.message?.text) {
      // Old news is not repeated by a screen that has just come up, unless it is of a recovery.
      this.messageSinceMs = before || view.message?.kind === 'recovery' ? nowMs : -Infinity;
    } else if (before && (view.held.join() !== before.held.join() || view.nextBet.wager !== before.nextBet.wager)) {
      this.messageSinceMs = -Infinity;
    }
  }

  /** Someone is at the machine. */
  stir(nowMs: number): void {
    this.activeMs = nowMs;
  }

  /** Must come first in a frame, since a new layout frees every picture. */
  layOut(area: Rect, view: View): Layout {
    const shape = shapeOf(view.hands, view.table);
    const key = JSON.stringify([area, shape, view.cabinet]);
    if (this.laidOut?.key !== key) {
      this.laidOut = { key, layout: layOut(area, shape) };
      this.scene.stage.forgetPlates();
      forgetCards();
    }
    return this.laidOut.layout;
  }

  draw(layout: Layout, view: View, nowMs: number, onDemo: (() => void) | null, mayAttract: boolean): void {
    const { scene } = this;
    const progress = this.reveal.at(nowMs);
    const isAllUp = !progress.turned.includes(0);
    const hint = view.roundOpen && isAllUp && this.hint?.round === view.round ? this.hint : null;
    const isFresh = nowMs < this.messageSinceMs + MESSAGE_MS;
    if (isFresh) scene.stage.wakeAt(this.messageSinceMs + MESSAGE_MS);
    if (progress.isMoving) scene.stage.wakeAt(nowMs);

    const notice = this.noticeOf(layout.notice, view, progress, isFresh);
    drawHeader(scene, layout.header, view, onDemo);
    drawBody(scene, layout, view, progress, hint, notice ? layout.body : undefined);
    drawStatus(
      scene,
      layout.status,
      view,
      progress,
      hint,
      isFresh || view.message?.kind === 'recovery' ? view.message : null,
    );
    drawMeters(scene, layout.meters, view, progress);
    drawButtons(scene, layout.buttonRows, view);
    if (notice) notice();
    // The hand is in play while its multiplier is revealed, so nothing is dimmed.
    else if (progress.boost !== null) drawBoost(scene.stage, layout.notice, view, progress.boost);
    else if (mayAttract) this.attract(layout, view, nowMs);

    const cue = this.shown && cueBetween(this.shown, { view, progress });
    if (cue) scene.play(cue);
    this.shown = { view, progress };
  }

  /** Draws the notice that belongs over the table, or is null if none does. */
  private noticeOf(area: Rect, view: View, { isMoving, royalMs }: Progress, isFresh: boolean): (() => void) | null {
    const { stage } = this.scene;
    const { busy, message } = view;
    const lock = blockingLock(view);
    // The cards come up and the win is counted before the handpay covers them.
    if (lock && !(lock.kind === 'handpay' && isMoving)) return () => drawLock(stage, area, view, lock);
    if (busy?.kind === 'cashing_out') {
      return () => drawNotice(stage, area, 'CASHING OUT', `${formatDollars(busy.credits)}  ·  Please wait`);
    }
    if (royalMs !== null) return () => drawRoyal(stage, area, view, royalMs);
    if (isFresh && message?.kind === 'recovery') return () => drawNotice(stage, area, 'GAME RECOVERED', message.text);
    return null;
  }

  private attract({ body }: Layout, view: View, nowMs: number): void {
    const { stage } = this.scene;
    if (view.credits > 0 || view.roundOpen || view.busy) return;
    const startMs = this.activeMs + ATTRACT_AFTER_MS;
    if (nowMs < startMs) stage.wakeAt(startMs);
    else drawAttract(stage, body, view, startMs, nowMs);
  }
}
