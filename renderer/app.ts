import type { Renderer } from 'pixi.js';
import type { Command, Reply } from '../core/contract/command.ts';
import type { Locale } from '../core/contract/phrases.ts';
import type { BenchView, CabinetChoice, Monitors, ScreenRequest, TrainerOrder } from '../core/contract/screen.ts';
import { isUsableCalibration, type Triangle } from '../core/contract/touch.ts';
import { NO_TRAINER } from '../core/contract/trainer.ts';
import type { View } from '../core/contract/view.ts';
import { forgetFigureFonts } from './art/figure-fonts.ts';
import { speakIn } from './language.ts';
import { rememberTable } from './last-table.ts';
import type { HostLink, News } from './link.ts';
import { Navigator, placeOf, type Route } from './navigator.ts';
import { DEFAULTS, loadPreferences, type Preferences, savePreferences } from './preferences.ts';
import { Reporter } from './reporter.ts';
import type { PopupName, Practice, Scene } from './scene.ts';
import { cueBetween } from './sound/cues.ts';
import type { Sound } from './sound/scores.ts';
import { Speaker } from './sound/speaker.ts';
import { StaffMenu } from './staff/menu.ts';
import { isSame } from './stage/is-same.ts';
import { type Rect, snap } from './stage/rect.ts';
import { Stage } from './stage/stage.ts';
import { RoundPlayback, type Shown } from './table/playback.ts';
import { calibrateTouches } from './touch-calibration.ts';
import { TouchGuard } from './touch-guard.ts';
import { words } from './words.ts';

/** A popup that was left open must not hide the table from the next player. */
const POPUP_MS = 120_000;

/** The deck plays on behind a popup, which gets out of the way when any of this changes. */
const playOf = (view: View): unknown[] => [
  view.occupant,
  view.round,
  view.roundOpen,
  // A slow machine may be locked for a moment by the very drawing of the popup.
  view.locks.some(({ kind, blocks }) => kind !== 'screen' && blocks.includes('deals')),
  view.held,
  view.coins,
  view.game,
  view.denomination,
  view.feature,
  view.hurry,
  view.session?.stop,
  !view.staff,
];

/** Holds what the host has said and what the player has opened, and hands it to the navigator as one route. */
export class App implements Scene {
  readonly stage: Stage;
  readonly guard: TouchGuard;
  readonly reporter: Reporter;
  view: View | null = null;

  readonly #speaker = new Speaker();
  readonly #menu = new StaffMenu(this);
  #navigator: Navigator;
  #play = new RoundPlayback();
  #preferences = DEFAULTS;
  #monitors: Monitors | null = null;
  #cabinets: readonly CabinetChoice[] | null = null;
  #popup: Route['popup'] = null;
  #calibration: Triangle | null = null;
  #touchedMs = 0;
  #isHostSilent = false;
  #bench: BenchView | null = null;
  #strategy: Route['strategy'] = null;
  #trainer = NO_TRAINER;
  /** Until the demo panel is toggled, it is open only where the table would lose nothing by it. */
  #demo = { wantsPanel: null as boolean | null, error: '' };

