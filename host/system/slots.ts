// The systems on the boot partition. systemd-boot counts an entry's tries in its file's name: +LEFT-DONE.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Places } from './places.ts';
import { readRelease, type Release } from './release.ts';

/** The system that is not running. Null if there is none that could be booted. */
export function otherSystem({ boot }: Places, running: string): { release: Release; hasFailed: boolean } | null {
  for (const name of readdirSync(join(boot, 'EFI/Linux'))) {
    const [, version, spent] = /^vpcab_([\d.]+)(?:(\+0-[1-9]\d*)|\+[\d-]+)?\.efi$/.exec(name) ?? [];
    if (version && version !== running)
      return { release: readRelease(join(boot, `EFI/vpcab/vpcab_${version}.json`)), hasFailed: spent !== undefined };
  }
  return null;
}
