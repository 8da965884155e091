import type { Phrase, Words } from '../../contract/phrases.ts';
import type { RoundView, TableView } from '../../contract/view.ts';
import { deckSizeOf, GAMES } from '../../game/names.ts';
import { type Feature, FEATURE_NAMES, MAX_COINS, payCoins, type Rules } from '../../game/rules.ts';
import { asCoins } from '../../money/units.ts';
import { when } from '../part.ts';

export type TableViews = (rules: Rules) => TableView;

function featureRules(feature: Feature): Phrase[] {
  const cost = { code: 'rules.fee', feature: FEATURE_NAMES[feature.kind], fee: feature.feeCoins };
  switch (feature.kind) {
    case 'ultimate_x':
      return [cost, { code: 'rules.ultimate_x' }, { code: 'rules.banks' }];
    case 'super_times_pay': {
      const multipliers = feature.multipliers.map((multiplier) => `${multiplier}X`);
      return [cost, { code: 'rules.super_times_pay', oneIn: feature.oneIn, multipliers }];
    }
    case 'hot_roll':
      return [cost, { code: 'rules.hot_roll', oneIn: feature.oneIn }];
  }
}

const rulesOf = ({ game, hands, feature }: Rules): Phrase[] => [
  { code: 'rules.deal', cards: deckSizeOf(game), wild: GAMES[game].wild ?? 'none' },
  { code: 'rules.hold' },
  ...when(hands > 1, { code: 'rules.hands' }),
  { code: 'rules.pays' },
  ...(feature ? featureRules(feature) : []),
];

function tableViewOf(rules: Rules, words: Words): TableView {
  const { feature } = rules;
  return {
    gameName: words.nameOf(rules.game),
    schedule: rules.schedule,
    wild: GAMES[rules.game].wild,
    rows: rules.categories.map((category, index) => ({
      category,
      name: words({ code: `category.${category}` }),
      pays: Array.from({ length: MAX_COINS }, (_, coin) => payCoins(rules, index, asCoins(coin + 1))),
      award: feature?.kind === 'ultimate_x' ? feature.awards[index]! : null,
    })),
    feature: feature && {
      kind: feature.kind,
      name: FEATURE_NAMES[feature.kind],
      feeCoins: feature.feeCoins,
      multipliers: feature.kind === 'super_times_pay' ? feature.multipliers : [],
    },
    rules: rulesOf(rules).map(words),
  };
}

const sources = new WeakMap<TableView, Rules>();
const known = new WeakMap<Words, WeakMap<Rules, TableView>>();

/** Each set of rules is put into these words once. */
export function tableViews(words: Words): TableViews {
  const views = known.get(words) ?? new WeakMap<Rules, TableView>();
  known.set(words, views);
  return (rules) => {
    if (!views.has(rules)) sources.set(views.set(rules, tableViewOf(rules, words)).get(rules)!, rules);
    return views.get(rules)!;
  };
}

/** A round that may have been put into another language. */
export function reworded(round: RoundView, views: TableViews): RoundView {
  const table = views(sources.get(round.table)!);
  return table === round.table ? round : { ...round, table };
}
