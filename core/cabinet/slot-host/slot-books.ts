import type { Json } from '../../contract/device.ts';
import type { GameBooks, Notice, NoticeBody, SlotBooks, SlotMeters } from '../../contract/slot-host.ts';
import { type Catalog, editionsOf } from '../../game/catalog.ts';
import { type Offer, topWagerOf } from '../../game/menu.ts';
import { type GameId, GAMES } from '../../game/names.ts';
import type { EditionOdds } from '../../game/odds.ts';
import { payTableId, type Rules } from '../../game/rules.ts';
import { type Books, creditsOf, type NumberedTable, owedOf, unpaidWinsOf } from '../../ledger/model/books.ts';
import { parseGameKey, sumGames } from '../../ledger/model/meters.ts';
import { coinOutOf } from '../../ledger/reading/figures.ts';
import { storedName } from '../../ledger/storage/files.ts';
import { DEFAULT_CURRENCY } from '../../money/currency.ts';
import { minus, most, NO_CREDITS, plus } from '../../money/units.ts';
import type { Settings } from '../setup.ts';

/** What a slot host is told beside the books. */
export interface SlotFacts extends Pick<SlotBooks, 'cashOutWanted' | 'ticketOffered' | 'hasPrinter' | 'hasValidator'> {
  readonly editions: Catalog;
  readonly odds: ReadonlyMap<string, EditionOdds>;
  readonly settings: Settings;
  readonly offers: readonly Offer[];
  /** Those of the running round, or else of the next. */
  readonly selected: Rules;
}

const sum = (counts: Readonly<Record<string, number>>): number => Object.values(counts).reduce((a, b) => a + b, 0);

function slotMeters(books: Books): SlotMeters {
  const { totals, bills, doorOpenings } = books.meters;
  const { start } = books.period;
  return {
    credits: minus(plus(creditsOf(books), owedOf(books)), unpaidWinsOf(books)),
    coinIn: totals.wagers,
    // An operator's adjustments have no meter of their own there, and must not upset the host's balance.
    coinOut: plus(coinOutOf(totals, unpaidWinsOf(books)), totals.bonusIn, totals.refunds, totals.adjustedIn),
    bonuses: totals.bonusIn,
    jackpot: totals.jackpots,
    cancelled: plus(totals.ticketOut, totals.cancelledCredits, totals.adjustedOut),
    cancelledByHand: totals.cancelledCredits,
    billIn: totals.billIn,
    bills,
    stacker: { count: sum(bills) - sum(start.bills), credits: minus(totals.billIn, start.totals.billIn) },
    ticketIn: totals.ticketIn,
    ticketsIn: totals.ticketInCount,
    ticketOut: totals.ticketOut,
    ticketsOut: totals.ticketOutCount,
    played: totals.gamesPlayed,
    won: totals.gamesWon,
    lost: totals.gamesLost,
    playedSincePowerUp: totals.gamesPlayed - books.gamesAt.powerUp,
    playedSinceDoorClosed: totals.gamesPlayed - books.gamesAt.doorClosed,
    mainDoorOpenings: doorOpenings.main ?? 0,
    powerUps: totals.powerUps,
  };
}

const initials = (name: string): string => name.replace(/\B\w| /g, '').toUpperCase();

/** What a slot host counts as one game: a game at a tier, or else one pay table of no tier. */
interface HostGame extends Pick<Rules, 'game' | 'payout'> {
  /** Null for a tier. */
  readonly payTable: string | null;
}

/** A number that was skipped. Nothing matches it. */
const SKIPPED: HostGame = { game: 'jacks_or_better', payout: 'custom', payTable: '' };

const isOf = (one: HostGame, game: GameId, payout: string, payTable: string | null): boolean =>
  one.game === game && one.payout === payout && (one.payTable === null || one.payTable === payTable);

const plays = (one: HostGame, rules: Rules): boolean => isOf(one, rules.game, rules.payout, payTableId(rules));

/** The tiers come first, and then the other tables in the order in which this cabinet first offered them. */
function hostGamesOf(
  { identity, numberedTables }: Books,
  editions: Catalog,
): (HostGame & Partial<Pick<NumberedTable, 'return'>>)[] {
  const tiers = new Map(editions.map(({ rules }) => [`${rules.game}/${rules.payout}`, rules]));
  const others = identity.kind === 'classic' ? numberedTables : [];
  return [
    ...[...tiers.values()].map(({ game, payout }) => ({ game, payout, payTable: null })),
    ...others.map((table) => (table ? { ...table, payout: 'custom' as const } : SKIPPED)),
  ];
}

function gameBooks(
  books: Books,
  facts: SlotFacts,
  one: ReturnType<typeof hostGamesOf>[number],
  index: number,
): GameBooks {
  const [{ game, payout }, number] = [one, index + 1];
  const editions = editionsOf(facts.editions, { game, payout });
  const offers = facts.offers.filter(({ rules }) => plays(one, rules));
  const denomination = facts.settings.denominations.at(-1)!;
  const bets = offers[0] ? offers : editions.map(({ rules }) => ({ rules, denomination }));
  const keys = Object.keys(books.meters.games).filter((key) => {
    const row = key.startsWith(`${game}/${payout}/`) && parseGameKey(key);
    return row && isOf(one, row.game, row.payout, row.payTable);
  });
  const meters = sumGames(keys.map((key) => books.meters.games[key]!));
  const prefixes = one.payTable === null ? [`${game}/${payout}/`] : keys;
  const unpaid = plus(NO_CREDITS, ...prefixes.map((prefix) => unpaidWinsOf(books, prefix)));
  const name = one === SKIPPED ? 'NO' : initials(GAMES[game].name);
  return {
    number,
    enabled: offers.length > 0,
    payTableId:
      one.payTable === null ? `${name}-${initials(payout)}` : `${name}${number < 100 ? '-' : ''}${number % 1000}`,
    baseReturn: (editions[0] ? facts.odds.get(editions[0].hash)?.return : one.return) ?? null,
    maxBet: bets.map(topWagerOf).reduce(most, NO_CREDITS),
    coinIn: meters.wagers,
    coinOut: plus(coinOutOf(meters, unpaid), meters.refunds),
    jackpot: meters.jackpots,
    played: meters.gamesPlayed,
  };
}

export function slotBooksOf(books: Books, facts: SlotFacts): SlotBooks {
  const { cashOutWanted, ticketOffered, hasPrinter, hasValidator } = facts;
  const [handpay] = books.handpays;
  return {
    serialNumber: storedName(books.identity),
    assetNumber: facts.settings.assetNumber,
    currency: books.identity.currency ?? DEFAULT_CURRENCY,
    meters: slotMeters(books),
    get games() {
      return hostGamesOf(books, facts.editions).map((one, index) => gameBooks(books, facts, one, index));
    },
    get selectedGame() {
      return hostGamesOf(books, facts.editions).findIndex((one) => plays(one, facts.selected)) + 1;
    },
    notices: books.notices.map(({ id, time, body }): Notice => ({
      ...(body as NoticeBody),
      id,
      timeMs: Date.parse(time),
    })),
    memory: books.slotMemory as Record<string, Json>,
    handpay: handpay ? { credits: handpay.credits, reason: handpay.reason } : null,
    cashOutWanted,
    ticketOffered,
    hasPrinter,
    hasValidator,
  };
}
