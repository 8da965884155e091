import { expect, test } from 'vitest';
import { seededRandom } from '../../core/game/random.ts';
import { SimulatedDisk } from './disk.ts';

/** Everything that a file can hold after the steps and a power cut, over many seeds. */
function outcomes(steps, path = 'f') {
  const seen = new Set();
  for (let seed = 0; seed < 300; seed++) {
    const disk = new SimulatedDisk(seededRandom(seed));
    steps(disk.calls, disk);
    disk.cutPower();
    seen.add(disk.text(path));
  }
  return seen;
}

const bytes = (letter, count = 1) => Buffer.alloc(count, letter);
const store = (calls, contents) => (calls.write('f', 0, contents), calls.sync('f'), calls.syncFolder('.'));

test('what is synced stays', () => {
  expect(outcomes((calls) => store(calls, bytes('a')))).toEqual(new Set(['a']));
});

test('an unsynced write is lost, kept or torn', () => {
  const seen = [...outcomes((calls) => (store(calls, bytes('a', 300)), calls.write('f', 0, bytes('b', 300))))];
  for (const shape of [/^a+$/, /^b+$/, /^a+b+$/, /^b+a+$/]) expect(seen.some((text) => shape.test(text))).toBe(true);
});

test('a later write can outlast an earlier one', () => {
  const seen = outcomes(
    (calls) => (store(calls, bytes('a', 2)), calls.write('f', 0, bytes('b')), calls.write('f', 1, bytes('c'))),
  );
  expect(seen).toEqual(new Set(['aa', 'ba', 'ac', 'bc']));
});

test('a create, rename or delete can be lost until its folder is synced', () => {
  expect(outcomes((calls) => (calls.write('f', 0, bytes('a')), calls.sync('f')))).toEqual(new Set(['a', null]));
  expect(outcomes((calls) => (store(calls, bytes('a')), calls.rename('f', 'g')), 'g')).toEqual(new Set(['a', null]));
  expect(outcomes((calls) => (store(calls, bytes('a')), calls.remove('f')))).toEqual(new Set(['a', null]));
  expect(outcomes((calls) => (store(calls, bytes('a')), calls.remove('f'), calls.syncFolder('.')))).toEqual(
    new Set([null]),
  );
});

test('after a failed sync the data may read back, and a second sync proves nothing', () => {
  let wasFooled = false;
  for (let seed = 0; seed < 50; seed++) {
    const disk = new SimulatedDisk(seededRandom(seed));
    store(disk.calls, bytes('a'));
    disk.calls.write('f', 0, bytes('b'));
    expect(() => disk.fail('EIO', 'sync', ['f'])).toThrow('EIO');
    disk.calls.sync('f');
    const readBack = disk.text('f');
    disk.cutPower();
    wasFooled ||= readBack === 'b' && disk.text('f') === 'a';
  }
  expect(wasFooled).toBe(true);
});

test('a short write stores just what it says', async () => {
  const disk = new SimulatedDisk(seededRandom(1));
  const written = await disk.view(() => 'short').write('f', 0, bytes('a', 100));
  expect(written).toBeLessThan(100);
  expect(disk.text('f')).toBe('a'.repeat(written));
});
