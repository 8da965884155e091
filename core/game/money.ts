/** Money, always whole. One credit is one cent. */
export type Credits = number;

/** Units of a bet. A coin is worth the denomination in credits. */
export type Coins = number;
