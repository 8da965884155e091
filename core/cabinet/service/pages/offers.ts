// What the pages of the tier and of the games have in common.
import type { StaffAction } from '../../../contract/staff.ts';
import { longRunOddsOf, type Offer } from '../../../game/menu.ts';
import { returnsOf } from '../../../game/odds.ts';
import type { Pen } from './blocks.ts';
import type { StaffFacts } from './facts.ts';

export const canLoseOn = (offers: readonly Offer[]): boolean =>
  offers.some((offer) => returnsOf(longRunOddsOf(offer)).some((rate) => rate >= 1));

/** Of the offers of one schedule: its return with what it adds to any jackpot, and in brackets the highest with the feature on. */
export function returnText(pen: Pen, offers: readonly Offer[]): string {
  const odds = offers.flatMap((offer) => longRunOddsOf(offer) ?? []);
  if (odds.length < offers.length) return pen.say('return_unknown');
  const withFeature = Math.max(...odds.map(({ featureReturn }) => featureReturn ?? 0));
  const returns = pen.words.percent(odds[0]!.return) + (withFeature > 0 ? ` (${pen.words.percent(withFeature)})` : '');
  return canLoseOn(offers) ? `${returns} !` : returns;
}

/** Each schedule among the offers, with its return. Empty if there are none. */
export function offersText(pen: Pen, offers: readonly Offer[]): string {
  const ofSchedule = (name: string): Offer[] => offers.filter(({ rules }) => rules.schedule === name);
  const names = [...new Set(offers.map(({ rules }) => rules.schedule))];
  return names.map((name) => `${name}  ${returnText(pen, ofSchedule(name))}`).join('; ');
}

export function saveAction(pen: Pen, { settings }: StaffFacts): StaffAction {
  const { tier, current, isMenuAuthored } = settings;
  const save = pen.asking('save_tier', { type: 'save_tier' }, { tier, isMenuAuthored });
  const isSaved = tier === current.authoredTier && isMenuAuthored;
  return isSaved ? { ...save, unavailable: pen.say('already_authored') } : save;
}
