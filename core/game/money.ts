/** Money, always whole. One credit is one cent. */
export type Credits = number;

/** Units of a bet. A coin is worth the denomination in credits. */
export type Coins = number;

export function formatDollars(credits: Credits): string {
  const size = Math.abs(credits);
  const dollars = String(Math.floor(size / 100)).replace(/\B(?=(\d{3})+$)/g, ',');
  return `${credits < 0 ? '-' : ''}$${dollars}.${String(size % 100).padStart(2, '0')}`;
}
