// Every word that the screen itself supplies. The cabinet supplies the rest, in the view.
import { formatDollars, formatTime, plural, spellOut } from '../core/contract/format.ts';
import type { CabinetChoice } from '../core/contract/screen.ts';
import type { Category, PayRow, RoundView, TableView } from '../core/contract/view.ts';
import { asCredits } from '../core/money/units.ts';

/** Writes an amount of credits, as money or as coins. */
export type Amounts = (credits: number) => string;

export const money: Amounts = (credits) => formatDollars(asCredits(credits));

/** A part of a coin is shown, and never rounded up. */
export const inCoinsOf =
  (denomination: number): Amounts =>
  (credits) =>
    (Math.floor((credits * 100) / denomination) / 100).toLocaleString('en-US');

/** In capitals, but for the plural of a rank: `FOUR 5s TO Ks`. */
export const capitals = (name: string): string => name.toUpperCase().replace(/(?<=\b[\dK])S\b/g, 's');

export const categoryName = ({ rows }: TableView, category: Category): string =>
  rows.find((row) => row.category === category)!.name;

const dotted = (...parts: (string | null)[]): string => parts.filter(Boolean).join('  ·  ');

/** How a bet is made up, in coins. */
const betSum = (coins: number, fee: number, hands: number): string =>
  (fee > 0 ? `(${plural(coins, 'coin')} + ${fee} fee)` : plural(coins, 'coin')) +
  (hands > 1 ? ` × ${hands} hands` : '');

const AWARDS = {
  ultimate_x: () => 'EACH WIN EARNS ITS NEXT X',
  super_times_pay: (multipliers: readonly number[]) => `WINS × ${multipliers.join(', ')}`,
  hot_roll: () => 'TWO DICE MULTIPLY WINS 2X TO 12X',
};

const INSERT = 'INSERT A BILL TO PLAY';

