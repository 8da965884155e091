// Reads the whole root through dm-verity, which fails the read of any block that does not match the root hash.
import { spawn } from 'node:child_process';
import type { Hmac } from 'node:crypto';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Places } from './places.ts';

/** The problem, or null if every block is sound. The bytes go to `hmac`, if one is given. */
export async function checkRoot({ rootDevice }: Places, hmac?: Hmac): Promise<string | null> {
  // Past the cache, so that it is the disk that is checked.
  const read = [`if=${rootDevice}`, 'iflag=direct', 'bs=1M', 'status=none', ...(hmac ? [] : ['of=/dev/null'])];
  const dd = spawn('nice', ['dd', ...read], { stdio: ['ignore', 'pipe', 'pipe'] });
  dd.stdout.on('data', (bytes: Buffer) => hmac?.update(bytes));
  const [complaint] = await Promise.all([text(dd.stderr), once(dd, 'close')]);
  if (dd.exitCode === 0) return null;
  return `The system fails its check: a block does not match the root hash, or cannot be read (${complaint.trim()}).`;
}
