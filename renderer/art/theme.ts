import type { Category } from '../../core/contract/view.ts';

export const COLOURS = {
  ground: '#000269',
  deep: '#000138',
  night: '#04061f',
  edge: '#3d4bd6',
  yellow: '#f7e70e',
  red: '#fe0000',
  white: '#ffffff',
  pale: '#b9c3ff',
  green: '#4dff88',
  warning: '#ffb347',
  ink: '#101018',
} as const;

/** The families that style.css defines. */
export const FONTS = ['Narrow', 'Bold', 'Plain', 'Slab'] as const;
export type Font = (typeof FONTS)[number];

/** From top to bottom. */
export const GOLD = ['#fffbd0', '#ffe23a', '#f0a30a', '#ffe880'] as const;

/** Light enough for dark text. Categories that share a colour never share a pay table. */
export const CATEGORY_COLOURS: Record<Category, string> = {
  royal_flush: '#ffd700',
  four_deuces: '#ff8f6b',
  wild_royal: '#b6f542',
  five_of_a_kind: '#ffc4e6',
  straight_flush: '#ff7bf2',
  four_aces_kicker_2_4: '#ffc4e6',
  four_2_4_kicker_a_4: '#b6f542',
  four_aces: '#e8c79a',
  four_2_4: '#9ff5d5',
  four_5_k: '#ff7d7d',
  four_of_a_kind: '#ff7d7d',
  full_house: '#ffa733',
  flush: '#c59cff',
  straight: '#2ff0cf',
  three_of_a_kind: '#6fec4a',
  two_pair: '#55c4ff',
  kings_or_better: '#fff68a',
  jacks_or_better: '#fff68a',
};
