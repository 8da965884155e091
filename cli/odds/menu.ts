import type { Command } from 'commander';
import { currencyOf } from '../../config/locale.ts';
import { type Offer, offersOf, topWagerOf } from '../../core/game/menu.ts';
import { CABINET_NAMES, GAMES } from '../../core/game/names.ts';
import { returnsOf } from '../../core/game/odds.ts';
import { type MoneyFormat, moneyFormat } from '../../core/money/currency.ts';
import { examples } from '../arguments.ts';
import type { RoomOptions } from '../commands/options.ts';
import { plain, print, printJson, table } from '../output.ts';
import { percent } from './format.ts';

function offerJson(offer: Offer): object {
  const [{ denomination, odds, hash }, { game, hands, schedule, payout }] = [offer, offer.rules];
  const { return: rate = null, shortCoinReturn = null, featureReturn = null } = odds ?? {};
  return {
    game,
    denomination,
    hands,
    schedule,
    return: rate,
    shortCoinReturn,
    featureReturn,
    payout,
    topWager: topWagerOf(offer),
    hash,
  };
}

/** Hand counts with the same returns share a row. */
function offersTable(offers: readonly Offer[], money: MoneyFormat): string {
  const groups = new Map<string, Offer[]>();
  for (const offer of offers) {
    const { rules, denomination, odds } = offer;
    const key = [rules.game, denomination, rules.schedule, ...returnsOf(odds)].join();
    groups.set(key, [...(groups.get(key) ?? []), offer]);
  }
  const hasFeature = offers.some(({ rules }) => rules.feature);
  const rows = [...groups.values()].map((group) => {
    const { rules, denomination, odds } = group[0]!;
    return [
      ...[GAMES[rules.game].name, money(denomination), rules.schedule, percent(odds?.return ?? null)],
      ...(hasFeature ? [percent(odds?.featureReturn ?? null)] : []),
      money(topWagerOf(group.at(-1)!)),
      group.map((offer) => offer.rules.hands).join(', '),
      returnsOf(odds).some((rate) => rate >= 1) ? '100% or more' : '',
    ];
  });
  return table([
    ['Game', 'Coin', 'Schedule', 'Return', ...(hasFeature ? ['Feature on'] : []), 'Top bet', 'Hands', ''],
    ...rows,
  ]);
}

async function showMenu(options: RoomOptions): Promise<void> {
  const [{ loadConfig, requireTable }, { authoredMenuOf, shippedTables, termsOf }, { ratedSchedulesOf }] =
    await Promise.all([
      import('../../config/load.ts'),
      import('../../config/offer.ts'),
      import('../../host/odds-thread.ts'),
    ]);
  const config = loadConfig(options.config);
  const chosen = options.cabinet === undefined ? config.casino_tables : [requireTable(config, options.cabinet)];
  const own = await ratedSchedulesOf(config);
  const cabinets = chosen.map((one) => {
    const { cabinet, payout } = one.video_poker;
    const offers = offersOf(shippedTables(), termsOf(config, one), authoredMenuOf(one, own), payout);
    return { id: one.id, assetNumber: one.asset_number ?? null, cabinet, payout, offers };
  });
  if (options.json) {
    const listed = cabinets.map(({ offers, ...rest }) => ({ ...rest, offers: offers.map(offerJson) }));
    return printJson({ ok: true, cabinets: listed, file: config.file });
  }
  const sections = cabinets.map(({ id, assetNumber, cabinet, payout, offers }) => {
    const asset = assetNumber === null ? '' : `, asset ${assetNumber}`;
    return `${id}: ${CABINET_NAMES[cabinet]}, tier ${payout}${asset}\n${offersTable(offers, moneyFormat(currencyOf(config), 'en'))}`;
  });
  print(plain([...sections, 'Returns are exact, at five coins under best play.'].join('\n\n')));
}

export function addMenu(program: Command): void {
  program
    .command('menu')
    .description('list what each cabinet of a configuration offers, with exact returns')
    .option('--config <file>', 'the configuration (default: /etc/vpcab/cabinet.yaml, or else the shipped room)')
    .option('--cabinet <id>', 'one cabinet of the room')
    .option('--json', 'print JSON')
    .addHelpText('after', examples('vpcab menu --config cabinet.yaml'))
    .action(showMenu);
}
