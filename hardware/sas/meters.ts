import type { GameBooks, SlotBooks, SlotMeters } from '../../core/contract/slot-host.ts';
import { type Currency, creditsIn, creditsPerUnit } from '../../core/money/currency.ts';
import { BILL_UNITS, countryOf } from './bills.ts';
import { bcd, bcdNumber, Poll, withLength, zeros } from './codec.ts';
import type { Cell } from './memory.ts';
import { data, type Handler, type Handlers, NACK, type Reply, SILENCE } from './reply.ts';

type Meter = (meters: SlotMeters, currency: Currency) => number;

const MOST_CHOSEN_METERS = 10;

const coinIn: Meter = (m) => m.coinIn;
const coinOut: Meter = (m) => m.coinOut;
const drop: Meter = (m) => m.billIn + m.ticketIn;
const jackpot: Meter = (m) => m.jackpot;
const cancelled: Meter = (m) => m.cancelled;
const played: Meter = (m) => m.played;
const won: Meter = (m) => m.won;
const lost: Meter = (m) => m.lost;
const zero: Meter = () => 0;
const bills =
  (units: number): Meter =>
  (m, currency) =>
    m.bills[creditsIn(units, currency)] ?? 0;

/** The polls whose reply is a row of four-byte meters. */
const ROWS: readonly (readonly [command: number, ...meters: Meter[]])[] = [
  [0x0f, cancelled, coinIn, coinOut, drop, jackpot, played],
  ...[cancelled, coinIn, coinOut, drop, jackpot, played, won, lost].map((meter, n) => [0x10 + n, meter] as const),
  [0x19, coinIn, coinOut, drop, jackpot, played],
  [0x1a, (m) => m.credits],
  [0x1c, coinIn, coinOut, drop, jackpot, played, won, (m) => m.mainDoorOpenings, (m) => m.powerUps],
  [0x1e, ...[1, 5, 10, 20, 50, 100].map(bills)],
  [0x20, (m, currency) => Math.floor(m.billIn / creditsPerUnit(currency))],
  ...[1, 2, 5, 10, 20, 50, 100].map((units, n) => [0x31 + n, bills(units)] as const),
  [0x46, (m) => m.billIn],
];

/** Restricted credits, progressives and electronic transfers: this machine has none. */
const ALWAYS_ZERO = [0x0f, 0x10, 0x13, 0x14, 0x17, 0x18, 0x1b, 0x1d, 0x20, 0x21];
const THEORETICAL_RETURN = 0x7f;
const FIVE_BYTE_CODES = [0x0d, 0x0e, 0x0f, 0x10];

/** The meters of poll 2F, by code. */
const CODES: Readonly<Record<number, Meter>> = {
  0x00: coinIn,
  0x01: coinOut,
  0x02: jackpot,
  0x03: (m) => m.cancelledByHand,
  0x04: cancelled,
  0x05: played,
  0x06: won,
  0x07: lost,
  0x0b: (m) => m.billIn,
  0x0c: (m) => m.credits,
  0x0d: (m) => m.ticketIn,
  0x0e: (m) => m.ticketOut,
  0x11: (m) => m.ticketsIn,
  0x12: (m) => m.ticketsOut,
  0x15: (m) => m.ticketIn,
  0x16: (m) => m.ticketOut,
  0x1c: (m) => m.coinOut - m.bonuses,
  0x1e: (m) => m.bonuses,
  0x1f: jackpot,
  0x22: (m) => m.coinOut + m.jackpot,
  0x23: (m) => m.jackpot + m.cancelledByHand,
  0x24: drop,
  0x25: (m) => m.playedSincePowerUp,
  0x26: (m) => m.playedSinceDoorClosed,
  0x3e: (m) => m.stacker.count,
  0x3f: (m) => m.stacker.credits,
  ...Object.fromEntries(BILL_UNITS.map((units, n) => [0x40 + n, bills(units)])),
  ...Object.fromEntries(ALWAYS_ZERO.map((code) => [code, zero])),
};

const GAME_CODES: Readonly<Record<number, (game: GameBooks) => number>> = {
  0x00: (game) => game.coinIn,
  0x01: (game) => game.coinOut,
  0x02: (game) => game.jackpot,
  0x05: (game) => game.played,
  0x1c: (game) => game.coinOut,
  // A bonus belongs to the machine, and to no game.
  0x1e: () => 0,
  0x1f: (game) => game.jackpot,
};

export const meterWidth = (code: number): number => (FIVE_BYTE_CODES.includes(code) ? 5 : 4);

/** The mean return in hundredths of a per cent, by `weight`. Zero if any of the returns is not known. */
export function meanReturn(games: readonly GameBooks[], weight: (game: GameBooks) => number = () => 1): number {
  const total = games.reduce((sum, game) => sum + weight(game), 0);
  const weighted = games.reduce((sum, game) => sum + weight(game) * (game.baseReturn ?? NaN), 0);
  return Math.round((weighted / total) * 10_000) || 0;
}

/** For a poll that opens with a game's number. The game is null for 0000, the whole machine. */
export function forGame(request: Uint8Array, books: SlotBooks, answer: (game: GameBooks | null) => Reply): Reply {
  const number = bcdNumber(request.subarray(0, 2));
  if (number === null) return NACK;
  const game = number === 0 ? null : books.games[number - 1];
  return game === undefined ? SILENCE : answer(game);
}

function readCode(code: number, game: GameBooks | null, books: SlotBooks): number | undefined {
  if (code !== THEORETICAL_RETURN) return game ? GAME_CODES[code]?.(game) : CODES[code]?.(books.meters, books.currency);
  if (game) return meanReturn([game]);
  const playedGames = books.games.filter((one) => one.coinIn > 0);
  return meanReturn(playedGames, (one) => one.coinIn);
}

const chosenMeters: Handler = (request, books) => {
  const codes = request.subarray(3);
  if (codes.length < 1 || codes.length > MOST_CHOSEN_METERS) return NACK;
  return forGame(request.subarray(1), books, (game) => {
    const values = [...codes].flatMap((code) => {
      const value = readCode(code, game, books);
      return value === undefined ? [] : [code, ...bcd(value, meterWidth(code))];
    });
    return data(withLength([...request.subarray(1, 3), ...values]));
  });
};

const gameMeters: Handler = (request, books) =>
  forGame(request, books, (game) => {
    const source = game ?? books.meters;
    const values = [source.coinIn, source.coinOut, source.jackpot, source.played];
    return data([...request, ...values.flatMap((value) => bcd(value, 4))]);
  });

/** `lastBill` is in credits, and zero before the first. */
export function meterHandlers(lastBill: Cell<number>): Handlers {
  const describeLastBill: Handler = (_, { meters, currency }) => {
    const code = BILL_UNITS.indexOf(lastBill.get() / creditsPerUnit(currency));
    const count = meters.bills[lastBill.get()] ?? 0;
    return data(code < 0 ? zeros(6) : [...bcd(countryOf(currency), 1), ...bcd(code, 1), ...bcd(count, 4)]);
  };
  return [
    ...ROWS.map(([command, ...row]): Handlers[number] => [
      command,
      (_, { meters, currency }) => data(row.flatMap((meter) => bcd(meter(meters, currency), 4))),
    ]),
    [0x18, (_, { meters }) => data([...bcd(meters.playedSincePowerUp, 2), ...bcd(meters.playedSinceDoorClosed, 2)])],
    [Poll.chosenMeters, chosenMeters],
    [Poll.gameMeters, gameMeters],
    [Poll.lastBill, describeLastBill],
  ];
}
