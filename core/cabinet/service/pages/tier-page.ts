import { formatPercent } from '../../../contract/format.ts';
import type { StaffAction, StaffPage } from '../../../contract/staff.ts';
import { editionsOf } from '../../../game/catalog.ts';
import { type GameId, GAMES, type Tier, TIERS } from '../../../game/names.ts';
import { when } from '../../part.ts';
import type { Pen } from './blocks.ts';
import type { StaffFacts } from './facts.ts';

interface Cell {
  readonly text: string;
  readonly canLose: boolean;
}

function cellOf(pen: Pen, facts: StaffFacts, game: GameId, payout: Tier): Cell {
  const editions = editionsOf(facts.settings.current.offered, { game, payout });
  const schedule = editions[0]?.rules.schedule;
  if (schedule === undefined) return { text: pen.say('not_offered'), canLose: false };
  const odds = editions.flatMap(({ hash }) => facts.odds.get(hash) ?? []);
  if (odds.length < editions.length) return { text: `${schedule}  ${pen.say('return_unknown')}`, canLose: false };
  const base = odds[0]!.return;
  const withFeature = Math.max(...odds.map(({ featureReturn }) => featureReturn ?? 0));
  const canLose = Math.max(base, withFeature) >= 1;
  const returns = formatPercent(base) + (withFeature > 0 ? ` (${formatPercent(withFeature)})` : '');
  return { text: `${schedule}  ${returns}${canLose ? ' !' : ''}`, canLose };
}

export function tierPage(pen: Pen, facts: StaffFacts): StaffPage {
  const { books, settings, editions } = facts;
  const [{ tier }, authored] = [settings, settings.current.authoredTier];
  const games = [...new Set(editions.map(({ rules }) => rules.game))];
  const cells = games.map((game) => TIERS.map((payout) => cellOf(pen, facts, game, payout)));
  const banksAt = (payout: Tier): string =>
    String(Object.keys(books.banks).filter((key) => key.split('/')[1] === payout).length);
  const { rules, sources } = editions[0]!;

  const choose = (to: Tier, column: number): StaffAction => {
    const obstacle = to === tier ? { code: 'staff.present_tier' } : settings.obstacleToTier(to);
    const canLose = cells.some((row) => row[column]!.canLose);
    const action = pen.asking('set_tier', { type: 'payout', tier: to }, { from: tier, to, canLose });
    return obstacle ? { ...action, unavailable: pen.words(obstacle) } : action;
  };
  const save = pen.asking('save_tier', { type: 'save_tier' }, { tier });

  return {
    title: pen.say('tier'),
    blocks: [
      pen.text({ code: 'staff.tier_heading', tier, authored, isAuthored: tier === authored }),
      pen.table(
        [pen.say('game'), ...TIERS.map((one) => pen.say('tier_column', { tier: one, isNow: one === tier }))],
        [
          ...games.map((game, row) => [GAMES[game].name, ...cells[row]!.map((cell) => cell.text)]),
          ...when(rules.feature?.kind === 'ultimate_x', [pen.say('banks_waiting'), ...TIERS.map(banksAt)]),
        ],
      ),
      pen.text({ code: 'staff.exact_returns', hasFeature: rules.feature !== null }),
      ...when(
        cells.flat().some((cell) => cell.canLose),
        pen.text('can_lose', 'warning'),
      ),
      ...when(sources.derived, pen.text('derived_awards')),
    ],
    actions: [
      ...TIERS.map(choose),
      tier === authored ? { ...save, unavailable: pen.say('already_authored') } : save,
      pen.asking('reload', { type: 'reload' }),
      pen.back,
    ],
  };
}
