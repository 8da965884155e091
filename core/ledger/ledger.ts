import { type BankFile, bankFileOf, type BankVerdict, judgeBank, parseBankFile, renderBankFile } from './bank-file.ts';
import type { Books, Identity, Time } from './books.ts';
import { allFinished, type Disk, folderOf } from './disk.ts';
import { StoredDocument } from './document.ts';
import { BANKS_FOLDER, CABINETS_FOLDER, Files, KEPT_MARK, storedName } from './files.ts';
import { Damage, sha256 } from './format.ts';
import { type Change, commitFiles, recoverFiles } from './journal.ts';
import { blamingFiles, isSameLedger, isUnused, loadLog, matchWallet, walletDocument } from './load.ts';
import type { LogEnd, LogPosition } from './log.ts';
import type { Entry } from './records.ts';
import { type Confirmation, epochBooks, type Salvage, salvage } from './salvage.ts';
import { Draft } from './transaction.ts';
import { type Wallet, walletOf } from './wallet.ts';

export interface LedgerOptions {
  readonly disk: Disk;
  readonly identity: Identity;
  readonly now: () => Time;
  /** A segment is sealed once it holds this much. */
  readonly segmentBytes?: number;
}

export type LedgerStatus =
  | { readonly state: 'ready' }
  /** No ledger was ever created here. */
  | { readonly state: 'unused' }
  /** The files were read, and cannot be trusted. `canRebuild`: the log is whole, and only the wallet is at fault. */
  | { readonly state: 'damaged'; readonly damage: Damage; readonly canRebuild: boolean }
  /** A disk call failed. The last transaction may or may not stand: only `recover` can tell. */
  | { readonly state: 'unsettled'; readonly cause: string };

const SEGMENT_BYTES = 1 << 20;
const BANKS_FOLDERS = [folderOf(BANKS_FOLDER), BANKS_FOLDER];

/** The one writer of a cabinet's files. Its caller holds the writer's lock and makes one call at a time. */
export class Ledger {
  readonly files: Files;
  status: LedgerStatus = { state: 'unsettled', cause: 'The ledger has not been opened.' };

  private readonly disk: Disk;
  private readonly wallet: StoredDocument<Wallet>;
  private readonly bank: StoredDocument<BankFile>;
  private end: LogEnd | null = null;
  private bankHash: string | null = null;
  private witness = 0;

  constructor(private readonly options: LedgerOptions) {
    const { disk, identity } = options;
    this.disk = disk;
    this.files = new Files(storedName(identity));
    this.wallet = walletDocument(blamingFiles(disk, this.files), this.files);
    this.bank = new StoredDocument<BankFile>(disk, this.files.bank, { parse: parseBankFile, render: renderBankFile });
  }

  /** The last committed books; null until they have been read or created. */
  get books(): Books | null {
    return this.end?.books ?? null;
  }

  get position(): LogPosition | null {
    return this.end?.position ?? null;
  }

  /** Undoes any half-done transaction and reads the books. Run it first, and again whenever the status is unsettled. */
  recover(): Promise<LedgerStatus> {
    return this.guarded(async () => {
      const { disk, files } = this;
      const folders = [CABINETS_FOLDER, files.folder, files.logFolder, ...BANKS_FOLDERS];
      for (const folder of folders) await disk.makeFolder(folder);
      this.witness = await recoverFiles(disk, files, this.position?.transaction);
      // A process that was killed may have left names that exist only in the cache.
      await allFinished([...new Set(folders.map(folderOf))].map((folder) => disk.syncFolder(folder)));
      return (await isUnused(disk, files, this.witness)) ? { state: 'unused' } : this.load();
    });
  }

  create(): Promise<LedgerStatus> {
    const { identity, now } = this.options;
    this.assertState('unused');
    const draft = Draft.opening({ type: 'created', identity }, { segment: 0, record: 0, transaction: 0 }, now());
    return this.guarded(() => this.write(draft));
  }

  /** Makes the entries durable as one transaction. A record that does not fit the books is a bug, and throws. */
  commit(entries: readonly Entry[]): Promise<LedgerStatus> {
    this.assertState('ready');
    const end = this.end!;
    const draft = this.draftAfter(end, entries);
    return this.guarded(async () => {
      if (await this.isAsLeft(end)) return this.write(draft);
      throw new Error('The wallet, log or journal was changed by something else.');
    });
  }

  /** Call it before any commit that changes the banks: the file that it read becomes the before-image. */
  async judgeBank(): Promise<BankVerdict> {
    const verdict = await judgeBank(this.disk, this.files, this.books!, this.bankHash);
    this.bank.text = verdict.state === 'good' ? verdict.text : null;
    return verdict;
  }

  /** Renames a file out of the way, for good, and returns its new path; null if there was none. May throw. */
  async setAside(path: string): Promise<string | null> {
    const names = (await this.disk.list(folderOf(path))).map((name) => `${folderOf(path)}/${name}`);
    if (!names.includes(path)) return null;
    let copy = 1;
    while (names.includes(path + KEPT_MARK + copy)) copy++;
    await this.disk.rename(path, path + KEPT_MARK + copy);
    await this.disk.syncFolder(folderOf(path));
    return path + KEPT_MARK + copy;
  }

