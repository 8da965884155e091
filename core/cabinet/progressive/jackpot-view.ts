import type { Words } from '../../contract/phrases.ts';
import type { JackpotView, View } from '../../contract/view.ts';
import type { JackpotTerms } from '../../game/jackpot.ts';
import { jackpotsOf, type Offer } from '../../game/menu.ts';
import { MILLION } from '../../money/exact.ts';
import type { Jackpots } from './jackpots.ts';

export type JackpotsView = Pick<View, 'progressive' | 'progressives'>;

interface Facts {
  readonly jackpots: Pick<Jackpots, 'amountOf' | 'atStake'>;
  /** Those that a player can choose from. */
  readonly offers: readonly Offer[];
  /** Of the running round, or else of the next. */
  readonly selected: Pick<JackpotTerms, 'name'> | undefined;
  readonly isRoundOpen: boolean;
  readonly words: Words;
}

export const NO_JACKPOTS: JackpotsView = { progressive: null, progressives: [] };

/** With as many decimals as it has. */
export const rateText = ({ rate }: Pick<JackpotTerms, 'rate'>, words: Words): string =>
  words.percent(rate / MILLION, String(rate / 10_000).split('.')[1]?.length ?? 0);

type Standing = Omit<JackpotView, 'credits' | 'isSelected'> & { readonly terms: JackpotTerms };

const known = new WeakMap<readonly Offer[], { readonly words: Words; readonly standings: readonly Standing[] }>();

/** All that does not change from round to round is put into words once. */
function standingsOf(offers: readonly Offer[], words: Words): readonly Standing[] {
  if (known.get(offers)?.words === words) return known.get(offers)!.standings;
  const standings = jackpotsOf(offers).map((terms) => {
    const { name, denomination, start, ceiling, linked } = terms;
    const games = offers.filter(({ progressive }) => progressive?.name === name).map(({ rules }) => rules.game);
    const rule = words({
      code: 'rules.progressive',
      rate: rateText(terms, words),
      start,
      ceiling: ceiling ?? 0,
      linked,
    });
    return { terms, name, denomination, games: games.map(words.nameOf), rule };
  });
  known.set(offers, { words, standings });
  return standings;
}

export function jackpotsViewOf({ jackpots, offers, selected, isRoundOpen, words }: Facts): JackpotsView {
  const progressives = standingsOf(offers, words).map(({ terms, ...standing }): JackpotView => {
    const isSelected = terms.name === selected?.name;
    return { ...standing, isSelected, credits: jackpots.amountOf(terms) };
  });
  const progressive = isRoundOpen ? jackpots.atStake?.shown : progressives.find((one) => one.isSelected)?.credits;
  return { progressive: progressive ?? null, progressives };
}
