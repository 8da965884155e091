import { resolve } from 'node:path';
import type { Command } from 'commander';
import { examples } from '../arguments.ts';
import { plain, print, printJson } from '../output.ts';
import { roomCommand, type RoomOptions } from './options.ts';

async function restoreBackup(folder: string, options: RoomOptions): Promise<void> {
  const [{ loadRoom }, { restore }] = await Promise.all([import('../../host/room.ts'), import('../../host/upkeep.ts')]);
  const room = loadRoom(options);
  const cabinets = await restore(room, resolve(folder), options.cabinet);
  if (options.json) return printJson({ ok: true, cabinets, data: room.dataFolder });
  print(plain(`Restored ${cabinets.join(', ')} into ${room.dataFolder}. What was there is kept beside it.`));
  print('The banks are empty. The cabinet starts locked, until an operator confirms its credits and open tickets.');
}

export function addRestore(program: Command): void {
  roomCommand(program, 'restore', 'put a backup in place of the ledgers of a stopped cabinet')
    .argument('<dir>', 'a folder written by vpcab backup')
    .addHelpText('after', examples('vpcab restore /media/usb/2026-03-15'))
    .action(restoreBackup);
}
