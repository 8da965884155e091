import { html } from 'htm/preact';
import { formatTime } from '../../../core/contract/format.ts';
import type { SetAside } from '../../store/set-aside.ts';
import { page, table } from './layout.ts';

export const setAsidePage = (user: string, messages: readonly SetAside[]): string =>
  page(
    { title: 'Set aside', user, place: '/set-aside' },
    html`<div class="prose">
      ${table('Messages that the floor would not take', [
        ['Time', 'Subject', 'Bytes', 'Cause'],
        ...messages.map(({ time, subject, bytes, cause }) => [formatTime(time), subject, String(bytes), cause]),
      ])}
    </div>`,
  );
