import type { Section } from '../../sheet.ts';
import { CATEGORY_NAMES } from '../../../core/game/categories.ts';
import { formatDollars } from '../../../core/contract/format.ts';
import { FEATURE_NAMES } from '../../../core/game/rules.ts';
import type { ParSheet } from '../../../core/math/par.ts';
import type { MoneyFormat } from '../../../core/money/currency.ts';
import { grouped, MODE_NAMES, oneIn, percent } from '../format.ts';
import { programLine, type ProgramStamp } from '../program.ts';
import { progressiveSections, progressiveWarnings } from './progressive.ts';

/** One table of a PAR sheet, the same in text and on the page. The first row holds the headings. */
type SheetMode = ParSheet['modes'][number];

const byMode = (sheet: ParSheet, label: string, cell: (mode: SheetMode) => string): string[] => [
  label,
  ...sheet.modes.map(cell),
];

export function warningsOf(sheet: ParSheet): string[] {
  const generous = sheet.modes.filter((mode) => mode.return >= 1);
  const warnings = generous.map(
    (mode) => `${MODE_NAMES[mode.mode]}: best play returns ${percent(mode.return)}, which is 100% or more.`,
  );
  if (sheet.beatable && generous.length === 0) {
    warnings.push(
      `Paying the fee only in some rounds returns ${percent(sheet.optionalFeeReturn)}, which is 100% or more.`,
    );
  }
  if (sheet.sources.derived) warnings.push('The Ultimate X awards of this edition are derived, not published.');
  return [...warnings, ...(sheet.progressives ?? []).flatMap(progressiveWarnings)];
}

function overview(sheet: ParSheet): Section {
  const row = byMode.bind(null, sheet);
  return {
    title: 'Best play',
    rows: [
      row('', ({ mode }) => MODE_NAMES[mode]),
      row('Cost of a round, coins', (mode) => grouped(mode.costCoins)),
      row('Return', (mode) => percent(mode.return)),
      row('Hit rate of a line', (mode) => percent(mode.hitRate)),
      row('Variance of a line', (mode) => mode.variance.toFixed(4)),
      ...(sheet.hands > 1
        ? [
            row('Covariance of two lines', (mode) => mode.covariance!.toFixed(4)),
            row('Hit rate of a round', (mode) => percent(mode.roundHitRate)),
          ]
        : []),
      row('Long-run variance of a round', (mode) => mode.roundVariance.toFixed(4)),
      row('Top win, coins', (mode) => grouped(mode.topWin.coins)),
      row('Top win, one round in', (mode) => oneIn(mode.topWin.probability)),
    ],
    notes: [
      'Variances are of the win divided by the wager, any fee included. Two to four coins return the same as one.',
    ],
  };
}

function categories({ feature }: ParSheet, mode: SheetMode): Section {
  const awards = mode.mode === 'feature' && feature?.kind === 'ultimate_x' ? feature.awards : null;
  const award = (text: string): string[] => (awards ? [text] : []);
  return {
    title: `${MODE_NAMES[mode.mode]}: categories`,
    rows: [
      ['Category', 'Pay', ...award('Next'), 'Probability', 'One in', 'Return'],
      ...mode.categories.map(({ category, pay, probability, share }, index) => [
        CATEGORY_NAMES[category],
        String(pay),
        ...award(`${awards?.[index]}x`),
        probability.toFixed(8),
        oneIn(probability),
        percent(share),
      ]),
      ['All wins', '', ...award(''), mode.hitRate.toFixed(8), oneIn(mode.hitRate), percent(mode.return)],
    ],
    notes: [],
  };
}

function risk(sheet: ParSheet, money: MoneyFormat): Section {
  const row = byMode.bind(null, sheet);
  const { tails, handpays } = sheet.modes[0]!.risk;
  const isEstimate = sheet.modes.some((mode) => !mode.risk.exact);
  return {
    title: 'Handpays and tail risk',
    rows: [
      row('', (mode) => MODE_NAMES[mode.mode] + (mode.risk.exact ? '' : ' *')),
      ...handpays.map(({ denomination }, index) =>
        row(`Handpay at ${money(denomination)} a coin, one round in`, (mode) =>
          oneIn(mode.risk.handpays[index]!.probability),
        ),
      ),
      ...tails.flatMap(({ from }, index) => [
        row(`Win of ${grouped(from)}x cost or more, one round in`, (mode) =>
          oneIn(mode.risk.tails[index]!.probability),
        ),
        row('  its part of the return', (mode) => percent(mode.risk.tails[index]!.share)),
      ]),
      row('Mean win of the top 0.1% of rounds', (mode) => `${grouped(mode.risk.expectedShortfall, 1)}x`),
    ],
    notes: [
      `A handpay is a round that wins ${money(handpays[0]!.limit)} or more. A dash means never, or too rare to count.`,
      ...(isEstimate ? ['* Estimates: like holds and like banks are pooled. All other figures are exact.'] : []),
    ],
  };
}

function banks({ banks, hands, optionalFeeReturn }: ParSheet): Section[] {
  if (!banks) return [];
  const shown = banks.filter(({ sum }) => sum === hands + 1 || sum % hands === 0);
  return [
    {
      title: 'A bank that is left behind',
      rows: [
        ['Sum of multipliers', 'Worth, coins', 'Played off, coins'],
        ...shown.map((bank) => [String(bank.sum), bank.worthCoins.toFixed(2), bank.playOffCoins.toFixed(2)]),
      ],
      notes: [
        'Worth is the gain over an empty bank for a player who goes on. Played off is the mean profit of one round without the fee.',
        `With the fee and the coins chosen anew in each round, the best return is ${percent(optionalFeeReturn)}.`,
      ],
    },
  ];
}

const tiers = (sheet: ParSheet): Section => ({
  title: 'The three tiers',
  rows: [
    ['Tier', 'Schedule', ...sheet.modes.map(({ mode }) => MODE_NAMES[mode])],
    ...sheet.tiers.map(({ payout, schedule, ...odds }) => [
      payout,
      schedule,
      ...[odds.return, odds.shortCoinReturn, odds.featureReturn].flatMap((rate) =>
        rate === null ? [] : [percent(rate)],
      ),
    ]),
  ],
  notes: [],
});

export const sectionsOf = (sheet: ParSheet, money: MoneyFormat = formatDollars): Section[] => [
  overview(sheet),
  ...(sheet.progressives ?? []).flatMap((one) => progressiveSections(one, money)),
  risk(sheet, money),
  ...sheet.modes.map((mode) => categories(sheet, mode)),
  ...banks(sheet),
  ...(sheet.tiers[0] ? [tiers(sheet)] : []),
];

export const provenanceOf = ({ sources, feature, hash }: ParSheet, program?: ProgramStamp): string[] => [
  `Schedule: ${sources.schedule}`,
  ...(feature ? [`${FEATURE_NAMES[feature.kind]}: ${sources.feature}`] : []),
  `SHA-256 of the rules: ${hash}`,
  ...(program ? [programLine(program)] : []),
];
