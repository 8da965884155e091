import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, vpcab } from '../support/cli.ts';

const sim = (line, ...more) => vpcab([...`sim --game jacks --rounds 2000 --seed 1 ${line}`.split(' '), ...more]);

test('a seeded run checks both modes, and repeats exactly', () => {
  const { status, json } = sim('--cabinet hot_roll --json');
  expect(status).toBe(0);
  expect(json).toMatchObject({ ok: true, modes: ['base', 'feature'].map((mode) => ({ mode, rounds: 2000 })) });
  expect(sim('--cabinet hot_roll --json').json).toEqual(json);
});

test('the text gives each category and a verdict', () => {
  expect(sim('--cabinet classic --mode short_coin').stdout).toMatch(
    /One coin, 2,000 rounds[^]*Two Pair.* ok[^]*Play agrees/,
  );
});

test('a classic cabinet has no feature to play', () => {
  expect(sim('--cabinet classic --mode feature')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no feature/),
  });
});

test('books never go into a folder that holds something', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'notes.txt'), '');
  expect(sim('--cabinet classic --books', folder)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/not empty/),
  });
  expect(readdirSync(folder)).toEqual(['notes.txt']);
});
