import type { Command } from 'commander';
import { examples } from '../arguments.ts';
import { print, printJson } from '../output.ts';
import { roomCommand, type RoomOptions } from './options.ts';

async function showMeters(options: RoomOptions): Promise<void> {
  const [{ booksOf, readStored, titleOf }, { metersJson, metersText }] = await Promise.all([
    import('../stored.ts'),
    import('../meter-sheet.ts'),
  ]);
  const { room, cabinets: stored } = await readStored(options);
  const all = await Promise.all(stored.map(async (one) => ({ ...one, books: (await booksOf(one)).books })));
  if (options.json) {
    return printJson({
      ok: true,
      cabinets: all.map(({ id, assetNumber, books, words }) => ({
        id,
        assetNumber,
        currency: words.locale.currency,
        ...metersJson(books),
      })),
      data: room.dataFolder,
    });
  }
  for (const one of all) print(`== ${titleOf(one)}\n\n${metersText(one.books, one.words)}`);
}

export function addMeters(program: Command): void {
  roomCommand(program, 'meters', 'show the lifetime and period meters, and the actual return against the theory')
    .addHelpText('after', examples('vpcab meters --cabinet classic'))
    .action(showMeters);
}
