// The page is ready before its host. It spends the wait in drawing the last table unseen, so that the code is warm and
// the art and the type are made when the first view comes. Nothing that is stored here is ever shown.
import type { View } from '../core/contract/view.ts';
import { isSame } from './stage/is-same.ts';

const KEY = 'last-table';
/** The script's name holds a hash of its code. A view is of no use to other code, or in another first language. */
const MAKER = `${import.meta.url} ${document.documentElement.lang}`;

const lookOf = (view: View): unknown[] => [view.cabinet, view.game, view.hands, view.denomination, view.feature];

let storedLook: unknown[] = [];

/** Stores the view if its table looks different from the one that is stored. */
export function rememberTable(view: View): void {
  const isPlainTable = view.phase !== 'locked' && !view.staff && view.locale.language === view.languages[0];
  if (!isPlainTable || isSame(lookOf(view), storedLook)) return;
  storedLook = lookOf(view);
  requestIdleCallback(() => {
    try {
      localStorage.setItem(KEY, MAKER + JSON.stringify(view));
    } catch {
      // The next start is only slower.
    }
  });
}

/** Removes what it reads, so that a damaged view can stop the page only once. */
export function takeLastTable(): View | null {
  const stored = localStorage.getItem(KEY);
  localStorage.removeItem(KEY);
  return stored?.startsWith(`${MAKER}{`) ? (JSON.parse(stored.slice(MAKER.length)) as View) : null;
}
