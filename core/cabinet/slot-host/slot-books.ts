import type { Json } from '../../contract/device.ts';
import type { GameBooks, Notice, NoticeBody, SlotBooks, SlotMeters } from '../../contract/slot-host.ts';
import { type Catalog, editionsOf } from '../../game/catalog.ts';
import { type GameId, GAMES, type Tier } from '../../game/names.ts';
import type { EditionOdds } from '../../game/odds.ts';
import { wagerOf } from '../../game/round.ts';
import { MAX_COINS, type Rules } from '../../game/rules.ts';
import { type Books, creditsOf, owedOf, unpaidWinsOf } from '../../ledger/model/books.ts';
import { sumGames } from '../../ledger/model/meters.ts';
import { coinOutOf } from '../../ledger/reading/figures.ts';
import { storedName } from '../../ledger/storage/files.ts';
import { minus, NO_COINS, plus } from '../../money/units.ts';
import type { Settings } from '../setup.ts';

/** What a slot host is told beside the books. */
export interface SlotFacts extends Pick<SlotBooks, 'cashOutWanted' | 'ticketOffered' | 'hasPrinter' | 'hasValidator'> {
  readonly editions: Catalog;
  readonly odds: ReadonlyMap<string, EditionOdds>;
  readonly settings: Settings;
  readonly tier: Tier;
  readonly game: GameId;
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

/** To a slot host, each game at each tier is a game of its own, so its number and return never change. */
function gameBooks(books: Books, facts: SlotFacts, { game, payout }: Rules, index: number): GameBooks {
  const { settings, tier, odds } = facts;
  const editions = editionsOf(facts.editions, { game, payout });
  const largest = editions.at(-1)!.rules;
  const topBet = {
    coins: MAX_COINS,
    fee: largest.feature?.feeCoins ?? NO_COINS,
    denomination: settings.denominations.at(-1)!,
  };
  const keyStart = `${game}/${payout}/`;
  const meters = sumGames(
    Object.entries(books.meters.games).flatMap(([key, one]) => (key.startsWith(keyStart) ? [one] : [])),
  );
  return {
    number: index + 1,
    enabled: payout === tier && editionsOf(settings.offered, { game, payout }).length > 0,
    payTableId: `${initials(GAMES[game].name)}-${initials(payout)}`,
    baseReturn: odds.get(editions[0]!.hash)?.return ?? null,
    maxBet: wagerOf(topBet, largest.hands),
    coinIn: meters.wagers,
    coinOut: plus(coinOutOf(meters, unpaidWinsOf(books, keyStart)), meters.refunds),
    jackpot: meters.jackpots,
    played: meters.gamesPlayed,
  };
}

export function slotBooksOf(books: Books, facts: SlotFacts): SlotBooks {
  const { cashOutWanted, ticketOffered, hasPrinter, hasValidator } = facts;
  const [handpay] = books.handpays;
  const cells = [...new Map(facts.editions.map(({ rules }) => [`${rules.game}/${rules.payout}`, rules])).values()];
  return {
    serialNumber: storedName(books.identity),
    meters: slotMeters(books),
    get games() {
      return cells.map((rules, index) => gameBooks(books, facts, rules, index));
    },
    selectedGame: cells.findIndex(({ game, payout }) => game === facts.game && payout === facts.tier) + 1,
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
