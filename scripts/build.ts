// Bundles the program into dist/, and writes the manifest of its hashes.
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { packageRoot as root } from '../config/shipped.ts';
import { buildManifest, MANIFEST_FILE } from '../host/program.ts';

/** These hold or find native code, so they stay in node_modules. Everything else is bundled. */
const EXTERNAL = ['electron', 'serialport'];

rmSync(join(root, 'dist'), { recursive: true, force: true });

await build({
  root,
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true, external: EXTERNAL },
  build: {
    ssr: true,
    target: 'node20',
    emptyOutDir: false,
    rolldownOptions: {
      input: { cli: 'cli/main.ts' },
      output: { entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
});

chmodSync(join(root, 'dist/cli.js'), 0o755);
writeFileSync(join(root, MANIFEST_FILE), `${JSON.stringify(await buildManifest(root), null, 2)}\n`);
