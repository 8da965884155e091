// Writes config/tables/odds.json: the exact figures of every edition, under the hash of its rules.
import { writeFileSync } from 'node:fs';
import { progress } from '../cli/output.ts';
import { shippedFile } from '../config/shipped.ts';
import { loadTables } from '../config/tables.ts';
import { paysKey } from '../core/game/rules.ts';
import { oddsOf } from '../core/math/figures.ts';
import { scheduleOddsOf } from '../core/math/schedule-odds.ts';

const DECIMALS = 9;
const rounded = (_key: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toFixed(DECIMALS)) : value;

const { catalog, schedules } = loadTables();
const show = progress('Editions');
// One edition a line, with its name, so that a change of tables gives a diff that can be read.
const lines = catalog.map(({ rules, hash }, index) => {
  const edition = [rules.cabinet, rules.game, rules.payout, rules.hands].join(' ');
  const line = JSON.stringify({ edition, hash, ...oddsOf(rules) }, rounded);
  show(index + 1, catalog.length);
  return line;
});
const scheduleLines = schedules.map((table) =>
  JSON.stringify({ schedule: `${table.game} ${table.name}`, key: paysKey(table), odds: scheduleOddsOf(table) }),
);
const list = (items: readonly string[]): string => `[\n${items.join(',\n')}\n]`;
const text = `{"version":1,"editions":${list(lines)},"schedules":${list(scheduleLines)}}\n`;
writeFileSync(shippedFile('tables/odds.json'), text);
console.log(`Wrote the odds of ${lines.length} editions and ${schedules.length} schedules.`);
