// What can be wrong with a cabinet's menu. It runs on unchecked data, so that all problems are reported at once.
import { handCountsOf, handsOf, hasTiers, type MenuEntry } from '../core/game/menu.ts';
import { CABINET_KINDS, type CabinetKind, GAME_IDS, type GameId } from '../core/game/names.ts';
import { findSchedule, isSameName, namesOf, type Tables } from '../core/game/schedule.ts';
import type { Complain } from './coerce.ts';
import { indexes, lengthAt, valueAt } from './conflicts.ts';
import type { Path } from './document.ts';
import { asGame, keysAt } from './own-schedules.ts';
import { DEFAULT_DENOMINATIONS } from './schema.ts';

interface Scope {
  readonly data: unknown;
  readonly tables: Tables;
  readonly kind: CabinetKind;
  readonly denominations: readonly number[];
  readonly complain: Complain;
}

function numbersAt(data: unknown, path: Path): number[] | undefined {
  const list = valueAt(data, path);
  return Array.isArray(list) ? list.filter((item) => typeof item === 'number') : undefined;
}

function scheduleProblem({ data, tables, kind }: Scope, game: GameId, name: string): string | null {
  if (kind !== 'classic') return `is for classic only, since the awards of ${kind} go with its tiers. Use payout.`;
  const gameOfOwn = (own: string): unknown => valueAt(data, ['schedules', own, 'game']);
  const owns = keysAt(data, 'schedules');
  const own = owns.find((other) => isSameName(other, name));
  if (findSchedule(tables.schedules, game, name)) return null;
  // A table whose own game is wrong has been reported already.
  if (own !== undefined && (asGame(gameOfOwn(own)) ?? game) === game) return null;
  const others =
    own === undefined ? GAME_IDS.filter((id) => findSchedule(tables.schedules, id, name)) : [gameOfOwn(own)];
  const known = [...namesOf(tables.schedules, game), ...owns.filter((other) => gameOfOwn(other) === game)];
  const what = others.length > 0 ? `is a schedule of ${others.join(', ')}, not of` : 'is not a schedule of';
  return `${what} ${game}. Use one of: ${known.join(', ')}. A table of your own goes under "schedules".`;
}

function checkEntry(scope: Scope, path: Path, game: GameId): void {
  const { data, tables, kind, denominations, complain } = scope;
  const [schedule, payout] = ['schedule', 'payout'].map((key) => valueAt(data, [...path, key]));
  const isTiered = hasTiers(tables.catalog, kind, game);
  if (!isTiered && kind !== 'classic') {
    const games = GAME_IDS.filter((other) => hasTiers(tables.catalog, kind, other));
    return complain([...path, 'game'], `is not a game of ${kind}. Use one of: ${games.join(', ')}.`);
  }
  const problem = typeof schedule === 'string' && schedule !== '' && scheduleProblem(scope, game, schedule);
  if (problem) complain([...path, 'schedule'], problem);
  else if (schedule !== undefined && payout !== undefined) complain(path, 'has both schedule and payout. Remove one.');
  else if (schedule === undefined && !isTiered) {
    complain(
      path,
      `needs a schedule, since ${game} has no tiers. Use one of: ${namesOf(tables.schedules, game).join(', ')}.`,
    );
  }

  const counts = handCountsOf(tables.catalog, kind, kind === 'classic' ? undefined : game);
  for (const [key, allowed] of Object.entries({ denominations, hands: counts })) {
    const strangers = numbersAt(data, [...path, key])?.filter((value) => !allowed.includes(value)) ?? [];
    if (strangers.length === 0) continue;
    complain(
      [...path, key],
      `lists ${strangers.join(', ')}, which this cabinet does not have. Use: ${allowed.join(', ')}.`,
    );
  }
}

function checkMenu(scope: Scope, menu: Path, lineOf: (path: Path) => number): void {
  const { data, tables, kind, complain } = scope;
  const owners = new Map<string, Path>();
  for (const path of indexes(lengthAt(data, menu)).map((index) => [...menu, index])) {
    const game = asGame(valueAt(data, [...path, 'game']));
    if (!game) continue;
    checkEntry(scope, path, game);

    const entry: MenuEntry = { game, hands: numbersAt(data, [...path, 'hands']) };
    const overlaps = new Map<Path, string>();
    for (const denomination of new Set(numbersAt(data, [...path, 'denominations']) ?? scope.denominations)) {
      for (const hands of new Set(handsOf(tables.catalog, kind, entry))) {
        const offer = `${game} at denomination ${denomination} with ${hands} hand${hands > 1 ? 's' : ''}`;
        const owner = owners.get(offer);
        if (!owner) owners.set(offer, path);
        else if (!overlaps.has(owner)) overlaps.set(owner, offer);
      }
    }
    for (const [owner, offer] of overlaps) {
      const lines = `on line ${lineOf(path)} overlaps the entry on line ${lineOf(owner)}`;
      complain(path, `${lines}: both offer ${offer}. Give them different denominations or hands, or remove one.`);
    }
  }
}

export function checkMenus(data: unknown, tables: Tables, complain: Complain, lineOf: (path: Path) => number): void {
  for (const index of indexes(lengthAt(data, ['casino_tables']))) {
    const section = ['casino_tables', index, 'video_poker'];
    const kind = CABINET_KINDS.find((one) => one === (valueAt(data, [...section, 'cabinet']) ?? 'classic'));
    const denominations = numbersAt(data, [...section, 'denominations']) ?? DEFAULT_DENOMINATIONS;
    if (kind) checkMenu({ data, tables, kind, denominations, complain }, [...section, 'menu'], lineOf);
  }
}
