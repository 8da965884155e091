import type { Json } from '../contract/device.ts';
import type { GameBooks, Notice, NoticeBody, SlotBooks, SlotMeters } from '../contract/slot-host.ts';
import { editionsOf } from '../game/catalog.ts';
import { GAMES } from '../game/names.ts';
import { MAX_COINS, type Rules } from '../game/rules.ts';
import { type Books, owedOf, sumCredits } from '../ledger/books.ts';
import { storedName } from '../ledger/files.ts';
import { sumGames } from '../ledger/meters.ts';
import type { Context } from './context.ts';

const sum = (counts: Readonly<Record<string, number>>): number => Object.values(counts).reduce((a, b) => a + b, 0);

const unpaidWins = ({ handpays }: Books, keyStart = ''): number =>
  sumCredits(handpays.filter(({ reason, gameKey }) => reason === 'win' && (gameKey ?? '').startsWith(keyStart)));

function slotMeters(books: Books): SlotMeters {
  const { totals, bills, doorOpenings } = books.meters;
  const { start } = books.period;
  const winsToMeter = totals.wins - totals.jackpots - unpaidWins(books);
  return {
    credits: books.credits + owedOf(books) - unpaidWins(books),
    coinIn: totals.wagers,
    // An operator's adjustments have no meter of their own there, and must not upset the host's balance.
    coinOut: winsToMeter + totals.bonusIn + totals.refunds + totals.adjustedIn,
    bonuses: totals.bonusIn,
    jackpot: totals.jackpots,
    cancelled: totals.ticketOut + totals.cancelledCredits + totals.adjustedOut,
    cancelledByHand: totals.cancelledCredits,
    billIn: totals.billIn,
    bills,
    stacker: { count: sum(bills) - sum(start.bills), credits: totals.billIn - start.totals.billIn },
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
function gameBooks({ books, live, setup, tier }: Context, { game, payout }: Rules, index: number): GameBooks {
  const editions = editionsOf(setup.editions, { game, payout });
  const largest = editions.at(-1)!.rules;
  const keyStart = `${game}/${payout}/`;
  const meters = sumGames(
    Object.entries(books.meters.games).flatMap(([key, one]) => (key.startsWith(keyStart) ? [one] : [])),
  );
  return {
    number: index + 1,
    enabled: payout === tier && editionsOf(live.settings.offered, { game, payout }).length > 0,
    payTableId: `${initials(GAMES[game].name)}-${initials(payout)}`,
    baseReturn: setup.odds.get(editions[0]!.hash)?.return ?? null,
    maxBet: (MAX_COINS + (largest.feature?.feeCoins ?? 0)) * largest.hands * live.settings.denominations.at(-1)!,
    coinIn: meters.wagers,
    coinOut: meters.wins - meters.jackpots - unpaidWins(books, keyStart) + meters.refunds,
    jackpot: meters.jackpots,
    played: meters.gamesPlayed,
  };
}

export function slotBooksOf(cx: Context): SlotBooks {
  const { books, live, setup } = cx;
  const { cashOut, offer } = live;
  const [handpay] = books.handpays;
  const cells = [...new Map(setup.editions.map(({ rules }) => [`${rules.game}/${rules.payout}`, rules])).values()];
  return {
    serialNumber: storedName(setup.identity),
    meters: slotMeters(books),
    get games() {
      return cells.map((rules, index) => gameBooks(cx, rules, index));
    },
    selectedGame: cells.findIndex(({ game, payout }) => game === live.selection.game && payout === cx.tier) + 1,
    notices: books.notices.map(({ id, time, body }): Notice => ({
      ...(body as NoticeBody),
      id,
      timeMs: Date.parse(time),
    })),
    memory: books.slotMemory as Record<string, Json>,
    handpay: handpay ? { credits: handpay.credits, reason: handpay.reason } : null,
    cashOutWanted: cashOut?.stage === 'waiting_for_number' ? { id: cashOut.id, credits: cashOut.credits } : null,
    ticketOffered: offer && { id: offer.id, number: offer.number },
    hasPrinter: setup.devices.printer !== undefined,
    hasValidator: setup.devices.validator !== undefined,
  };
}
