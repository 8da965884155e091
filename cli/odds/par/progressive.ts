// The part of a PAR sheet that is about a jackpot.
import type { ProgressiveSheet } from '../../../core/math/progressive-sheet.ts';
import type { LongRun } from '../../../core/math/progressive.ts';
import type { MoneyFormat } from '../../../core/money/currency.ts';
import { asCredits } from '../../../core/money/units.ts';
import type { Section } from '../../sheet.ts';
import { grouped, oneIn, percent } from '../format.ts';

const ROUNDS_AN_HOUR = 600;
/** The table has one in this many of the points that are plotted. */
const EVERY = 5;

export function progressiveWarnings({ name, longRunAtTableStrategy: { hold } }: ProgressiveSheet): string[] {
  return hold > 0 ? [] : [`With what it adds to ${name}, it returns ${percent(1 - hold)}, which is 100% or more.`];
}

export function progressiveSections(sheet: ProgressiveSheet, format: MoneyFormat): Section[] {
  const { name, linked, rate, denomination, start, ceiling, breakEven, returns } = sheet;
  const money = (credits: number): string => format(asCredits(Math.round(credits)));
  const row = (label: string, cell: (longRun: LongRun) => string): string[] => [
    label,
    ...[sheet.longRun, sheet.longRunAtTableStrategy].map(cell),
  ];
  const shown = returns.filter(
    ({ credits }, at) => at % EVERY === 0 || credits === breakEven || at === returns.length - 1,
  );
  const reach = ceiling !== null && ceiling < breakEven ? ', which is above the ceiling' : '';
  return [
    {
      title: `Progressive ${name}: the long run`,
      rows: [
        ['', 'Best play at each amount', "The table's strategy"],
        row('Hold', ({ hold }) => percent(hold)),
        row('Mean rounds between hits', ({ roundsBetweenHits }) => grouped(roundsBetweenHits)),
        row(`Mean hours between hits, at ${ROUNDS_AN_HOUR} rounds an hour`, (one) =>
          grouped(one.roundsBetweenHits / ROUNDS_AN_HOUR, 1),
        ),
        row('Mean jackpot', ({ meanJackpot }) => money(meanJackpot)),
      ],
      notes: [
        `At ${money(denomination)} a coin it starts at ${money(start)}, and gains ${Number((rate * 100).toFixed(4))}% of each wager${ceiling === null ? '' : `, up to ${money(ceiling)}`}.`,
        `Players break even at ${money(breakEven)} (${grouped(breakEven / denomination)} coins)${reach}.`,
        `All rounds are taken to be at five coins on this table${linked ? ', and those of all linked cabinets count together' : ''}.`,
      ],
    },
    {
      title: `Progressive ${name}: return by amount`,
      rows: [
        ['Jackpot', 'Coins', 'Return', 'A royal, one round in'],
        ...shown.map((point) => [
          money(point.credits),
          grouped(point.credits / denomination),
          percent(point.return),
          oneIn(point.royal),
        ]),
      ],
      notes: ['Each return is exact, under the best play for that amount.'],
    },
  ];
}
