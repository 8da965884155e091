import type { CardText, View } from '../../core/contract/view.ts';

export const ROYAL: readonly CardText[] = ['Ts', 'Js', 'Qs', 'Ks', 'As'];

/** The hand that each game is known for. A game without one shows the royal. */
export const GAME_EMBLEMS: Partial<Record<View['game'], readonly CardText[]>> = {
  jacks_or_better: ['Jh', 'Js'],
  bonus_poker: ['3c', '3d', '3s', '3h'],
  bonus_poker_deluxe: ['Qc', 'Qd', 'Qs', 'Qh'],
  double_bonus: ['Ac', 'Ad', 'As', 'Ah'],
  double_double_bonus: ['3d', 'Ac', 'Ad', 'As', 'Ah'],
  deuces_wild: ['2c', '2d', '2s', '2h'],
  joker_poker: ['Kh', 'Ks', 'JK'],
  triple_double_bonus: ['Ac', '4c', '4d', '4s', '4h'],
  bonus_deuces_wild: ['As', '2c', '2d', '2s', '2h'],
};

export const CABINET_EMBLEMS: Record<View['kind'], readonly CardText[]> = {
  classic: ROYAL,
  ultimate_x_single: ['Jc', 'Jd', 'Js', 'Jh'],
  ultimate_x_multi: ['9d', 'Td', 'Jd', 'Qd', 'Kd'],
  super_times_pay: ['Ac', 'Ad', 'As', 'Ah'],
  hot_roll: ['7c', '7h', 'Qd', 'Qs', 'Qh'],
};
