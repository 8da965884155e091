import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { audit } from '../core/ledger/audit.ts';
import type { Identity } from '../core/ledger/books.ts';
import { type DiskReader, replaceFile } from '../core/ledger/disk.ts';
import { BANKS_FOLDER, CABINETS_FOLDER, type Files, segmentNumbers, storedName } from '../core/ledger/files.ts';
import { commitFiles } from '../core/ledger/journal.ts';
import { Ledger, type LedgerStatus } from '../core/ledger/ledger.ts';
import type { Entry } from '../core/ledger/records.ts';
import { readBooks, type Snapshot, takeSnapshot } from '../core/ledger/snapshot.ts';
import { readStamp, writeStamp } from '../core/ledger/stamp.ts';
import { RealDisk, withDisk } from './real-disk.ts';
import { identityOf, prepareDataFolder, type Room, storedCabinets, surveyRoom } from './room.ts';
import { takeWriterLock } from './writer-lock.ts';

/** Work on a data folder from the shell: creating, archiving, backing up and restoring ledgers. */

const ledgerOn = (disk: RealDisk, identity: Identity): Ledger =>
  new Ledger({ disk, identity, now: () => new Date().toISOString() });

function mustBeReady(status: LedgerStatus): void {
  if (status.state === 'damaged') throw status.damage;
  if (status.state === 'unsettled') throw new Error(`The disk failed: ${status.cause}`);
  if (status.state === 'unused') throw new Error('There is no ledger.');
}

async function asWriter<T>(dataFolder: string, name: string, work: (disk: RealDisk) => Promise<T>): Promise<T> {
  const unlock = await takeWriterLock(dataFolder, name);
  return withDisk(dataFolder, work).finally(unlock);
}

async function prepareInOwnMode(room: Room): Promise<string[]> {
  const { wrongMode, withoutLedger } = await surveyRoom(room);
  if (wrongMode) throw new Error(wrongMode);
  await prepareDataFolder(room);
  return withoutLedger;
}

/** Creates the ledger of each configured cabinet that has none, and returns their ids. */
export async function createLedgers(room: Room): Promise<string[]> {
  const ids = await prepareInOwnMode(room);
  for (const table of room.config.casino_tables.filter(({ id }) => ids.includes(id))) {
    const identity = identityOf(room.config, table);
    await asWriter(room.dataFolder, storedName(identity), async (disk) => {
      const ledger = ledgerOn(disk, identity);
      const status = await ledger.recover();
      mustBeReady(status.state === 'unused' ? await ledger.create() : status);
    });
  }
  return ids;
}

/** Copies files durably into a folder of the same layout. */
async function copyFiles(from: DiskReader, paths: readonly string[], to: RealDisk, files: Files): Promise<void> {
  for (const folder of [files.logFolder, BANKS_FOLDER]) await to.makeFolder(folder);
  for (const path of paths) {
    const contents = await from.read(path);
    if (contents) await replaceFile(to, path, contents);
  }
  for (const folder of [files.folder, CABINETS_FOLDER, 'casino', '.', '..']) await to.syncFolder(folder);
}

async function copyLedger({ disk, files, witness }: Snapshot, to: RealDisk): Promise<void> {
  const segments = segmentNumbers(await disk.list(files.logFolder)).map((segment) => files.segment(segment));
  await copyFiles(disk, [...segments, files.bank, files.wallet], to, files);
  // A journal of its own, at rest: the source's may be in mid-transaction.
  await commitFiles(to, files, witness, []);
}

/** Moves all but the newest `keep` sealed segments to the archive, and returns how many that was. */
export function archiveLog(
  dataFolder: string,
  identity: Identity,
  archiveFolder: string,
  keep: number,
): Promise<number> {
  return asWriter(dataFolder, storedName(identity), async (disk) => {
    const ledger = ledgerOn(disk, identity);
    const { files } = ledger;
    mustBeReady(await ledger.recover());
    const throughSegment = ledger.position!.segment - 1 - keep;
    const sealed = segmentNumbers(await disk.list(files.logFolder)).filter((segment) => segment <= throughSegment);
    if (sealed.length === 0) return 0;

    const { problems } = await audit(await takeSnapshot(disk, files));
    if (problems[0]) throw new Error(`Nothing is archived, because the audit fails: ${problems[0]}`);
    const paths = sealed.map((segment) => files.segment(segment));
    await withDisk(archiveFolder, async (archive) => {
      for (const path of paths) {
        const earlier = await archive.read(path);
        if (earlier && !earlier.equals((await disk.read(path))!))
          throw new Error(`${archiveFolder} holds another ${path}.`);
      }
      await copyFiles(disk, paths, archive, files);
    });
    if (throughSegment >= ledger.books!.firstSegment)
      mustBeReady(await ledger.commit([{ type: 'archived', throughSegment }]));
    for (const path of paths) await disk.remove(path);
    return paths.length;
  });
}

