import { Argument, type Command } from 'commander';
import { examples, oneOf } from '../arguments.ts';
import { type RoomOptions, withRoomOptions } from './options.ts';

interface Options extends RoomOptions {
  readonly format: 'csv' | 'jsonl';
  readonly out?: string;
}

async function exportRows(what: 'rounds' | 'meters', options: Options): Promise<void> {
  const [{ createWriteStream }, { pipeline }, { stringify }, { columnsOf, meterRows, roundRows }, { readStored }] =
    await Promise.all([
      import('node:fs'),
      import('node:stream/promises'),
      import('csv-stringify'),
      import('../export-rows.ts'),
      import('../stored.ts'),
    ]);
  const { cabinets } = await readStored(options);
  const isCsv = options.format === 'csv' && !options.json;
  async function* rows(): AsyncGenerator<object> {
    for (const stored of cabinets) yield* what === 'rounds' ? roundRows(stored, isCsv) : meterRows(stored);
  }
  async function* jsonLines(): AsyncGenerator<string> {
    for await (const row of rows()) yield `${JSON.stringify(row)}\n`;
  }
  const out = options.out === undefined ? process.stdout : createWriteStream(options.out);
  const written = isCsv
    ? pipeline(
        rows(),
        stringify({ header: true, columns: await columnsOf(what, cabinets), escape_formulas: true }),
        out,
      )
    : pipeline(jsonLines(), out);
  await written.catch((error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? undefined : Promise.reject(error)));
}

export function addExport(program: Command): void {
  withRoomOptions(
    program.command('export').description('write rounds or meters as CSV or JSON Lines; amounts are in credits'),
  )
    .addArgument(new Argument('[what]', 'what to export').choices(['rounds', 'meters']).default('rounds'))
    .option('--format <format>', 'csv or jsonl', oneOf(['csv', 'jsonl']), 'csv')
    .option('--json', 'the same as --format jsonl')
    .option('--out <file>', 'write to this file, not to standard output')
    .addHelpText('after', examples('vpcab export rounds --out rounds.csv', 'vpcab export meters --format jsonl'))
    .action(exportRows);
}
