import type { Command } from 'commander';
import { examples } from '../arguments.ts';
import { print, printJson } from '../output.ts';
import { roomCommand, type RoomOptions } from './options.ts';

async function showMeters(options: RoomOptions): Promise<void> {
  const [
    { booksOf, readStored },
    { meterBlocks, periodMeters, returnBlocks },
    { publicMeters },
    { parseGameKey },
    { blockLines },
    { Ink },
  ] = await Promise.all([
    import('../stored.ts'),
    import('../../core/cabinet/staff/meter-tables.ts'),
    import('../../core/ledger/books.ts'),
    import('../../core/ledger/meters.ts'),
    import('../console/screens.ts'),
    import('../console/ink.ts'),
  ]);
  const { room, cabinets: stored } = await readStored(options);
  const all = await Promise.all(stored.map(async (one) => ({ id: one.id, books: (await booksOf(one)).books })));

  if (options.json) {
    const cabinets = all.map(({ id, books }) => {
      const period = periodMeters(books);
      const games = Object.entries(books.meters.games).map(([key, meters]) => ({
        ...parseGameKey(key),
        meters,
        period: period.games[key],
      }));
      const { number, since } = books.period;
      return {
        id,
        credits: books.credits,
        meters: publicMeters(books),
        period: { number, since, meters: publicMeters(books, period) },
        games,
      };
    });
    return printJson({ ok: true, cabinets, data: room.dataFolder });
  }
  for (const { id, books } of all) {
    const blocks = [...meterBlocks(books), ...returnBlocks(books, books.meters)];
    print([`== ${id}`, ...blocks.map((block) => blockLines(new Ink(false), block).join('\n'))].join('\n\n'));
  }
}

export function addMeters(program: Command): void {
  roomCommand(program, 'meters', 'show the lifetime and period meters, and the actual return against the theory')
    .addHelpText('after', examples('vpcab meters --cabinet classic'))
    .action(showMeters);
}
