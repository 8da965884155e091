// From a valid configuration to what each of its cabinets offers.
import { type Edition, editionsOf } from '../core/game/catalog.ts';
import { type GameMenu, type MenuEntry, menuOf, type Terms } from '../core/game/menu.ts';
import type { CabinetKind } from '../core/game/names.ts';
import { exclusionOf, type ReturnLimits } from '../core/game/odds.ts';
import { paysKey } from '../core/game/rules.ts';
import { findSchedule, type Schedule, type Tables } from '../core/game/schedule.ts';
import { loadOdds, loadScheduleOdds } from './odds.ts';
import type { ConfigFile, TableConfig } from './schema.ts';
import { loadTables } from './tables.ts';

function loadShipped(): Tables {
  const [{ catalog, schedules }, byPays] = [loadTables(), loadScheduleOdds()];
  const withOdds = schedules.map((schedule) => ({ ...schedule, odds: byPays.get(paysKey(schedule)) ?? null }));
  return { catalog, odds: loadOdds(), schedules: withOdds };
}

let shipped: Tables | undefined;
export const shippedTables = (): Tables => (shipped ??= loadShipped());

const returnLimitsOf = (limits: ConfigFile['limits']): ReturnLimits => ({
  least: limits.min_return,
  most: limits.max_return,
});

export const termsOf = ({ limits }: ConfigFile, { video_poker }: TableConfig): Terms => ({
  kind: video_poker.cabinet,
  denominations: video_poker.denominations,
  maxWager: video_poker.max_wager ?? null,
  returns: returnLimitsOf(limits),
});

/** Null for a cabinet that has none. Each schedule is given its true spelling. */
export function authoredMenuOf({ video_poker: { menu } }: TableConfig, own: readonly Schedule[]): GameMenu | null {
  const known = [...own, ...shippedTables().schedules];
  const spelt = (entry: MenuEntry): MenuEntry =>
    entry.schedule === undefined
      ? entry
      : { ...entry, schedule: findSchedule(known, entry.game, entry.schedule)!.name };
  return menu ? menuOf(menu.map(spelt), own) : null;
}

/** The editions of a kind of cabinet, at every tier, that are within the limits on return. */
export const offeredEditions = (tables: Tables, cabinet: CabinetKind, limits: ConfigFile['limits']): Edition[] =>
  editionsOf(tables.catalog, { cabinet }).filter(
    ({ hash }) => exclusionOf(tables.odds.get(hash) ?? null, returnLimitsOf(limits)) === null,
  );
