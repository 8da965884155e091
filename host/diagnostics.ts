import { appendFile, mkdir, rename, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pino } from 'pino';
import type { DiagnosticLog } from '../core/contract/device.ts';

const MAX_FILE_BYTES = 4 << 20;
const MAX_WAITING_BYTES = 1 << 18;

/** Appends lines to a file, and keeps one older file beside it. A failing or slow disk loses lines, and nothing else. */
export class CappedFile {
  private waiting = '';
  private writing: Promise<void> | null = null;

  constructor(
    private readonly path: string,
    private readonly maxBytes: number = MAX_FILE_BYTES,
  ) {}

  write(line: string): void {
    if (this.waiting.length < MAX_WAITING_BYTES) this.waiting += line;
    this.writing ??= this.drain();
  }

  async flush(): Promise<void> {
    await this.writing;
  }

  private async drain(): Promise<void> {
    while (this.waiting) {
      const text = this.waiting;
      this.waiting = '';
      await this.append(text).catch(() => {});
    }
    this.writing = null;
  }

  private async append(text: string): Promise<void> {
    await mkdir(dirname(this.path), { recursive: true });
    await appendFile(this.path, text);
    if ((await stat(this.path)).size >= this.maxBytes) await rename(this.path, `${this.path}.1`);
  }
}

export const diagnosticLog = (file: CappedFile, tracesFrames: boolean): DiagnosticLog =>
  pino(
    { level: tracesFrames ? 'debug' : 'info', base: { version: 1 }, timestamp: pino.stdTimeFunctions.isoTime },
    file,
  );
