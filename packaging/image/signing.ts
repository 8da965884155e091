// The key that signs updates. An image takes only those that its own key has signed.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const DEFAULT_KEY_FOLDER = join(homedir(), '.local/share/vpcab/update-key');

const gpg = (folder: string, ...args: string[]): Buffer =>
  execFileSync('gpg', ['--homedir', folder, '--quiet', ...args], { stdio: ['inherit', 'pipe', 'pipe'] });

/** Every public key in that GnuPG home. If there is no such folder, it is made, with a new key. */
export function publicKeyIn(folder: string): Buffer {
  if (!existsSync(folder)) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    gpg(folder, '--batch', '--passphrase', '', '--quick-generate-key', 'vpcab updates', 'ed25519', 'sign', 'never');
    console.error(`Made a key for updates in ${folder}. Keep it safe: cabinets with this image take no other.`);
  }
  if (gpg(folder, '--list-secret-keys').length === 0)
    throw new Error(`${folder} holds no key to sign with. Name a GnuPG home that does, or a new folder.`);
  return gpg(folder, '--export');
}

export const sign = (folder: string, file: string): void =>
  void gpg(folder, '--detach-sign', '--output', `${file}.gpg`, file);
