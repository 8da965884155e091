import { plural } from '../contract/format.ts';
import type { TableView } from '../contract/view.ts';
import { CATEGORY_NAMES } from '../game/categories.ts';
import { deckSizeOf, GAMES } from '../game/names.ts';
import { type Feature, FEATURE_NAMES, MAX_COINS, payCoins, type Rules } from '../game/rules.ts';

function featureRules(feature: Feature): string[] {
  const name = FEATURE_NAMES[feature.kind];
  const cost = `${name} needs five coins and a fee of ${plural(feature.feeCoins, 'coin')} per hand. The fee does not raise the pays.`;
  switch (feature.kind) {
    case 'ultimate_x':
      return [
        cost,
        'While it is on, each winning hand earns the NEXT X multiplier for the same hand of the next round. A multiplier lasts one round, win or lose.',
        'Multipliers stay on the machine, with their game, denomination and number of hands. They pay even with the feature off.',
      ];
    case 'super_times_pay': {
      const choices = feature.multipliers.map((multiplier) => `${multiplier}X`).join(', ');
      return [cost, `On average one deal in ${feature.oneIn} brings a multiplier for all hands: ${choices}.`];
    }
    case 'hot_roll':
      return [
        cost,
        `On average one deal in ${feature.oneIn} rolls two dice. Their sum multiplies the wins of all hands.`,
      ];
  }
}

function rulesText(rules: Rules): string[] {
  const { wild } = GAMES[rules.game];
  const wildText = wild ? ` ${wild === 'deuces' ? 'All four deuces are' : 'The joker is'} wild.` : '';
  return [
    `Bet 1 to 5 coins per hand. Each round deals five cards from a fresh deck of ${deckSizeOf(rules.game)}.${wildText}`,
    'Hold the cards that you want to keep, then draw to replace the others.',
    ...(rules.hands > 1
      ? ['All hands share the deal and the holds. Each draws from its own deck, without the five dealt cards.']
      : []),
    'Each hand wins its best-paying combination only. The pays are in coins, and include the bet.',
    ...(rules.feature ? featureRules(rules.feature) : []),
  ];
}

const views = new WeakMap<Rules, TableView>();

export function tableViewOf(rules: Rules): TableView {
  const known = views.get(rules);
  if (known) return known;
  const { feature } = rules;
  const view: TableView = {
    gameName: GAMES[rules.game].name,
    schedule: rules.schedule,
    wild: GAMES[rules.game].wild,
    rows: rules.categories.map((category, index) => ({
      category,
      name: CATEGORY_NAMES[category],
      pays: Array.from({ length: MAX_COINS }, (_, coin) => payCoins(rules, index, coin + 1)),
      award: feature?.kind === 'ultimate_x' ? feature.awards[index]! : null,
    })),
    feature: feature && {
      kind: feature.kind,
      name: FEATURE_NAMES[feature.kind],
      feeCoins: feature.feeCoins,
      multipliers: feature.kind === 'super_times_pay' ? feature.multipliers : [],
    },
    rules: rulesText(rules),
  };
  views.set(rules, view);
  return view;
}
