const PING_MS = 1000;
/** A process that is still loading cannot answer. */
const MISSES_AT_START = 30;

/** Calls `onHang` when a process has left too many pings unanswered. It counts pings, so a suspend raises no alarm. */
export class Watchdog {
  private timer: NodeJS.Timeout | undefined;
  private missesLeft = 0;

  constructor(
    private readonly mostMisses: number,
    private readonly ping: () => void,
    private readonly onHang: () => void,
  ) {}

  start(): void {
    this.stop();
    this.missesLeft = MISSES_AT_START;
    this.timer = setInterval(() => {
      if (this.missesLeft-- > 0) return this.ping();
      this.stop();
      this.onHang();
    }, PING_MS);
  }

  answered(): void {
    this.missesLeft = this.mostMisses;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}

/** SIGKILL, since a process that hangs may not act on anything less. */
export function kill(pid: number | undefined): void {
  try {
    if (pid) process.kill(pid, 'SIGKILL');
  } catch {
    // It has just ended by itself.
  }
}
