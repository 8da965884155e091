import type { Reply } from '../core/contract/command.ts';
import type { FromScreen, ScreenLink, ScreenRequest, ToScreen } from '../core/contract/screen.ts';

const MOST_UNANSWERED = 64;

export type News = Exclude<ToScreen, { type: 'reply' }>;

/** The page's end of the line to the host. */
export class Link {
  private readonly unanswered = new Map<number, (reply: Reply) => void>();
  private lastId = 0;

  constructor(private readonly line: ScreenLink) {}

  listen(onNews: (news: News) => void): void {
    this.line.listen((text) => {
      const message = JSON.parse(text) as ToScreen;
      if (message.type === 'reply') return this.answer(message.id, message.reply);
      if (message.type === 'host_down') {
        const error = 'The cabinet restarted before it answered. Check whether that was done.';
        for (const id of this.unanswered.keys()) this.answer(id, { ok: false, error });
      }
      onNews(message);
    });
  }

  tell(message: FromScreen): void {
    this.line.send(JSON.stringify(message));
  }

  request(request: ScreenRequest): Promise<Reply> {
    if (this.unanswered.size >= MOST_UNANSWERED) return Promise.resolve({ ok: false, error: 'The cabinet is busy.' });
    return new Promise((resolve) => {
      this.unanswered.set(++this.lastId, resolve);
      this.tell({ type: 'request', id: this.lastId, request });
    });
  }

  private answer(id: number, reply: Reply): void {
    this.unanswered.get(id)?.(reply);
    this.unanswered.delete(id);
  }
}
