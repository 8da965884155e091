import { toCardinal } from 'n2words/en-US';

export function amountInWords(credits: number): string {
  const counted = (count: number, unit: string): string =>
    `${toCardinal(count).toUpperCase()} ${unit}${count === 1 ? '' : 'S'}`;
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
