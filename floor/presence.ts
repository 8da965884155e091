// What each cabinet last said of itself, and whether it is still speaking.
import { HEARTBEAT_MS, type Status } from '../core/uplink/messages.ts';

const SILENCE_MS = 3 * HEARTBEAT_MS + 1000;

export interface Heard {
  readonly status: Status;
  readonly wallMs: number;
  readonly atMs: number;
}

export class Presence {
  readonly #heard = new Map<string, Heard>();

  /** Says whether that is news. */
  hear(cabinet: string, status: Status): boolean {
    const isNews = !this.isOnline(cabinet) || JSON.stringify(status) !== JSON.stringify(this.of(cabinet)?.status);
    this.#heard.set(cabinet, { status, wallMs: Date.now(), atMs: performance.now() });
    return isNews;
  }

  of(cabinet: string): Heard | undefined {
    return this.#heard.get(cabinet);
  }

  isOnline(cabinet: string): boolean {
    const heard = this.#heard.get(cabinet);
    return heard !== undefined && heard.status.isRunning && performance.now() - heard.atMs < SILENCE_MS;
  }

  /** The digest of the program that most cabinets run. */
  usualDigest(): string | null {
    const counts = new Map<string | null, number>();
    for (const { status } of this.#heard.values())
      counts.set(status.program.digest, (counts.get(status.program.digest) ?? 0) + 1);
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
  }
}