  /** Writes a new wallet from the log. The damaged one is kept. */
  rebuildWallet(): Promise<LedgerStatus> {
    const { status, disk, files } = this;
    if (status.state !== 'damaged' || !status.canRebuild) throw new Error('There is no wallet to rebuild.');
    return this.guarded(async () => {
      const end = await loadLog(disk, files, this.witness);
      const kept = await this.setAside(files.wallet);
      const bankFile = bankFileOf(files, end.books);
      this.wallet.text = null;
      this.bankHash = bankFile && sha256(renderBankFile(bankFile));
      const detail = `${status.damage.message}${kept ? `; kept as ${kept}` : ''}`;
      return this.write(this.draftAfter(end, [{ type: 'event', what: 'wallet_rebuilt', detail }]), end.books);
    });
  }

  /** May throw. */
  salvage(): Promise<Salvage> {
    return salvage(
      this.disk,
      this.files,
      this.options.identity,
      { witness: this.witness, end: this.end },
      this.options.now(),
    );
  }

  /** Starts a new chain from what an operator confirmed. The old log stays, and the wallet and bank are kept. */
  openEpoch(confirmed: Confirmation): Promise<LedgerStatus> {
    const { status } = this;
    if (status.state !== 'damaged') throw new Error('There is no damaged ledger to replace.');
    return this.guarded(async () => {
      const [found, time] = [await this.salvage(), this.options.now()];
      const books = epochBooks(found, this.options.identity, confirmed, time);
      await this.setAside(this.files.bank);
      await this.setAside(this.files.wallet);
      if (status.damage.isNewerFormat) await this.setAside(this.files.journal);
      this.wallet.text = this.bankHash = null;
      return this.write(Draft.opening({ type: 'epoch', books }, found.last, time), null);
    });
  }

  private assertState(state: LedgerStatus['state']): void {
    if (this.status.state !== state) throw new Error(`The ledger is ${this.status.state}, not ${state}.`);
  }

  private draftAfter(end: LogEnd, entries: readonly Entry[]): Draft {
    const draft = Draft.after(end, this.options.now(), this.options.segmentBytes ?? SEGMENT_BYTES);
    for (const entry of entries) draft.add(entry);
    return draft;
  }

  private async guarded(step: () => Promise<LedgerStatus>): Promise<LedgerStatus> {
    try {
      this.status = await step();
    } catch (error) {
      this.status =
        error instanceof Damage
          ? { state: 'damaged', damage: error, canRebuild: false }
          : { state: 'unsettled', cause: (error as Error).message };
    }
    return this.status;
  }

  private async load(): Promise<LedgerStatus> {
    const { disk, files } = this;
    const end = await loadLog(blamingFiles(disk, files), files, this.witness);
    const { identity } = end.books;
    if (!isSameLedger(identity, this.options.identity)) {
      throw new Damage(files.logFolder, `is the ${identity.mode} ledger of cabinet ${storedName(identity)}`);
    }
    try {
      this.bankHash = matchWallet(files, await this.wallet.read(), end).bankHash;
    } catch (damage) {
      if (!(damage instanceof Damage)) throw damage;
      const canRebuild = damage.file === files.wallet && !damage.isNewerFormat;
      if (canRebuild) this.end = end;
      return { state: 'damaged', damage, canRebuild };
    }
    this.end = end;
    return { state: 'ready' };
  }

  /** A stray edit must be found now, while the truth is still known, and not be written over. */
  private async isAsLeft({ position }: LogEnd): Promise<boolean> {
    const { disk, files } = this;
    return (
      (await disk.size(files.segment(position.segment))) === position.bytes &&
      (await disk.size(files.journal)) !== null &&
      (await disk.read(files.wallet))?.toString() === this.wallet.text
    );
  }

  /** A bank file that is missing may have gone with its folder. */
  private async restoreBanksFolder(): Promise<void> {
    const { disk } = this;
    if ((await disk.list(folderOf(BANKS_FOLDER))).some((name) => BANKS_FOLDER.endsWith(`/${name}`))) return;
    for (const folder of BANKS_FOLDERS) {
      await disk.makeFolder(folder);
      await disk.syncFolder(folderOf(folder));
    }
  }

  private async write(draft: Draft, before: Books | null = this.books): Promise<LedgerStatus> {
    const { disk, files } = this;
    const { end } = draft;
    const changes: Change[] = [draft.logChange(files)];

    let [bankHash, bankText] = [this.bankHash, this.bank.text];
    if (end.books.banksRecord !== (before?.banksRecord ?? null)) {
      if (bankText === null) await this.restoreBanksFolder();
      const bankFile = bankFileOf(files, end.books);
      const change = bankFile && (await this.bank.stage(bankFile));
      if (change) changes.push(change);
      // A reset stands only if the old file stays gone.
      else await disk.syncFolder(BANKS_FOLDER);
      bankText = change?.text ?? null;
      bankHash = bankText && sha256(bankText);
    }
    const walletChange = await this.wallet.stage(walletOf(end, bankHash));

    await commitFiles(disk, files, end.position.transaction, [...changes, walletChange]);
    this.end = end;
    this.wallet.text = walletChange.text;
    this.bank.text = bankText;
    this.bankHash = bankHash;
    return { state: 'ready' };
  }
}
