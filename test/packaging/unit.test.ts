import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/shipped.ts';

test('the service never hangs up its terminal, which systemd would do before a reload and a stop too', () => {
  const unit = readFileSync(join(packageRoot, 'packaging/debian/vpcab.service'), 'utf8');
  expect(unit.match(/^TTYVHangup=.*/gm)).toEqual(['TTYVHangup=no']);
});
