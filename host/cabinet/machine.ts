import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { requireTable } from '../../config/load.ts';
import { shippedTables } from '../../config/offer.ts';
import { Cabinet } from '../../core/cabinet/cabinet.ts';
import type { DiagnosticLog } from '../../core/contract/device.ts';
import type { SetupOptions } from '../../core/contract/screen.ts';
import { editionsOf } from '../../core/game/catalog.ts';
import type { Dealer } from '../../core/game/dealer.ts';
import type { Disk } from '../../core/ledger/storage/disk.ts';
import { storedName } from '../../core/ledger/storage/files.ts';
import { type Commit, commitFiles } from '../../core/ledger/storage/journal.ts';
import { systemClock } from '../clock.ts';
import { wireDevices, type Wiring, withDeckAlone } from './devices.ts';
import { CappedFile, diagnosticLog } from './diagnostics.ts';
import { LiveLocks } from './live-locks.ts';
import { OddsCache, ratedSchedulesOf } from '../math/odds.ts';
import { MathPool } from '../math/pool.ts';
import { checkInstallation, checkProgram, describeProgram } from '../program.ts';
import { cryptoRandom, productionDealer } from '../random.ts';
import { hideSecret } from '../disk/config-file.ts';
import { RealDisk } from '../disk/real-disk.ts';
import { admitRoom, identityOf, prepareDataFolder, type Room } from '../data/room.ts';
import { SettingsFile, settingsOf } from './settings.ts';
import { PLACES } from '../system/places.ts';
import { runningSystem } from '../system/release.ts';
import { ImageServices } from '../system/services.ts';
import { rehearseTickets } from './fonts.ts';
import { fitNetworkTo } from '../system/network.ts';
import { fitSoundTo } from '../system/sound.ts';
import { poolLinkOver } from '../uplink/pool-link.ts';
import { Uplink } from '../uplink/uplink.ts';
import { languagesOf } from '../words.ts';
import { takeWriterLock } from '../disk/writer-lock.ts';
import { WriterThread } from '../disk/writer-thread.ts';

/** The exit status after a broken invariant. Whatever supervises the host starts it again, and boot recovers. */
const BUG_STATUS = 70;

export interface MachineOptions {
  readonly room: Room;
  readonly id: string;
  /** The dealer comes from `dealerFor`. By default, it is the production dealer. */
  readonly dealer?: Dealer;
  readonly hasScreen?: boolean;
  /** Hands the screen to the set-up, and closes this machine. Only the kiosk can. */
  readonly openSetup?: (setup: SetupOptions) => void;
  /** Lets a test or a benchmark watch or slow the disk. */
  readonly wrapDisk?: (disk: Disk) => Disk;
}

/** One running cabinet, with its devices. */
export interface Machine extends Omit<Wiring, 'devices'> {
  readonly cabinet: Cabinet;
  readonly log: DiagnosticLog;
  readonly math: MathPool;
  /** Ends an open round as `on_interruption` says, stops the devices, and gives up the writer's lock. */
  close(): Promise<void>;
}

/** Says whether the condition came to hold in time. */
export async function waitUntil(condition: () => boolean, limitMs: number): Promise<boolean> {
  const endMs = performance.now() + limitMs;
  while (!condition() && performance.now() < endMs) await sleep(2);
  return condition();
}

