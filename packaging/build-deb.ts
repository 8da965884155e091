// Builds the Debian package: npm run deb -- [--runtime DIR] [--out DIR] [--maintainer "NAME <ADDRESS>"]
import { parseArgs } from 'node:util';
import { buildDeb, NOT_FOR_SHIPPING } from './deb.ts';

try {
  const { values } = parseArgs({
    options: { runtime: { type: 'string' }, out: { type: 'string' }, maintainer: { type: 'string' } },
  });
  const { deb, isForShipping } = await buildDeb(values);
  if (!isForShipping) console.error(NOT_FOR_SHIPPING);
  console.log(deb);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
