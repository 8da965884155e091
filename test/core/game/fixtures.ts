import { loadCatalog } from '../../../config/tables.ts';
import { parseCards } from '../../../core/game/cards.ts';
import { editionsOf } from '../../../core/game/catalog.ts';
import { createDealer } from '../../../core/game/dealer.ts';
import { seededRandom } from '../../../core/game/random.ts';

export const catalog = loadCatalog();

/** The first edition that matches, at the full tier unless another is given. */
export const editionOf = (cabinet, game, more = {}) =>
  editionsOf(catalog, { cabinet, game, payout: 'full', ...more })[0];
export const rulesOf = (cabinet, game, more) => editionOf(cabinet, game, more).rules;

export const seededDealer = (seed, stack = '') => createDealer(seededRandom(seed), parseCards(stack));

export const sum = (values) => [...values].reduce((total, value) => total + value, 0);

/** The rules of one edition for each schedule that is offered anywhere. */
export const schedules = [...new Map(catalog.map(({ rules }) => [`${rules.game} ${rules.schedule}`, rules])).values()];
