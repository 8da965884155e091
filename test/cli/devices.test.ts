import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, vpcab } from '../support/cli.ts';
import { startSimulate } from '../support/pty-simulate.ts';

test('with no port given or configured, nothing is probed', () => {
  const { status, json } = vpcab(['devices', '--json']);
  expect([status, json]).toEqual([0, { ok: true, ports: expect.any(Array), probes: [] }]);
});

test('the configured ports are probed, and a fault is named with its remedy', async (context) => {
  const simulate = await startSimulate(context);
  const [{ file }] = simulate.all('configuration');
  const { status, json } = vpcab(['devices', '--config', file, '--json']);
  expect([status, json.probes.map(({ device }) => device)]).toEqual([
    0,
    ['ID-003 validator, status 40: vpcab ID-003 simulator', 'Firmata 2.5 board', 'ESC/POS printer'],
  ]);
  await simulate.type('fault cover_open');
  const second = vpcab(['devices', '--config', file]);
  expect([second.status, second.stdout]).toEqual([1, expect.stringContaining('cover is open. Close the cover.')]);
});

test('the protocol of a port is found, and the printer prints nothing', async (context) => {
  const simulate = await startSimulate(context, '--validator', 'ebds');
  const [{ hardware }] = simulate.all('configuration');
  const { json } = vpcab(['devices', '--json', ...Object.values(hardware).map(({ port }) => port)]);
  expect(json.probes.map(({ protocol }) => protocol)).toEqual(['ebds', 'firmata', 'escpos']);
  expect(simulate.all('slip')).toEqual([]);
});

test('a slot host is heard', async (context) => {
  const [{ sas }] = (await startSimulate(context, '--sas-host', '--address', '9')).all('configuration');
  expect(vpcab(['devices', sas.port, '--protocol', 'sas']).stdout).toContain('SAS host, polling address 9');
});

test('a missing port fails the check, and wrong flags are wrong usage', () => {
  const missing = vpcab(['devices', join(scratchFolder(), 'ttyUSB9')]);
  expect([missing.status, missing.stdout]).toEqual([1, expect.stringContaining('There is no port')]);
  expect(vpcab(['devices', '--protocol', 'id003']).status).toBe(2);
  expect(vpcab(['devices', 'x', '--protocol', 'cctalk']).status).toBe(2);
});
