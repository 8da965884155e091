const SMALL = (
  'ZERO ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE THIRTEEN FOURTEEN FIFTEEN SIXTEEN SEVENTEEN ' +
  'EIGHTEEN NINETEEN'
).split(' ');
const TENS = ['TWENTY', 'THIRTY', 'FORTY', 'FIFTY', 'SIXTY', 'SEVENTY', 'EIGHTY', 'NINETY'];
const SCALES = [
  [1e12, 'TRILLION'],
  [1e9, 'BILLION'],
  [1e6, 'MILLION'],
  [1e3, 'THOUSAND'],
  [100, 'HUNDRED'],
] as const;

function inWords(count: number): string {
  if (count < 20) return SMALL[count]!;
  if (count < 100) return TENS[Math.floor(count / 10) - 2]! + (count % 10 ? `-${SMALL[count % 10]}` : '');
  const [size, name] = SCALES.find(([least]) => count >= least)!;
  return `${inWords(Math.floor(count / size))} ${name}${count % size ? ` ${inWords(count % size)}` : ''}`;
}

export function amountInWords(credits: number): string {
  const counted = (count: number, unit: string): string => `${inWords(count)} ${unit}${count === 1 ? '' : 'S'}`;
  const cents = credits % 100;
  return `${counted(Math.floor(credits / 100), 'DOLLAR')} AND ${cents ? counted(cents, 'CENT') : 'NO CENTS'}`;
}

/** 18 digits in the groups 2-4-4-4-4. */
export const groupDigits = (number: string): string => number.replace(/\B(?=(\d{4})+$)/g, '-');

const MOST_TEXT_LENGTH = 200;

/** Any byte outside printable ASCII could be a command. Accents are dropped, and other signs become `?`. */
export const printable = (text: string): string =>
  text
    .slice(0, MOST_TEXT_LENGTH)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[\u2018\u2019]/g, "'")
    .replace(/\s/g, ' ')
    .replace(/[^ -~]/gu, '?');
