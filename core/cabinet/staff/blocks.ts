import type { StaffPageId } from '../../contract/command.ts';
import type { StaffAction, StaffBlock } from '../../contract/staff.ts';

export const MAX_ROWS = 100;

export const text = (words: string, tone: 'plain' | 'heading' | 'warning' = 'plain'): StaffBlock => ({
  kind: 'text',
  text: words,
  tone,
});

/** A table, or a word in its place if it has no rows. */
export const table = (head: readonly string[], rows: readonly (readonly string[])[]): StaffBlock =>
  rows.length > 0 ? { kind: 'table', head, rows: rows.slice(0, MAX_ROWS) } : text('Nothing yet.');

export const link = (label: string, page: StaffPageId | null): StaffAction => ({ label, does: { type: 'menu', page } });

export const BACK = link('Back', 'home');

export const when = <T>(condition: unknown, ...items: T[]): T[] => (condition ? items : []);
