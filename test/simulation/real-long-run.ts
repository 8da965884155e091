// As root: npm run test:ext4 -- [CUTS]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LoopDisk } from '../support/loop-disk.ts';
import { cutRealPower } from './real-cuts.ts';

const folder = mkdtempSync(join(tmpdir(), 'vpcab-'));
const disk = new LoopDisk(folder, 512);
try {
  const { cuts, inTransaction, rounds } = await cutRealPower(disk, folder, Number(process.argv[2] ?? 1000));
  console.log(`${cuts} cuts on ext4, ${inTransaction} of them within a transaction, ${rounds} rounds, nothing lost`);
} finally {
  disk.unmount();
  rmSync(folder, { recursive: true });
}
