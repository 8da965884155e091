import { expect, test } from 'vitest';
import { vpcab } from '../support/cli.ts';

const score = (line) => vpcab(['score', ...line.split(' ')]);

test.each([
  ['--game ddb As Ac Ad Ah 3c', 'four_aces_kicker_2_4'],
  ['--game joker JK ks qs js 10s', 'wild_royal'],
  ['--game jacks Ts Tc 2d 4h 6c', null],
])('%s is %s', (line, category) => expect(score(`${line} --json`)).toMatchObject({ status: 0, json: { category } }));

test('the text names the category', () => expect(score('--game deuces 2c 2d 2h 2s 9c').stdout).toBe('Four Deuces\n'));

test.each([
  ['--game jacks JK Ks Qs Js Ts', /without the joker/],
  ['--game stud As Ks Qs Js Ts', /Choose one of/],
])('%s is wrong usage', (line, message) => {
  expect(score(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
