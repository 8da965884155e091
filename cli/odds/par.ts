import { writeFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import { currencyOf } from '../../config/locale.ts';
import { editionsOf } from '../../core/game/catalog.ts';
import { isSameName } from '../../core/game/schedule.ts';
import { moneyFormat } from '../../core/money/currency.ts';
import { asCredits } from '../../core/money/units.ts';
import { examples, wholeNumber, wholeNumbers } from '../arguments.ts';
import { Refused } from '../failure.ts';
import { print, printJson, progress, warn } from '../output.ts';
import { classicEditions, type EditionOptions, knownTables, namedEdition, withEditionOptions } from './edition.ts';
import { programLine, programStamp } from './program.ts';

interface Options extends EditionOptions {
  readonly all?: true;
  readonly html?: string;
  readonly denominations: number[];
  readonly handpay: number;
  readonly json?: true;
}

async function listEditions(options: Options): Promise<void> {
  const [{ catalog, shipped, own }, { schedule, hands = 1 }] = [await knownTables(options), options];
  const others = editionsOf(classicEditions(catalog, [...(schedule === undefined ? [] : shipped), ...own]), { hands });
  const editions = editionsOf([...new Set([...catalog, ...others])], options).filter(
    ({ rules }) => schedule === undefined || isSameName(rules.schedule, schedule),
  );
  if (editions.length === 0) throw new Refused('No edition matches these options.');
  const [{ summariesOf }, { listText }] = await Promise.all([
    import('../../host/par-pool.ts'),
    import('./par/text.ts'),
  ]);
  const show = progress('Editions');
  const summaries = await summariesOf(editions, (done) => show(done, editions.length));
  const program = await programStamp();
  if (options.json) printJson(summaries.map((summary) => ({ ...summary, program })));
  else print(`${listText(summaries)}\n\n${programLine(program)}`);
}

async function showSheet(options: Options): Promise<void> {
  const { catalog, edition } = await namedEdition(options);
  const { parSheetOf } = await import('../../core/math/par.ts');
  const sheet = parSheetOf(catalog, edition, {
    denominations: options.denominations.map(asCredits),
    limitCredits: asCredits(options.handpay),
  });
  const program = await programStamp();
  const config =
    options.config === undefined ? undefined : (await import('../../config/load.ts')).loadConfig(options.config);
  const money = config && moneyFormat(currencyOf(config), 'en');
  if (options.html !== undefined) {
    const { sheetHtml } = await import('./par/html.ts');
    await writeFile(options.html, sheetHtml(sheet, program, money)).catch((error: Error) => {
      throw new Refused(`The page cannot be written: ${error.message}`);
    });
  }
  if (options.json) return printJson({ ...sheet, program });
  print((await import('./par/text.ts')).sheetText(sheet, program, money));
  if (options.html !== undefined) warn(`Wrote ${options.html}`);
}

export function addPar(program: Command): void {
  withEditionOptions(program.command('par'))
    .description("compute an edition's exact odds as a PAR sheet")
    .addOption(new Option('--all', 'list the returns of every edition that the other options match').conflicts('html'))
    .option('--html <file>', 'also write the sheet as a printable page with plots')
    .option('--denominations <list>', 'credits per coin, for the handpay rate', wholeNumbers(1, 1_000_000), [1, 10, 50])
    .option('--handpay <credits>', 'the least win that is paid by hand', wholeNumber(1), 200_000)
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples(
        'vpcab par --cabinet classic --game jacks',
        'vpcab par --cabinet ultimate_x_multi --game ddb --hands 10 --html par.html',
        'vpcab par --game tdb --schedule 9/7',
        'vpcab par --schedule house_jacks --config cabinet.yaml',
        'vpcab par --all --payout full',
      ),
    )
    .action((options: Options) => (options.all ? listEditions(options) : showSheet(options)));
}
