import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { IntlMessageFormat } from 'intl-messageformat';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/shipped.ts';
import { STAFF_PAGES } from '../../core/contract/command.ts';
import { COUNT_METERS, MONEY_METERS } from '../../core/ledger/model/meters.ts';
import en from '../../locales/en.json' with { type: 'json' };
import { english } from '../../locales/words.ts';
import { simulate } from '../simulation/random-run.ts';

const source = ['core/cabinet', 'core/ledger']
  .flatMap((folder) =>
    readdirSync(join(packageRoot, folder), { recursive: true }).map((name) => join(packageRoot, folder, name)),
  )
  .filter((file) => file.endsWith('.ts'))
  .map((file) => readFileSync(file, 'utf8'))
  .join('\n');
const found = (pattern, prefix = '', suffix = '') =>
  [...source.matchAll(pattern)].map(([, name]) => prefix + name + suffix);

test('every message is valid ICU', () => {
  for (const [code, message] of Object.entries(en))
    expect(() => new IntlMessageFormat(message, 'en', undefined, { ignoreTag: true }), code).not.toThrow();
});

test('every code that the rules and the staff pages name has its words', () => {
  const codes = [
    ...found(/code: '([\w.]+)'/g),
    ...found(/pen\.(?:say|text|action|asking|link)\('([\w.]+)'/g, 'staff.'),
    ...found(/pen\.asking\('(\w+)'/g, 'staff.', '.confirm'),
    ...found(/pen\.columns\('(\w+)'/g, 'staff.', '.columns'),
    ...found(/(?:what: |backlog\.event\()'(\w+)'/g, 'event.'),
    ...[...MONEY_METERS, ...COUNT_METERS].map((name) => `staff.meter.${name}`),
  ];
  expect(codes.length).toBeGreaterThan(250);
  expect(codes.filter((code) => !(code in en))).toEqual([]);
});

test('after eventful lives, no staff page shows a bare code', async () => {
  for (const seed of [1, 4, 41]) {
    const { world } = await simulate(seed, { lives: 40 });
    await world.turnKey('operator');
    for (const page of STAFF_PAGES) {
      await world.send({ type: 'menu', page });
      expect(JSON.stringify(world.view.staff)).not.toMatch(/"(staff|event|slip|review)\.\w/);
    }
  }
});

test("a user's text stays text, and an unknown code stops nothing", () => {
  expect(english({ code: 'no_such_game', game: "{credits} <b>'", games: ['A', 'B'] })).toBe(
    `There is no game called "{credits} <b>'". Choose from: A, B.`,
  );
  expect(english({ code: 'of_a_later_release' })).toBe('of_a_later_release');
});
