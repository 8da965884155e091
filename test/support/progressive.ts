import { settingsFrom } from './menu.ts';

export const BAR_ROYAL = `progressives:
  bar_royal: { rate: 1%, linked: false }
casino_tables:
- id: bar-3
  game: video_poker
  video_poker:
    denominations: [25]
    menu:
    - { game: jacks_or_better, schedule: 8/5, hands: [1], progressive: bar_royal }
    - { game: bonus_poker, schedule: 7/5 }
`;

/** 4,000 coins of 25 credits. */
export const START = 100_000;
export const ALL = [1, 2, 3, 4, 5];

/** That bar, with each pair of texts replaced. */
export const barRoyal = (...edits) =>
  edits.reduce((text, from, at) => (at % 2 ? text : text.replaceAll(from, edits[at + 1])), BAR_ROYAL);

export const barSettings = (...edits) => settingsFrom(barRoyal(...edits));

/** In millionths of a credit. */
export const big = ({ credits, millionths }) => BigInt(credits) * 1_000_000n + BigInt(millionths);
