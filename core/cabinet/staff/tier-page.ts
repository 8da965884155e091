import { formatPercent, spellOut } from '../../contract/format.ts';
import type { StaffAction, StaffPage } from '../../contract/staff.ts';
import { editionsOf } from '../../game/catalog.ts';
import { type GameId, GAMES, type Tier, TIERS } from '../../game/names.ts';
import type { Context } from '../context.ts';
import { BACK, table, text, when } from './blocks.ts';
import { obstacleToTier } from './settings.ts';

interface Cell {
  readonly text: string;
  readonly canLose: boolean;
}

function cellOf({ setup, live }: Context, game: GameId, payout: Tier): Cell {
  const editions = editionsOf(live.settings.offered, { game, payout });
  const [first] = editions;
  if (!first) return { text: 'not offered', canLose: false };
  const odds = editions.flatMap(({ hash }) => setup.odds.get(hash) ?? []);
  if (odds.length < editions.length) return { text: `${first.rules.schedule}  return unknown`, canLose: false };
  const base = odds[0]!.return;
  const withFeature = Math.max(...odds.map(({ featureReturn }) => featureReturn ?? 0));
  const canLose = Math.max(base, withFeature) >= 1;
  const returns = formatPercent(base) + (withFeature > 0 ? ` (${formatPercent(withFeature)})` : '');
  return { text: `${first.rules.schedule}  ${returns}${canLose ? ' !' : ''}`, canLose };
}

export function tierPage(cx: Context): StaffPage {
  const { tier, books, live, setup } = cx;
  const { authoredTier } = live.settings;
  const games = [...new Set(setup.editions.map(({ rules }) => rules.game))];
  const cells = games.map((game) => TIERS.map((payout) => cellOf(cx, game, payout)));
  const banksAt = (payout: Tier): number =>
    Object.keys(books.banks).filter((key) => key.split('/')[1] === payout).length;
  const feature = setup.editions[0]!.rules.feature;
  const warning = 'returns 100% or more under best play: the house can lose on it.';

  const choose = (to: Tier, column: number): StaffAction => {
    const obstacle = to === tier ? 'This is the present tier.' : obstacleToTier(cx, to);
    const risk = cells.some((row) => row[column]!.canLose) ? ` A game at this tier ${warning}` : '';
    return {
      label: `Set ${to}`,
      does: { type: 'payout', tier: to },
      confirm: `Change the tier from ${tier} to ${to}? It lasts until the next restart, unless it is saved as authored.${risk}`,
      ...(obstacle && { unavailable: obstacle }),
    };
  };

  return {
    title: 'Payout tier',
    blocks: [
      text(
        `The tier is ${tier}${tier === authoredTier ? ', as authored' : ` until the next restart, which brings back ${authoredTier}`}.`,
      ),
      table(
        ['Game', ...TIERS.map((one) => spellOut(one) + (one === tier ? ' (now)' : ''))],
        [
          ...games.map((game, row) => [GAMES[game].name, ...cells[row]!.map((cell) => cell.text)]),
          ...when(feature?.kind === 'ultimate_x', ['Banks waiting', ...TIERS.map((one) => String(banksAt(one)))]),
        ],
      ),
      text(
        `Exact returns at five coins under best play.${feature ? ' In brackets, the highest with the feature on.' : ''}`,
      ),
      ...when(
        cells.flat().some((cell) => cell.canLose),
        text(`A game marked ! ${warning}`, 'warning'),
      ),
      ...when(
        setup.editions[0]!.sources.derived,
        text('The single-line Ultimate X awards are derived, not published.'),
      ),
    ],
    actions: [
      ...TIERS.map(choose),
      {
        label: 'Save as authored',
        does: { type: 'save_tier' },
        confirm: `Write ${tier} to the configuration file?`,
        ...(tier === authoredTier && { unavailable: 'The configuration already says so.' }),
      },
      {
        label: 'Reload configuration',
        does: { type: 'reload' },
        confirm: 'Read the file again, and go back to its tier?',
      },
      BACK,
    ],
  };
}
