import { join } from 'node:path';
import { BrowserWindow, type IpcMainEvent, type MessagePortMain, powerSaveBlocker, screen } from 'electron';
import type { KioskOptions } from '../core/contract/screen.ts';
import { HAS_CODE_CACHE } from './code-cache.ts';
import { PAGE_URL } from './lockdown.ts';
import { Placement } from './placement.ts';
import { StallNotice } from './stall-notice.ts';
import { kill, Watchdog } from './watchdog.ts';

const MOST_SILENT_MS = 4000;
const RELOAD_PAUSE_MS = 250;
/** The table at 1280x1024, and the demo panel beside it. */
const DEMO_SIZE = { width: 1600, height: 1024 };
const STEADY_MEMORY = [
  // Over hours of play V8 would otherwise set 50 MB more aside for new objects.
  '--max-semi-space-size=4',
  // V8 would otherwise give freed memory back to the system only while the page rests.
  '--memory-saver-mode',
];

interface WindowEvents {
  /** A page has loaded, and wants a port to the host. */
  loaded(): void;
  down(cause: string): void;
  closeWanted(): void;
}

function createWindow({ mode, fullscreen }: KioskOptions): BrowserWindow {
  const { bounds, workAreaSize: room } = screen.getPrimaryDisplay();
  const scale = Math.min(1, (0.94 * room.width) / DEMO_SIZE.width, (0.94 * room.height) / DEMO_SIZE.height);
  const isFloor = mode === 'floor';
  return new BrowserWindow({
    // The bounds are given as well, since with no window manager nothing else makes the window fill the screen.
    ...(isFloor || fullscreen
      ? { ...bounds, frame: false, fullscreen: true, kiosk: isFloor }
      : {
          width: Math.round(DEMO_SIZE.width * scale),
          height: Math.round(DEMO_SIZE.height * scale),
          minWidth: 640,
          minHeight: 480,
        }),
    title: 'vpcab',
    backgroundColor: '#000269',
    webPreferences: {
      preload: join(import.meta.dirname, 'kiosk-preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      devTools: false,
      spellcheck: false,
      additionalArguments: [`--js-flags=${STEADY_MEMORY.join(' ')}`],
      v8CacheOptions: HAS_CODE_CACHE ? 'bypassHeatCheck' : 'none',
      backgroundThrottling: false,
      autoplayPolicy: 'no-user-gesture-required',
    },
  });
}

/** The one window. Its page is loaded again if it dies or hangs. */
export class ScreenWindow {
  isLoaded = false;
  private readonly window: BrowserWindow;
  private readonly notice: StallNotice;
  private readonly placement: Placement | null;
  private readonly watchdog = new Watchdog(MOST_SILENT_MS, {
    ping: () => this.send('ping'),
    hung: () => this.endPage(),
    late: (isLate) => this.notice.show(isLate),
  });
  private isQuitting = false;

  constructor(options: KioskOptions, events: WindowEvents) {
    const window = (this.window = createWindow(options));
    const { webContents } = window;
    const fillsScreen = options.mode === 'floor' || options.fullscreen;
    this.notice = new StallNotice(window);
    this.notice.language = options.language ?? 'en';
    this.placement = fillsScreen ? new Placement(window, options, () => this.tellMonitors()) : null;
    const isOurs = ({ senderFrame }: IpcMainEvent): boolean =>
      senderFrame === webContents.mainFrame && senderFrame.url === PAGE_URL;

    webContents.ipc.on('pong', (event, language: unknown) => {
      if (!isOurs(event)) return;
      if (typeof language === 'string' && /^[\w-]{1,40}$/.test(language)) this.notice.language = language;
      this.watchdog.answered();
    });
    webContents.ipc.on('started', (event) => isOurs(event) && this.watchdog.started());
    webContents.ipc.on('broken', (event) => isOurs(event) && this.endPage());
    webContents.ipc.on('loaded', (event) => {
      if (!isOurs(event)) return;
      this.isLoaded = true;
      this.watchdog.answered();
      this.tellMonitors();
      events.loaded();
    });
    webContents.on('render-process-gone', (_event, { reason }) => {
      this.isLoaded = false;
      this.watchdog.stop();
      if (!this.isQuitting) events.down(reason);
      setTimeout(() => this.load(), RELOAD_PAUSE_MS);
    });
    window.on('close', (event) => {
      event.preventDefault();
      if (options.mode === 'demo') events.closeWanted();
    });
    if (options.mode === 'floor') {
      powerSaveBlocker.start('prevent-display-sleep');
      // A keyboard encoder is heard only by the window that has the focus.
      window.on('blur', () => window.focus());
      window.on('minimize', () => window.restore());
    }
    this.load();
  }

  send(channel: 'ping' | 'port' | 'host_down', port?: MessagePortMain): void {
    if (this.isLoaded) this.window.webContents.postMessage(channel, null, port && [port]);
  }

  stopWatching(): void {
    this.isQuitting = true;
    this.watchdog.stop();
  }

  private tellMonitors(): void {
    if (this.isLoaded) this.window.webContents.postMessage('monitors', this.placement?.monitors ?? null);
  }

  private load(): void {
    if (this.isQuitting) return;
    this.watchdog.watch();
    // A page that fails to load answers no ping, and so is tried again.
    this.window.loadURL(PAGE_URL).catch(() => {});
  }

  private endPage(): void {
    const pid = this.window.webContents.getOSProcessId();
    if (pid) kill(pid);
    else this.load();
  }
}
