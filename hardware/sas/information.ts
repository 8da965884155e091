import type { GameBooks, SlotBooks } from '../../core/contract/slot-host.ts';
import { asciiBytes } from '../link/bytes.ts';
import { bcd, Poll, withLength, zeros } from './codec.ts';
import { forGame, meanReturn } from './meters.ts';
import type { SlotHostOptions } from './parts.ts';
import { data, type Handlers } from './reply.ts';

const GAME_ID = 'VP000';
const SAS_VERSION = '602';
const ONE_CENT = 0x01;
const MOST_SERIAL_LENGTH = 40;
/** The field has four digits, so a return of 100% or more cannot be written. Meter 7F gives it in full. */
const MOST_BASE_RETURN = 9999;

const Features1 = { legacyBonus: 0x04, validationExtensions: 0x10, systemValidation: 0x20, redemption: 0x80 } as const;
const Features2 = { winsMeteredWhenWon: 0x01, ticketsInDropAndCancelled: 0x04 } as const;
const Features3 = { pollEvery40Ms: 0x01 } as const;

const enabledGames = (books: SlotBooks): GameBooks[] => books.games.filter((game) => game.enabled);

/** The 20 bytes of polls 1F and 53. */
function describeGames(games: readonly GameBooks[]): number[] {
  const maxBet = Math.min(0xff, Math.max(0, ...games.map((game) => game.maxBet)));
  const payTable = (games.length === 1 ? games[0]!.payTableId : 'MULTI').padEnd(6).slice(0, 6);
  const baseReturn = String(Math.min(MOST_BASE_RETURN, meanReturn(games))).padStart(4, '0');
  return [...asciiBytes(GAME_ID), ONE_CENT, maxBet, ...zeros(3), ...asciiBytes(payTable + baseReturn)];
}

function features(books: SlotBooks, options: SlotHostOptions): number[] {
  const first =
    (options.bonus ? Features1.legacyBonus : 0) |
    (books.hasPrinter ? Features1.validationExtensions | Features1.systemValidation : 0) |
    (books.hasValidator ? Features1.redemption : 0);
  const second = Features2.winsMeteredWhenWon | Features2.ticketsInDropAndCancelled;
  return [first, second, Features3.pollEvery40Ms, ...zeros(3)];
}

export const informationHandlers = (options: SlotHostOptions): Handlers => [
  [Poll.machine, (_, books) => data(describeGames(enabledGames(books)))],
  [Poll.gameCount, (_, books) => data(bcd(books.games.length, 2))],
  [
    Poll.game,
    (request, books) =>
      forGame(request, books, (game) => data([...request, ...describeGames(game ? [game] : enabledGames(books))])),
  ],
  [
    Poll.version,
    (_, books) => data(withLength(asciiBytes(SAS_VERSION + books.serialNumber.slice(0, MOST_SERIAL_LENGTH)))),
  ],
  [Poll.selectedGame, (_, books) => data(bcd(books.selectedGame, 2))],
  [
    Poll.enabledGames,
    (_, books) => {
      const games = enabledGames(books);
      return data(withLength([games.length, ...games.flatMap((game) => bcd(game.number, 2))]));
    },
  ],
  [Poll.features, (request, books) => forGame(request, books, () => data([...request, ...features(books, options)]))],
];
