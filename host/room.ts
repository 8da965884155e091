import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Config, dataFolderOf, loadConfig } from '../config/load.ts';
import type { TableConfig } from '../config/schema.ts';
import { formatDollars } from '../core/contract/format.ts';
import { type Identity, owedOf } from '../core/ledger/books.ts';
import type { DiskReader } from '../core/ledger/disk.ts';
import { CABINETS_FOLDER, Files, KEPT_MARK, storedName } from '../core/ledger/files.ts';
import { isUnused, loadLog, walletDocument } from '../core/ledger/load.ts';
import { takeSnapshot } from '../core/ledger/snapshot.ts';
import { readStamp, writeStamp } from '../core/ledger/stamp.ts';
import type { Wallet } from '../core/ledger/wallet.ts';
import { RealDisk, withDisk } from './real-disk.ts';

/** A configuration, and the data folder that goes with it. */
export interface Room {
  readonly config: Config;
  readonly dataFolder: string;
}

export function loadRoom(options: { readonly config?: string; readonly data?: string }): Room {
  const config = loadConfig(options.config);
  return { config, dataFolder: dataFolderOf(config, options.data) };
}

export const identityOf = ({ room, mode }: Config, { id, video_poker }: TableConfig): Identity => ({
  room,
  id,
  kind: video_poker.cabinet,
  mode,
});

export const storedCabinets = async (disk: DiskReader): Promise<Files[]> =>
  (await disk.list(CABINETS_FOLDER))
    .filter((name) => /^\d+_[a-z0-9_-]+$/.test(name) && !name.includes(KEPT_MARK))
    .sort()
    .map((name) => new Files(name));

type Holdings = Pick<Wallet, 'identity' | 'credits' | 'stake' | 'note' | 'doubts' | 'handpays' | 'ticket'>;

async function holdingsOf(
  disk: DiskReader,
  files: Files,
  isConfigured: boolean,
): Promise<Holdings | 'unused' | 'unreadable'> {
  try {
    const snapshot = await takeSnapshot(disk, files);
    if (await isUnused(snapshot.disk, files, snapshot.witness)) return 'unused';
    const wallet =
      isConfigured &&
      (await walletDocument(snapshot.disk, files)
        .read()
        .catch(() => null));
    return wallet || (await loadLog(snapshot.disk, files, snapshot.witness)).books;
  } catch {
    return 'unreadable';
  }
}

function describeMoney(held: Holdings): string {
  const parts = [
    held.credits > 0 && `${formatDollars(held.credits)} in credits`,
    held.stake && `a stake of ${formatDollars(held.stake.wager)}`,
    owedOf(held) > 0 && `a debt of ${formatDollars(owedOf(held))}`,
    (held.note ?? held.doubts[0]) && 'an undecided bill or ticket',
  ];
  return parts.filter(Boolean).join(' and ');
}

export interface Survey {
  /** Money that this configuration would hide. */
  readonly hiddenMoney: string[];
  /** The configured cabinets that have no ledger. */
  readonly withoutLedger: string[];
  /** Set if the folder belongs to the other mode. */
  readonly wrongMode: string | null;
}

/** Compares a configuration with what its data folder holds. It writes nothing. */
export async function surveyRoom({ config, dataFolder }: Room): Promise<Survey> {
  const disk = new RealDisk(dataFolder);
  const tables = new Map(config.casino_tables.map((table) => [storedName(identityOf(config, table)), table]));
  const withoutLedger = new Map(tables);
  const modes = new Set([await readStamp(disk)]);
  const hiddenMoney: string[] = [];

  for (const files of await storedCabinets(disk)) {
    const table = tables.get(files.name);
    const held = await holdingsOf(disk, files, table !== undefined);
    if (held === 'unused') continue;
    withoutLedger.delete(files.name);
    if (held === 'unreadable') {
      if (!table)
        hiddenMoney.push(
          `Stored cabinet ${files.name} cannot be read and may hold money, and ${config.file} omits it.`,
        );
      continue;
    }
    modes.add(held.identity.mode);
    const { kind } = held.identity;
    const edit = !table
      ? 'omits it'
      : table.video_poker.cabinet !== kind && `makes it ${table.video_poker.cabinet}, not ${kind}`;
    const money = describeMoney(held);
    if (edit && money) hiddenMoney.push(`Stored cabinet ${files.name} holds ${money}, and ${config.file} ${edit}.`);
  }

  const other = config.mode === 'demo' ? 'floor' : 'demo';
  const wrongMode = modes.has(other)
    ? `${dataFolder} is a ${other} data folder, and cannot be used in ${config.mode} mode. Choose another with --data.`
    : null;
  return { hiddenMoney, withoutLedger: [...withoutLedger.values()].map(({ id }) => id), wrongMode };
}

/** Makes the data folder if need be, durably, and stamps it with its mode. */
export async function prepareDataFolder({ config, dataFolder }: Room): Promise<void> {
  const firstMade = mkdirSync(dataFolder, { recursive: true });
  for (let folder = dataFolder; firstMade && folder.length >= firstMade.length; folder = dirname(folder)) {
    await new RealDisk(dirname(folder)).syncFolder('.');
  }
  await withDisk(dataFolder, async (disk) => {
    // Two cabinets of one room may both be doing this; either one's stamp will do.
    const stamp = async (): Promise<void> => void ((await readStamp(disk)) ?? (await writeStamp(disk, config.mode)));
    await stamp().catch(stamp);
  });
}

/** Throws if the room may not start, and otherwise returns the warnings to show. It writes nothing. */
export async function admitRoom(room: Room): Promise<string[]> {
  const { hiddenMoney, withoutLedger, wrongMode } = await surveyRoom(room);
  if (wrongMode) throw new Error(wrongMode);
  if (room.config.mode === 'demo') return hiddenMoney;
  if (hiddenMoney[0]) throw new Error(`${hiddenMoney.join('\n')}\nPut it back in the file, and pay it out first.`);
  if (withoutLedger[0]) {
    const remedy = 'If the machine is new, run vpcab init. If it is not, find its data folder, or restore a backup.';
    throw new Error(`There is no ledger for ${withoutLedger.join(', ')} in ${room.dataFolder}. ${remedy}`);
  }
  return [];
}
