import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/shipped.ts';
import { copyApp } from '../../packaging/app-files.ts';
import { SYSTEM_PACKAGES } from '../../packaging/image/packages.ts';
import { scratchFolder } from '../support/cli.ts';

/** Words of the floor's own code, and of express, pg, prom-client and bcryptjs. */
const FLOOR_CODE = /game_days|X-Powered-By|SCRAM-SHA-256|nodejs_heap_size|Invalid salt version/;

const holdingFloorCode = (root) =>
  readdirSync(join(root, 'dist'), { recursive: true }).filter(
    (file) => file.endsWith('.js') && FLOOR_CODE.test(readFileSync(join(root, 'dist', file), 'utf8')),
  );

test("what the cabinet's package and image hold has the uplink, and nothing of the floor", async () => {
  const app = scratchFolder();
  await copyApp(app, 'dist/kiosk-main.js');
  expect(holdingFloorCode(packageRoot)).toContain('floor/main.js');
  expect(holdingFloorCode(app)).toEqual([]);
  expect(readdirSync(join(app, 'dist'))).toContain('uplink-worker.js');
  const names = [...readdirSync(join(app, 'node_modules')), ...SYSTEM_PACKAGES];
  expect(
    names.filter((name) => /^(@electric-sql|pg|express|prom-client|nats-server|postgresql.*)$/.test(name)),
  ).toEqual([]);

  const { status, stderr } = spawnSync(process.execPath, [join(app, 'dist/cli.js'), 'floor', 'status', '--data', app]);
  expect([status, String(stderr)]).toEqual([1, expect.stringContaining('does not hold the floor')]);
});