  constructor(
    renderer: Renderer,
    private readonly link: HostLink,
  ) {
    this.reporter = new Reporter(link);
    this.stage = new Stage(
      renderer,
      (nowMs) => this.#update(nowMs),
      () => this.reporter.drawn(this.#navigator.props!),
    );
    this.guard = new TouchGuard(this.stage.root, () => this.#play.hurry(performance.now()));
    this.#navigator = this.stage.root.addChild(new Navigator(this, this.#menu));
    calibrateTouches(renderer, () => {
      const area = this.#navigator.props?.main;
      return area && this.#calibration ? { felt: this.#calibration, area } : null;
    });
  }

  /** What the last frame showed. */
  get shown(): Shown | null {
    return this.#navigator.props?.shown ?? null;
  }

  prefer(changes: Partial<Preferences>): void {
    if (!this.view) return;
    savePreferences(this.view.cabinet, (this.#preferences = { ...this.#preferences, ...changes }));
    // Whoever sets an option is an occupant, so that it goes back when they leave.
    if (!this.view.occupied) void this.send({ type: 'sit' });
  }

  /** A touch belongs to the round and the phase that were on the screen, which the newest view may be past. */
  send(command: Command): Promise<Reply> {
    const { round = 0, roundOpen = false } = this.shown?.view ?? {};
    const moment = { round, roundOpen };
    return this.link.request({ type: 'command', command, moment }).finally(() => this.stage.invalidate());
  }

  async request(request: ScreenRequest): Promise<Reply> {
    this.#demo.error = '';
    const reply = await this.link.request(request);
    if (!reply.ok) this.#demo.error = reply.error;
    this.stage.invalidate();
    return reply;
  }

  open(name: PopupName | null): void {
    this.#popup = name && { name, openedMs: performance.now() };
  }

  play(sound: Sound): void {
    if (sound === 'test') this.#speaker.play(sound, Math.max(1, this.#preferences.volume));
    else if (this.view?.sound) this.#speaker.play(sound, this.#preferences.volume);
  }

  toggleDemoPanel(): void {
    this.#demo.wantsPanel = !this.#navigator.props?.bench;
  }

  train(order: TrainerOrder): void {
    this.link.tell(order);
  }

  practise(practice: Practice): void {
    this.#popup = { name: 'practice', openedMs: performance.now(), practice };
  }

  askForStrategy(): void {
    this.#strategy = { state: 'working' };
    this.link.tell({ type: 'strategy' });
    this.stage.invalidate();
  }

  /** A finger has landed, anywhere. */
  touched(): void {
    this.link.tell({ type: 'touched' });
    this.#play.stir((this.#touchedMs = performance.now()));
    this.stage.invalidate();
  }

  released(): void {
    this.guard.glow = null;
    this.stage.invalidate();
  }

  /** After the graphics card has lost its memory, the scene is built anew. */
  rebuild(): void {
    this.#navigator.destroy({ children: true, context: true });
    forgetFigureFonts();
    this.#navigator = this.stage.root.addChild(new Navigator(this, this.#menu));
    this.stage.redraw();
  }

  /** Draws a table and wipes it at once. The host hears nothing of it. */
  rehearse(view: View): void {
    const nowMs = performance.now();
    const preferences = loadPreferences(view.cabinet);
    const play = new RoundPlayback();
    play.take(view, nowMs, preferences.speed);
    const waiting = this.#routeAt(nowMs);
    this.#navigator.show({ ...waiting, preferences, shown: play.at(nowMs, () => {}) });
    this.stage.renderer.render(this.stage.root);
    this.#navigator.show(waiting);
    this.stage.renderer.render(this.stage.root);
  }

  hear(news: News): void {
    switch (news.type) {
      case 'view':
        this.#take(news.view);
        break;
      case 'setup':
        this.#speak(news.locale);
        this.#menu.take(news.staff);
        break;
      case 'calibration':
        this.#calibration = news.felt && isUsableCalibration(news.felt) ? news.felt : null;
        break;
      case 'bench':
        // Its lamps change with every press, and a frame spent on a closed panel would hold up the next.
        if (this.#bench && !this.#navigator.props?.bench) return void (this.#bench = news.bench);
        this.#bench = news.bench;
        break;
      case 'trainer':
        this.#trainer = news.trainer;
        this.#play.hint = news.trainer.hint;
        break;
      case 'strategy':
        this.#strategy = news.strategy;
        break;
      case 'monitors':
        this.#monitors = news.monitors;
        break;
      case 'silence':
        this.#isHostSilent = news.isSilent;
        break;
      case 'chooser':
      case 'host_down':
        if (news.type === 'chooser') this.#speak(news.locale);
        else this.#calibration = null;
        this.#cabinets = news.type === 'chooser' ? news.cabinets : null;
        this.view = this.#bench = this.#popup = this.#strategy = null;
        this.#trainer = NO_TRAINER;
        this.#play = new RoundPlayback();
        this.#demo = { wantsPanel: null, error: '' };
        this.#menu.take(null);
        this.reporter.forget();
    }
    this.stage.invalidate();
  }

  #speak(locale: Locale): void {
    if (isSame(locale, words.locale)) return;
    speakIn(locale);
    this.rebuild();
    // The buttons are new, and know nothing of the touch that has just landed.
    this.guard.screenChanged();
  }

  #take(view: View): void {
    const before = this.view;
    this.view = view;
    this.#cabinets = null;
    document.body.classList.toggle('floor', view.mode === 'floor');
    if (before?.occupant !== view.occupant) {
      // Only a screen that comes back to someone's game takes up the stored options.
      this.#preferences = !before && view.occupied ? loadPreferences(view.cabinet) : DEFAULTS;
      savePreferences(view.cabinet, this.#preferences);
      const { language = view.locale.language } = this.#preferences;
      if (language !== view.locale.language && !view.staff) void this.send({ type: 'language', language });
    } else if (!view.staff && !before.staff && view.locale.language !== before.locale.language) {
      savePreferences(view.cabinet, (this.#preferences = { ...this.#preferences, language: view.locale.language }));
    }
    this.#speak(view.locale);
    if (before && !isSame(playOf(before), playOf(view))) this.#popup = null;
    this.#play.take(view, performance.now(), this.#preferences.speed);
    this.#menu.take(view.staff);
    rememberTable(view);
  }

  #update(nowMs: number): void {
    const { stage, guard } = this;
    if (nowMs >= this.#touchedMs + POPUP_MS) this.#popup = null;
    if (this.#popup) {
      stage.wakeAt(this.#touchedMs + POPUP_MS);
      this.#play.stir(nowMs);
    }
    const before = this.#navigator.props;
    const route = this.#routeAt(nowMs);
    if (before && !isSame(placeOf(before), placeOf(route))) guard.screenChanged();
    this.#navigator.show({ ...route, glow: guard.glow });
    const cue = before?.shown && route.shown && cueBetween(before.shown, route.shown);
    if (cue) this.play(cue);
  }

  #routeAt(nowMs: number): Route {
    const { bounds } = this.stage;
    const inPixels = ({ x, y, w, h }: Rect): Rect =>
      snap({ x: x * bounds.w, y: y * bounds.h, w: w * bounds.w, h: h * bounds.h });
    const main = this.#monitors ? inPixels(this.#monitors.main) : bounds;
    const { wantsPanel, error } = this.#demo;
    const hasPanel = wantsPanel ?? (main.w > main.h * 1.4 && innerHeight < screen.height * 0.99);
    return {
      main,
      top: this.#monitors && inPixels(this.#monitors.top),
      trainer: this.#trainer,
      error,
      glow: null,
      shown: this.#play.at(nowMs, (timeMs) => this.stage.wakeAt(timeMs)),
      cabinets: this.#cabinets,
      menu: this.#menu.picture,
      popup: this.#popup,
      strategy: this.#strategy,
      preferences: this.#preferences,
      bench: hasPanel && this.view ? this.#bench : null,
      isHostSilent: this.#isHostSilent,
    };
  }
}
