import type { Renderer } from 'pixi.js';
import type { Command, Reply } from '../core/contract/command.ts';
import type { CabinetChoice, ScreenRequest } from '../core/contract/screen.ts';
import type { View } from '../core/contract/view.ts';
import { forgetCards } from './art/card.ts';
import { Chooser } from './demo/chooser.ts';
import { DemoPanel } from './demo/panel.ts';
import type { Link, News } from './link.ts';
import { PlayScreen } from './play-screen.ts';
import { drawNotice } from './popups/notices.ts';
import { Popups } from './popups/popups.ts';
import { loadPreferences, type Preferences, savePreferences } from './preferences.ts';
import type { Popup, Scene } from './scene.ts';
import { type Sound, Speaker } from './sound.ts';
import { StaffScreen } from './staff/staff-screen.ts';
import { centred } from './stage/rect.ts';
import { Stage } from './stage/stage.ts';

/** Decides which screen is up, and tells the host what the player can see. */
export class App implements Scene {
  readonly stage: Stage;
  readonly table: PlayScreen = new PlayScreen(this);
  preferences: Preferences = loadPreferences();
  view: View | null = null;
  /** When this page first showed a cabinet that could be played. */
  playableAtMs: number | undefined;

  private readonly speaker = new Speaker();
  private readonly popups = new Popups(this);
  private readonly staff = new StaffScreen(this);
  private readonly chooser = new Chooser(this);
  private readonly panel: DemoPanel;
  private cabinets: readonly CabinetChoice[] | null = null;
  private canDraw = true;
  /** What this host has been told. */
  private told = { isUp: false, round: 0 };

  constructor(
    renderer: Renderer,
    private readonly link: Link,
  ) {
    this.stage = new Stage(renderer, (nowMs) => this.compose(nowMs));
    this.stage.onComposed = () => this.report();
    this.panel = new DemoPanel(this, (on) => {
      this.table.hint = null;
      link.tell({ type: 'trainer', on });
    });
  }

  prefer(changes: Partial<Preferences>): void {
    this.preferences = { ...this.preferences, ...changes };
    savePreferences(this.preferences);
    this.stage.invalidate();
  }

  send(command: Command): Promise<Reply> {
    const { round = 0, roundOpen = false } = this.view ?? {};
    return this.request({ type: 'command', command, moment: { round, roundOpen } });
  }

  request(request: ScreenRequest): Promise<Reply> {
    return this.link.request(request).finally(() => this.stage.invalidate());
  }

  open(popup: Popup | null): void {
    this.popups.open(popup);
    this.stage.invalidate();
  }

  play(sound: Sound): void {
    if (sound === 'test') this.speaker.play(sound, Math.max(1, this.preferences.volume));
    else if (this.view?.sound) this.speaker.play(sound, this.preferences.volume);
  }

  stir(): void {
    this.table.stir(performance.now());
    this.stage.invalidate();
  }

  /** Without its graphics context the screen counts as down, so that nothing is played unseen. */
  setCanDraw(canDraw: boolean): void {
    this.canDraw = canDraw;
    this.told = { isUp: false, round: 0 };
    if (canDraw) this.repaint();
    else this.link.tell({ type: 'drawing', able: false });
  }

  repaint(): void {
    forgetCards();
    this.stage.forgetPlates();
    this.stage.invalidate();
  }

  hear(news: News): void {
    switch (news.type) {
      case 'view':
        this.take(news.view);
        break;
      case 'bench':
        this.panel.bench = news.bench;
        break;
      case 'hint':
        this.table.hint = news.hint;
        break;
      case 'chooser':
      case 'host_down':
        this.cabinets = news.type === 'chooser' ? news.cabinets : null;
        this.view = this.table.shown = null;
        this.told = { isUp: false, round: 0 };
        this.popups.open(null);
        this.staff.take(null);
        this.panel.reset();
    }
    this.stage.invalidate();
  }

  private take(view: View): void {
    const before = this.view;
    this.view = view;
    document.body.classList.toggle('floor', view.mode === 'floor');
    this.table.take(view, performance.now());
    this.staff.take(view.staff);
    // The deck plays on behind a popup, which must then get out of the way.
    const moment = (one: View): string => [one.round, one.phase, one.held, one.coins, one.hurry, !one.staff].join('|');
    if (before && moment(before) !== moment(view)) this.popups.open(null);
  }

  private compose(nowMs: number): void {
    const { stage, view, panel, popups, table } = this;
    if (!view) {
      if (this.cabinets) this.chooser.draw(this.cabinets);
      else drawNotice(stage, centred(stage.bounds, 800 * stage.unit, 260 * stage.unit), 'STARTING');
      return;
    }
    const isDemo = view.mode === 'demo';
    const area = isDemo ? panel.areaLeft() : stage.bounds;
    const layout = table.layOut(area, view);
    if (view.staff) this.staff.draw(area, view.staff, isDemo ? () => panel.toggle() : null);
    else table.draw(layout, view, nowMs, isDemo ? () => panel.toggle() : null, !popups.isOpen);
    popups.draw(area, view, panel.bench, nowMs);
    if (isDemo) panel.draw();
  }

  private report(): void {
    const { view, told } = this;
    if (!view || !this.canDraw) return;
    if (view.phase !== 'locked') this.playableAtMs ??= Date.now();
    if (!told.isUp) this.link.tell({ type: 'drawing', able: (told.isUp = true) });
    const { shown } = this.table;
    if (shown?.view !== view || !view.roundOpen || told.round === view.round || shown.progress.turned.includes(0))
      return;
    this.link.tell({ type: 'shown', round: (told.round = view.round) });
  }
}
