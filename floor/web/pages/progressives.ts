import { html } from 'htm/preact';
import { eventRows, type PoolFigures, poolRows, warningsOf } from '../../progressives/figures.ts';
import { page, table, warnings } from './layout.ts';

export const progressivesPage = (user: string, pools: readonly PoolFigures[]): string =>
  page(
    { title: 'Progressives', user, place: '/progressives' },
    html`<div class="prose">
      ${warnings(warningsOf(pools))}${table('Linked jackpots', poolRows(pools))}${table('Hits and moves', eventRows(pools))}
    </div>`,
  );