export const WORDS = {
  wild: 'WILD',
  held: 'HELD',
  best: 'BEST',
  on: 'ON',
  off: 'OFF',
  times: (multiplier: number) => `${multiplier}X`,
  multipliers: { pays: 'PAYS', all: 'ALL HANDS', spent: 'NO WIN', next: 'NEXT HAND' },
  handCount: (hands: number) => (hands === 1 ? 'SINGLE HAND' : `${hands} PLAY`),
  denomination: (credits: number) => (credits < 100 ? `${credits}¢` : money(credits).replace(/\.00$/, '')),
  round: (round: number) => (round > 0 ? `ROUND ${round.toLocaleString('en-US')}` : ''),
  pageOf: (page: number, count: number) => `${page + 1} / ${count}`,
  featureState: (name: string, isOn: boolean) => `${capitals(name)} ${isOn ? 'ON' : 'OFF'}`,
  pays: { coins: 'COINS', award: 'NEXT X', hands: 'HANDS', pays: 'PAYS', paid: 'PAID' },

  sign: {
    drawPoker: 'DRAW POKER',
    insert: INSERT,
    feature: (name: string) => capitals(name).replace(/ X$/, '\u00a0X'),
    fee: (coins: number, isOn: boolean) =>
      `${isOn ? 'ON' : 'PRESS FEATURE'}: +${capitals(plural(coins, 'coin'))} A HAND`,
    awards: ({ kind, name, multipliers }: NonNullable<TableView['feature']>, isOn: boolean) =>
      dotted(`${capitals(name)} ${isOn ? 'ON' : 'OFF'}`, AWARDS[kind](multipliers)),
    topPay: ({ name, pays }: PayRow) => `${capitals(name)} PAYS ${pays.at(-1)}`,
    royal: 'ROYAL FLUSH',
    youWin: (credits: number) => `YOU WIN ${money(credits)}`,
  },

  status: {
    takingNote: 'ONE MOMENT',
    dealing: 'GOOD LUCK',
    hold: 'HOLD YOUR CARDS, THEN DRAW',
    insert: INSERT,
    tooDear: 'LOWER YOUR BET, OR INSERT A BILL',
    advice: (dealt: string | null, hold: readonly number[], ev: number) =>
      dotted(dealt, `BEST: ${hold[0] ? `HOLD ${hold.join(', ')}` : 'DRAW FIVE'} (${ev.toFixed(3)} A COIN)`),
    noWin: (isEmpty: boolean) => dotted('NO WIN', isEmpty ? INSERT : null),
    winners: (count: number) => plural(count, 'winning hand'),
    win: (what: string, amount: string) => dotted(capitals(what), `WIN ${amount}`),
    needsFive: (feature: string) => `${capitals(feature)} NEEDS 5 COINS`,
    pressDeal: (wager: number) => `PRESS DEAL TO BET ${money(wager)}`,
  },

  meters: {
    win: 'WIN',
    bet: 'BET',
    credit: 'CREDIT',
    inCoins: 'COINS',
    unknown: '- - -',
    coin: 'COIN',
    hands: (hands: number) => (hands > 1 ? 'HANDS' : 'HAND'),
    betSum: (coins: number, fee: number, hands: number) => betSum(coins, fee, hands).toUpperCase(),
  },

  buttons: {
    cashOut: 'CASH OUT',
    service: 'SERVICE',
    called: 'CALLED',
    help: 'HELP',
    options: 'OPTIONS',
    speed: 'SPEED',
    games: 'GAMES',
    feature: 'FEATURE',
    featurePrice: (isOn: boolean, price: string) => `${isOn ? 'ON' : 'OFF'} · +${price}`,
    betOne: 'BET ONE',
    betMax: 'BET MAX',
    deal: 'DEAL',
    draw: 'DRAW',
    demo: 'DEMO',
    close: 'CLOSE',
  },

  notices: {
    starting: 'STARTING',
    stalled: 'PLEASE WAIT',
    stalledWhy: 'The machine is not answering. Your credits and your hand are safe.',
    cashingOut: 'CASHING OUT',
    recovered: 'GAME RECOVERED',
    wait: (credits: number) => dotted(money(credits), 'Please wait'),
    jackpot: (title: string) => `Jackpot ${title}`,
    callAttendant: (credits: number) => dotted(money(credits), 'Call attendant'),
    restarted: 'The cabinet restarted before it answered. Check whether that was done.',
    busy: 'The cabinet is busy.',
  },

  games: {
    title: 'CHOOSE A GAME',
    note: (schedule: string, isNow: boolean) => dotted(schedule, isNow ? 'NOW PLAYING' : null),
  },
  picker: {
    denomination: 'CHOOSE A COIN',
    hands: 'CHOOSE YOUR HANDS',
    note: (wager: number, isNow: boolean) => `${isNow ? 'NOW: ' : ''}BET ${money(wager)}`,
  },
  options: {
    title: 'OPTIONS',
    chosen: 'CHOSEN',
    names: { speed: 'SPEED', volume: 'SOUND', fourColours: 'CARDS', inCoins: 'METERS' },
    speeds: { slow: 'SLOW', medium: 'MEDIUM', fast: 'FAST' },
    volumes: ['OFF', 'QUIET', 'NORMAL', 'LOUD'],
    decks: ['TWO COLOURS', 'FOUR COLOURS'],
    units: ['MONEY', 'COINS'],
  },

  help: {
    title: 'HELP',
    tabs: { rules: 'RULES', pays: 'ALL PAYS', last: 'LAST ROUND' },
    previous: 'PREVIOUS',
    next: 'NEXT',
    noRound: 'You have not played a round yet.',
    paysOf: ({ gameName, schedule }: TableView) =>
      dotted(`${capitals(gameName)}  ${schedule}`, 'COINS WON FOR 1 TO 5 COINS BET'),
    head: ['Button', 'What it does'],
    buttons: ({ feature }: TableView) => [
      ['Bet One', 'Adds a coin to each hand. Nothing is charged until you deal.'],
      ['Bet Max', 'Bets five coins on each hand, and deals.'],
      ...(feature
        ? [
            [
              'Feature',
              `Turns ${feature.name} on or off. It adds ${plural(feature.feeCoins, 'coin')} to each hand's bet.`,
            ],
          ]
        : []),
      ['Deal / Draw', 'Deals for the amount on the BET meter, and then draws.'],
      ['Hold, or touch a card', 'Keeps that card. Press again to let it go.'],
      ['Touch a meter', 'Changes between money and coins.'],
      ['Service', 'Calls an attendant.'],
      ['Cash Out', 'Pays out your credits.'],
    ],
  },

  recall: {
    outcome: ({ round, wager, refund, win, handpay, creditsBefore, creditsAfter }: RoundView) =>
      `Round ${round}. Bet ${money(wager)}. ` +
      (refund
        ? `Not drawn: the bet was returned (${refund}). `
        : `Won ${money(win)}${handpay ? ', as a handpay' : ''}. `) +
      `Credits ${money(creditsBefore)} before, ${money(creditsAfter)} after.`,
    edition: ({ time, table, payout, coins, fee, hands, denomination }: RoundView) =>
      `${formatTime(time)}. ${table.gameName} ${table.schedule}${payout === 'custom' ? '' : `, ${payout} tier`}. ` +
      `${betSum(coins, fee, hands)} × ${money(denomination)}.`,
    /** A round that was cut off may have had holds that were never stored. */
    holds({ cards, actions, held, refund }: RoundView): string {
      const presses = actions.map((one) => `${one.held ? 'hold' : 'release'} ${one.position} (${one.source})`);
      const none = refund ? 'no hold is on record' : 'nothing was held';
      return `Dealt ${cards.join(' ')}. Then: ${presses.join(', ') || (held[0] ? `held ${held.join(', ')}` : none)}.`;
    },
    head: (hasBank: boolean) =>
      hasBank
        ? ['Line', 'Cards', 'Result', 'Bank before', 'Win', 'Bank after']
        : ['Line', 'Cards', 'Result', 'Multiplier', 'Win'],
    notDrawn: 'Not drawn',
    noWin: 'No win',
  },

  staff: {
    key: (key: string) => `${key.toUpperCase()} KEY`,
    deckHelp: 'Hold 1, 2: previous, next   ·   Hold 3, 4: page   ·   Hold 5 or Deal: choose   ·   Cash Out: back',
    keypadHelp: 'Hold 1, 2: move   ·   Hold 3, 4: digit down, up   ·   Hold 5: OK   ·   Cash Out: cancel',
    pageUp: 'Page up',
    pageDown: 'Page down',
    clear: 'CLEAR',
    erase: 'ERASE',
    ok: 'OK',
    cancel: 'Cancel',
    yes: 'Yes',
    no: 'No',
    done: 'Done.',
    scale: 'A rising scale of eight notes is playing.',
    allDigits: (count: number) => `Enter all ${count} digits.`,
    noSuchTime: 'There is no such date and time.',
    touchEach: 'Touch each mark. The green cross should land on it.',
    lastTouch: (x: number, y: number) => `Last touch: ${Math.round(x)}, ${Math.round(y)}`,
    endTest: 'End the test',
  },

  demo: {
    chooser: 'CHOOSE A CABINET',
    notReal: 'DEMO: the money is not real, and tickets are void.',
    more: 'MORE',
    cabinet: ({ id, kind, title }: CabinetChoice) => capitals(id === kind ? title : `${title} (${id})`),
    offer: ({ games, hands }: CabinetChoice) =>
      dotted(
        capitals(plural(games.length, 'game')),
        hands.length > 1 ? `${hands[0]} TO ${hands.at(-1)} HANDS` : 'ONE HAND',
      ),
    devices: 'DEVICES',
    faults: 'FAULTS',
    lamps: 'KEYBOARD AND LAMPS',
    tower: 'TOWER',
    bills: 'INSERT A BILL',
    bill: (dollars: number) => `$${dollars}`,
    staff: 'STAFF KEYS AND DOORS',
    key: (key: string) => `${spellOut(key)} key`,
    turned: 'TURNED',
    open: 'OPEN',
    shut: 'SHUT',
    trainer: 'Trainer',
    leave: 'Other cabinets',
    printer: 'PRINTER',
    printed: 'PRINTED',
    noSlip: 'Cash out, and the ticket shows here.',
    insertTicket: 'Insert this ticket',
    causeFault: 'CAUSE A FAULT',
    noDevice: 'NO DEVICE IS SIMULATED',
    active: 'ACTIVE',
    clearAll: 'Clear all',
    restart: 'CUT AND RESTORE THE POWER OF',
  },
} as const;
