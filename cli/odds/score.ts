import type { Command } from 'commander';
import { parseHand } from '../../core/game/cards.ts';
import { editionsOf } from '../../core/game/catalog.ts';
import { CATEGORY_NAMES } from '../../core/game/categories.ts';
import { deckSizeOf, type GameId, type Tier } from '../../core/game/names.ts';
import { examples, gameArgument, tierArgument } from '../arguments.ts';
import { Refused } from '../failure.ts';
import { print, printJson } from '../output.ts';
import { classicEditions, knownTables } from './edition.ts';

export function addScore(program: Command): void {
  program
    .command('score')
    .description('name the category of five cards')
    .argument('<cards...>', 'five cards, such as As Td 2c; the joker is JK')
    .requiredOption('--game <game>', 'the game, by id or short name', gameArgument)
    .option(
      '--payout <tier>',
      'the classic schedule that chooses between the readings of a wild card',
      tierArgument,
      'full',
    )
    .option('--json', 'print JSON')
    .addHelpText('after', examples('vpcab score --game deuces 2c As Ks Qs Js'))
    .action(async (words: string[], { game, payout, json }: { game: GameId; payout: Tier; json?: true }) => {
      const cards = parseHand(words.join(' '), deckSizeOf(game));
      const { catalog, shipped } = await knownTables({});
      const edition =
        editionsOf(catalog, { game, payout })[0] ?? editionsOf(classicEditions(catalog, shipped), { game })[0];
      if (!edition) throw new Refused(`No cabinet offers ${game}.`);
      const { categoryOf } = await import('../../core/game/round.ts');
      const category = categoryOf(edition.rules, cards);
      if (json) printJson({ category });
      else print(category ? CATEGORY_NAMES[category] : 'No win');
    });
}
