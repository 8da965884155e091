export const CABINETS_FOLDER = 'cabinets';
export const BANKS_FOLDER = 'casino/video_poker_banks';

/** In the name of every file that was set aside. */
export const KEPT_MARK = '.kept-';

export const storedName = ({ room, id }: { room: number; id: string }): string => `${room}_${id.toLowerCase()}`;

/** Where one cabinet's files are, within the data folder. */
export class Files {
  readonly wallet: string;
  readonly journal: string;
  readonly logFolder: string;
  readonly shelf: string;
  readonly reserve: string;
  readonly bank: string;
  /** A restored ledger that is whole, and waits to take the folder's place. */
  readonly incoming: string;

  constructor(
    readonly name: string,
    readonly folder: string = `${CABINETS_FOLDER}/${name}`,
  ) {
    this.wallet = `${this.folder}/wallet.json`;
    this.journal = `${this.folder}/journal`;
    this.logFolder = `${this.folder}/log`;
    this.shelf = `${this.folder}/shelf.jsonl`;
    this.reserve = `${this.folder}/reserve`;
    this.incoming = `${this.folder}.incoming`;
    this.bank = `${BANKS_FOLDER}/${name}.yaml`;
  }

  segment(number: number): string {
    return `${this.logFolder}/${String(number).padStart(8, '0')}.jsonl`;
  }

  holds(slot: number): string {
    return `${this.folder}/holds-${slot}.json`;
  }
}

/** The numbers of the log's segments among the names of a folder, ascending. */
export const segmentNumbers = (names: readonly string[]): number[] =>
  names
    .filter((name) => /^\d{8}\.jsonl$/.test(name))
    .map((name) => parseInt(name, 10))
    .sort((a, b) => a - b);
