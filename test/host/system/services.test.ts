import { createHmac } from 'node:crypto';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkInstallation } from '../../../host/program.ts';
import { runningSystem } from '../../../host/system/release.ts';
import { ImageServices } from '../../../host/system/services.ts';
import { imageRig, put } from './rig.ts';

const ROOT = Buffer.alloc(8192, 'root');
const releaseOf = (system, version = 1) =>
  JSON.stringify({ version, system, isForShipping: false, ledgerFormat: 2, rootHash: 'cd' });

function running() {
  const rig = imageRig();
  const { osRelease, commandLine, rootDevice } = rig.places;
  put('/', {
    [osRelease]: 'IMAGE_ID=vpcab\nIMAGE_VERSION=1.9\nVARIANT_ID=test\n',
    [commandLine]: 'roothash=ab12 ro\n',
    [rootDevice]: ROOT,
  });
  return [rig, new ImageServices(rig.places, runningSystem(rig.places), '12_bar-3')];
}

test('only the image has a running system', () => {
  expect(runningSystem(imageRig().places)).toBeNull();
  expect(running()[1].running).toEqual({ version: '1.9', rootHash: 'ab12', isForShipping: false, isOnTrial: false });
});

test('updates are listed newest first, in folders of any name, and one of a newer format is named', async () => {
  const [rig, services] = running();
  expect(await services.survey()).toMatchObject({ hasStick: false, problems: ['No USB stick is plugged in.'] });
  rig.plugIn({
    'old/vpcab_1.2.json': releaseOf('1.2'),
    'New folder (2)/vpcab_1.10.json': releaseOf('1.10'),
    'far/vpcab_7.json': releaseOf('7', 2),
    '.Trashes/vpcab_8.json': releaseOf('8'),
  });
  expect(await services.survey()).toMatchObject({
    updates: [
      { name: 'New folder (2)', version: '1.10', isNewer: true },
      { name: 'old', isNewer: false },
    ],
    problems: [expect.stringMatching(/vpcab_7.json has format version 2/)],
  });

  rig.answer = 'bad_signature';
  await expect(services.perform('update', 'New folder (2)')).rejects.toThrow(/signature/);
  expect(rig.asked).toEqual([['install', 'New folder (2)', '1.10']]);
  rig.answer = 'ok';
  await services.perform('update', 'New folder (2)');
  expect(rig.asked.at(-1)).toEqual(['reboot']);
});

test.each([
  ['vpcab_2.efi', { version: '2', hasFailed: false }],
  ['vpcab_2+0.efi', { version: '2', hasFailed: false }],
  ['vpcab_2+0-1.efi', { version: '2', hasFailed: true }],
  ['.#sysupdatevpcab_2+1-0.efi3b93', null],
])('the other slot with %s', async (entry, other) => {
  const [rig, services] = running();
  put(rig.places.boot, {
    'EFI/Linux/vpcab_1.9.efi': '',
    [`EFI/Linux/${entry}`]: '',
    'EFI/vpcab/vpcab_2.json': releaseOf('2'),
  });
  expect(await services.survey()).toMatchObject({ other });
});

test('the keyed digest is the HMAC of the root, with a seed as Notepad saves it; an unreadable root has none', async () => {
  const [rig, services] = running();
  rig.plugIn({ 'Seed.txt': Buffer.from('\ufeff12 34 AB CD\r\n', 'utf16le') });
  const digest = createHmac('sha256', Buffer.from('1234abcd', 'hex')).update(ROOT).digest('hex');
  expect(await services.perform('digest', '')).toEqual({ code: 'keyed_digest', seed: '1234abcd', digest });

  rmSync(rig.places.rootDevice);
  await expect(services.perform('digest', '')).rejects.toThrow(/system fails its check/);
  expect((await checkInstallation(rig.places)).problem).toMatch(/system fails its check/);
});
