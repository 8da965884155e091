import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { shippedFile } from '../../config/shipped.ts';
import type { CabinetKind } from '../../core/game/names.ts';
import { cabinetKindArgument, examples, wholeNumber } from '../arguments.ts';
import { Refused } from '../failure.ts';
import { plain, print, printJson } from '../output.ts';

interface Options {
  readonly config?: string;
  readonly data?: string;
  readonly room?: number;
  readonly id?: string;
  readonly kind?: CabinetKind;
  readonly json?: true;
}

async function floorExample({ room, id, kind }: Options, data: string | undefined): Promise<string> {
  const { parseDocument } = await import('yaml');
  const document = parseDocument(readFileSync(shippedFile('floor.yaml'), 'utf8'));
  const choices = [
    [['room'], room],
    [['data'], data],
    [['casino_tables', 0, 'id'], id],
    [['casino_tables', 0, 'video_poker', 'cabinet'], kind],
  ] as const;
  for (const [path, value] of choices) if (value !== undefined) document.setIn(path, value);
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

async function init(given: string | undefined, options: Options): Promise<void> {
  const [{ dataFolderOf, loadConfig, parseConfig, SYSTEM_CONFIG }, { createLedgers }] = await Promise.all([
    import('../../config/load.ts'),
    import('../../host/upkeep.ts'),
  ]);
  const file = resolve(given ?? options.config ?? SYSTEM_CONFIG);
  const isNew = !existsSync(file);
  if (!isNew && (options.room ?? options.id ?? options.kind) !== undefined) {
    throw new Refused(`${file} exists, and is never overwritten. Edit it, and leave out --room, --id and --kind.`);
  }
  const data = options.data === undefined ? (file === SYSTEM_CONFIG ? undefined : './data') : resolve(options.data);
  const text = isNew ? await floorExample(options, data) : null;
  const config = text === null ? loadConfig(file) : parseConfig(text, file);
  const dataFolder = dataFolderOf(config, options.data);

  if (isNew) mkdirSync(dirname(file), { recursive: true });
  const created = await createLedgers({ config, dataFolder });
  if (text !== null) {
    writeFileSync(file, text, { flag: 'wx', flush: true });
    copyFileSync(shippedFile('cabinet.schema.json'), join(dirname(file), 'cabinet.schema.json'));
  } else if (!created[0]) {
    throw new Refused(`Every cabinet of ${file} already has its ledger in ${dataFolder}. Nothing is changed.`);
  }

  if (options.json) return printJson({ ok: true, file, wroteFile: isNew, data: dataFolder, created });
  if (isNew) print(plain(`Wrote ${file}. Set its ports and venue, then run vpcab check.`));
  if (created[0]) print(plain(`Created the ledger of ${created.join(', ')} in ${dataFolder}.`));
}

export function addInit(program: Command): void {
  program
    .command('init')
    .description('write a floor configuration, unless there is one, and create its ledger')
    .argument('[file]', 'the configuration (default: /etc/vpcab/cabinet.yaml)')
    .option('--config <file>', 'the same as the argument')
    .option('--data <dir>', 'the data folder')
    .option('--room <n>', 'the room number of a new configuration', wholeNumber(0))
    .option('--id <id>', 'its cabinet id')
    .option('--kind <kind>', 'its kind of cabinet', cabinetKindArgument)
    .option('--json', 'print JSON')
    .addHelpText('after', examples('vpcab init --room 12 --id bar-3 --kind ultimate_x_multi'))
    .action(init);
}