/** The one place where a machine is wired. Throws, with a message for the user, if it may not start. */
export async function openMachine(options: MachineOptions): Promise<Machine> {
  const { room, id, dealer, hasScreen = false, openSetup, wrapDisk } = options;
  const { config, dataFolder } = room;
  const identity = identityOf(config, requireTable(config, id));
  const settings = settingsOf(config, id, await ratedSchedulesOf(config));
  await hideSecret(config);
  await admitRoom(room);
  await prepareDataFolder(room);
  const program = await (config.mode === 'floor' ? checkProgram() : describeProgram());
  const unlock = await takeWriterLock(dataFolder, storedName(identity));

  const liveLocks = new LiveLocks(dataFolder, storedName(identity));
  const logFile = new CappedFile(join(dataFolder, 'diagnostics', `${storedName(identity)}.log`));
  const surroundings = { clock: systemClock, log: diagnosticLog(logFile, config.hardware.trace) };
  const system = runningSystem();
  const languages = languagesOf(config);
  const { devices, bench, keyboard } = wireDevices(
    system?.isOnTrial ? withDeckAlone(config) : config,
    surroundings,
    languages[0],
  );
  if (devices.printer) rehearseTickets(config, languages);
  const disk = new RealDisk(dataFolder);
  const { catalog, odds, schedules } = shippedTables();
  const math = new MathPool();
  const oddsCache = new OddsCache(math);
  const settingsFile = new SettingsFile(config, id, oddsCache);
  const uplink = Uplink.of(room, storedName(identity), program, surroundings.log);
  const hasSetupPage = openSetup && config.mode === 'floor' && config.casino_tables.length === 1;

  const stopForBug = (error: unknown): void => {
    surroundings.log.error({ err: error }, 'an invariant is broken');
    process.stderr.write(`vpcab: stopped by an internal error; the books are safe: ${String(error)}\n`);
    void logFile.flush().then(() => process.exit(BUG_STATUS));
  };
  const writer = new WriterThread(dataFolder);
  // The writer's thread takes longer to start than the start's own commits take without it.
  let write = (commit: Commit): Promise<void> => commitFiles(disk, commit);
  const cabinet = new Cabinet(
    {
      ...surroundings,
      identity,
      runId: randomUUID(),
      settings,
      program,
      devices,
      ...(uplink && {
        uplink,
        poolLink: poolLinkOver(uplink, identity),
        tillLink: uplink.tillLink,
        askFormerBooks: (own) => uplink.askFormerBooks(own),
      }),
      odds,
      schedules,
      hasScreen,
      editions: editionsOf(catalog, { cabinet: identity.kind }),
      dataFolder,
      words: languages[0]!,
      otherWords: languages.slice(1),
      ...(wrapDisk ? { disk: wrapDisk(disk) } : { disk, writer: (commit) => write(commit) }),
      dealer: dealer ?? productionDealer(),
      secretRandom: cryptoRandom,
      services: {
        loadSettings: () => settingsFile.reload(),
        saveAuthoredTier: (tier, menu) => settingsFile.save({ tier, menu }),
        computeOdds: (table) => oddsCache.compute(table),
        checkProgram: () => checkInstallation(),
        ...(hasSetupPage && { openSetup: () => openSetup({ purpose: 'later', wasLinked: uplink?.isConnected }) }),
        ...(system && { system: new ImageServices(PLACES, system, storedName(identity)) }),
      },
    },
    stopForBug,
  );
  liveLocks.show(cabinet.view.locks);
  cabinet.watch(({ locks }) => liveLocks.show(locks));
  surroundings.log.info({ program: program.version, digest: program.digest }, 'the cabinet starts');
  await cabinet.start();
  if (!wrapDisk) writer.start();
  write = writer.write;
  // Only now, so that the cabinet sees any step that the time server gives the clock.
  if (system)
    fitNetworkTo(PLACES, config).catch((err: unknown) => surroundings.log.error({ err }, 'the network cannot be set'));
  if (hasScreen && config.sound)
    fitSoundTo(config.sound).catch((err: unknown) => surroundings.log.error({ err }, 'the sound cannot be set'));
  await uplink?.follow(cabinet);

  let closed: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    await cabinet.close();
    await uplink?.close();
    await Promise.all([bench?.close(), disk.close(), writer.close(), math.close(), logFile.flush(), liveLocks.close()]);
    unlock();
  };
  return { cabinet, bench, keyboard, math, log: surroundings.log, close: () => (closed ??= close()) };
}