/** Copies each ledger as of one commit, also beside a running cabinet. The copy is a data folder itself. */
export async function backUp(dataFolder: string, ledgers: readonly Files[], target: string): Promise<void> {
  const source = new RealDisk(dataFolder);
  await withDisk(target, async (disk) => {
    if ((await disk.list('.')).length > 0) throw new Error(`${target} is not empty. A backup needs a new folder.`);
    for (const files of ledgers) await copyLedger(await takeSnapshot(source, files), disk);
    // Last, so that only a whole backup has a stamp.
    await writeStamp(disk, (await readStamp(source)) ?? 'demo');
  });
}

/** What was in flight when the backup was taken has long since ended one way or another, so staff must judge it. */
function restoreEntries({ books }: Ledger, from: string): Entry[] {
  const { stake, credits, note } = books!;
  return [
    ...(stake
      ? [{ type: 'refund', stake, actions: [], reason: 'restore', creditsAfter: credits + stake.wager } as const]
      : []),
    ...(note ? [{ type: 'note_uncertain', reason: 'It was on its way in when the backup was taken.' } as const] : []),
    { type: 'banks_reset', reason: 'restored from a backup' },
    { type: 'restored', from },
  ];
}

/** The copy is locked in a staging folder first, so that it can never be found in place unlocked. */
async function restoreLedger(dataFolder: string, snapshot: Snapshot, identity: Identity, from: string): Promise<void> {
  const { files } = snapshot;
  const staging = `restoring-${files.name}`;
  await withDisk(dataFolder, async (disk) => {
    await rm(join(dataFolder, staging), { recursive: true, force: true });
    await withDisk(join(dataFolder, staging), async (stage) => {
      await copyLedger(snapshot, stage);
      await stage.remove(files.bank);
      const copy = ledgerOn(stage, identity);
      mustBeReady(await copy.recover());
      mustBeReady(await copy.commit(restoreEntries(copy, from)));
    });
    const present = ledgerOn(disk, identity);
    await disk.makeFolder(CABINETS_FOLDER);
    await present.setAside(files.folder);
    await present.setAside(files.bank);
    await disk.rename(`${staging}/${files.folder}`, files.folder);
    for (const folder of [CABINETS_FOLDER, '.']) await disk.syncFolder(folder);
    await rm(join(dataFolder, staging), { recursive: true });
  });
}

/** Puts a backup's ledgers in place, after auditing them all. What was there is kept. Returns the cabinets' ids. */
export async function restore(room: Room, backupFolder: string, onlyId?: string): Promise<string[]> {
  const source = new RealDisk(backupFolder);
  const mode = existsSync(backupFolder) ? await readStamp(source) : null;
  if (!mode) throw new Error(`${backupFolder} is not a whole backup.`);
  if (mode !== room.config.mode)
    throw new Error(`That is a ${mode} backup, and cannot be used in ${room.config.mode} mode.`);

  const found: [Snapshot, Identity][] = [];
  for (const files of await storedCabinets(source)) {
    const snapshot = await takeSnapshot(source, files);
    const identity = (await readBooks(snapshot))?.books.identity;
    if (!identity || (onlyId && identity.id.toLowerCase() !== onlyId.toLowerCase())) continue;
    if (identity.mode !== mode) throw new Error(`${files.name} in that backup is a ${identity.mode} ledger.`);
    const problem = (await audit(snapshot)).problems.find((text) => !text.startsWith(files.bank));
    if (problem) throw new Error(`The backup fails its audit: ${problem}`);
    found.push([snapshot, identity]);
  }
  if (found.length === 0) throw new Error(`${backupFolder} holds no ledger${onlyId ? ` for ${onlyId}` : ''}.`);

  await prepareInOwnMode(room);
  // Every lock is taken first, so that one running cabinet cannot leave the room half restored.
  const unlocks: (() => void)[] = [];
  try {
    for (const [{ files }] of found) unlocks.push(await takeWriterLock(room.dataFolder, files.name));
    for (const [snapshot, identity] of found) await restoreLedger(room.dataFolder, snapshot, identity, backupFolder);
  } finally {
    for (const unlock of unlocks) unlock();
  }
  return found.map(([, { id }]) => id);
}
