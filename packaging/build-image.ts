// Builds the disk image and its update bundle:
// npm run image -- [--version 1.2.3] [--key DIR] [--add DIR] [--runtime DIR] [--out DIR]
import { parseArgs } from 'node:util';
import { NOT_FOR_SHIPPING } from './deb.ts';
import { buildImage } from './image/image.ts';

try {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { version: text, key: text, add: text, runtime: text, out: text } });
  const { image, bundle, release } = await buildImage(values);
  if (!release.isForShipping) console.error(NOT_FOR_SHIPPING);
  console.log(`Image: ${image}\nUpdate: ${bundle}\nRoot hash: ${release.rootHash}`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
