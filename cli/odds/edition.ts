import type { Command } from 'commander';
import { type Catalog, type Edition, type EditionFilter, editionsOf } from '../../core/game/catalog.ts';
import { CABINET_NAMES, GAMES } from '../../core/game/names.ts';
import type { Rules } from '../../core/game/rules.ts';
import { cabinetKindArgument, gameArgument, tierArgument, wholeNumber } from '../arguments.ts';
import { Refused, UsageError } from '../failure.ts';

export const withEditionOptions = (command: Command): Command =>
  command
    .option('--cabinet <kind>', 'the kind of cabinet', cabinetKindArgument)
    .option('--game <game>', 'the game, by id or short name', gameArgument)
    .option('--payout <tier>', 'low, normal or full (default: full)', tierArgument)
    .option('--hands <n>', 'the number of hands (default: the fewest offered)', wholeNumber(1));

export const wholeNumbers =
  (least: number, most: number) =>
  (text: string): number[] => {
    return text
      .trim()
      .split(/[\s,]+/)
      .map(wholeNumber(least, most));
  };

export const shippedCatalog = async (): Promise<Catalog> => (await import('../../config/tables.ts')).loadCatalog();

export function chooseEdition(catalog: Catalog, { cabinet, game, payout = 'full', hands }: EditionFilter): Edition {
  if (!cabinet || !game) throw new UsageError('Name an edition with --cabinet and --game.');
  const offered = editionsOf(catalog, { cabinet, game, payout });
  if (offered.length === 0) {
    const games = new Set(editionsOf(catalog, { cabinet }).map(({ rules }) => rules.game));
    throw new Refused(`${cabinet} does not offer ${game}. Its games: ${[...games].join(', ')}.`);
  }
  const [edition] = editionsOf(offered, { hands });
  if (!edition) {
    const counts = offered.map(({ rules }) => rules.hands).join(', ');
    throw new Refused(`${cabinet} does not offer ${game} with --hands ${hands}. Choose from: ${counts}.`);
  }
  return edition;
}

export function editionTitle(rules: Pick<Rules, 'cabinet' | 'game' | 'payout' | 'hands' | 'schedule'>): string {
  const { cabinet, game, payout, hands, schedule } = rules;
  return `${CABINET_NAMES[cabinet]}, ${GAMES[game].name} ${schedule} (${payout}), ${hands} hand${hands > 1 ? 's' : ''}`;
}
