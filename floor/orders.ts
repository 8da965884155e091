// What a command may ask. The service answers if it runs, and otherwise the command opens the books itself.
import { setTimeout as sleep } from 'node:timers/promises';
import { FloorBooks } from './books.ts';
import { askService, forgetService } from './control.ts';
import { Desk } from './desk.ts';
import { EXTENSIONS } from './extensions.ts';
import type { FloorFolder } from './folder.ts';
import { Presence } from './presence.ts';
import type { FloorReport, ReportQuery } from './reports.ts';
import { Roster } from './roster.ts';
import { settingsIn } from './settings.ts';
import { openDatabase } from './store/schema.ts';

const STARTING_MS = 120_000;

export type ReportFormat = 'table' | 'json' | 'csv' | 'html';

/** `vpcab report`'s own code, which lays out the floor's too. */
export interface Presenter {
  text(report: FloorReport, format: ReportFormat): { readonly text: string; readonly notes: readonly string[] };
  /** For a page of the floor's. */
  sections(report: FloorReport): { readonly html: string; readonly notes: readonly string[] };
}

export type Order =
  | { readonly is: 'status' }
  | { readonly is: 'report'; readonly query: ReportQuery; readonly format: ReportFormat }
  | { readonly is: 'progressives' }
  | { readonly is: 'move_progressive'; readonly from: string; readonly to: string; readonly by: string }
  | { readonly is: 'acknowledge'; readonly cabinet: string; readonly by: string };

/** A report is a line with its notes, and then its text. */
export async function obey(order: Order, desk: Desk, presenter: Presenter): Promise<string> {
  if (order.is === 'status') return JSON.stringify(await desk.status());
  if (order.is === 'progressives') return JSON.stringify(await desk.progressives());
  if (order.is === 'move_progressive') return String(await desk.moveProgressive(order.from, order.to, order.by));
  if (order.is === 'acknowledge') return desk.acknowledge(order.cabinet, order.by).then(() => '');
  const { text, notes } = presenter.text(await desk.report(order.query), order.format);
  return `${JSON.stringify(notes)}\n${text}`;
}

async function obeyAlone(order: Order, folder: FloorFolder, presenter: Presenter): Promise<string> {
  const roster = new Roster(folder);
  const books = await FloorBooks.load(await openDatabase(folder, settingsIn(folder)));
  await books.extend(EXTENSIONS, {
    caughtUp: () => Promise.reject(new Error('The service is not running.')),
    isEnrolled: (cabinet) => roster.isEnrolled(cabinet),
    broadcast: () => {},
  });
  const catchUp = (): Promise<string> =>
    Promise.resolve('The service is not running, so this is as far as it had read.');
  const desk = new Desk({ books, roster, presence: new Presence(), refused: new Map(), catchUp });
  return obey(order, desk, presenter).finally(() => books.close());
}

/** Null without the lock. */
async function ifStopped<Result>(folder: FloorFolder, work: () => Promise<Result>): Promise<Result | null> {
  const unlock = await folder.lock('books', 0);
  if (!unlock) return null;
  forgetService(folder);
  return work().finally(unlock);
}

async function reach(folder: FloorFolder, order: object, alone: () => Promise<string>): Promise<string> {
  settingsIn(folder);
  for (const endMs = performance.now() + STARTING_MS; performance.now() < endMs; await sleep(100)) {
    const answer = (await ifStopped(folder, alone)) ?? (await askService(folder, order));
    if (answer !== null) return answer;
  }
  throw new Error(`Something holds the books in ${folder.root}, and does not answer. Stop it, and try again.`);
}

export const askFloor = (folder: FloorFolder, order: Order, presenter: Presenter): Promise<string> =>
  reach(folder, order, () => obeyAlone(order, folder, presenter));

/** Resolves once a service that runs, and its own broker, go by the enrolments as they are now. */
export const announceEnrolments = (folder: FloorFolder): Promise<string> =>
  reach(folder, { is: 'reload' }, () => Promise.resolve(''));
