/** One instrument's part in a sound. */
export interface Layer {
  /** With `noise`, each note is the pitch of a band of noise. */
  readonly wave: OscillatorType | 'noise';
  /** Semitones above middle C, each `stepS` after the last. */
  readonly notes: readonly number[];
  readonly stepS?: number;
  readonly delayS?: number;
  /** Each note dies away in this time. */
  readonly ringS: number;
  readonly level: number;
}

const raised = (notes: readonly number[], by: number): number[] => notes.map((note) => note + by);

/** A struck note with its overtones. */
const bells = (notes: readonly number[], stepS: number, ringS: number, level: number, delayS = 0): Layer[] => [
  { wave: 'sine', notes, stepS, delayS, ringS, level },
  { wave: 'sine', notes: raised(notes, 12), stepS, delayS, ringS: ringS * 0.6, level: level * 0.4 },
  { wave: 'sine', notes: raised(notes, 19.2), stepS, delayS, ringS: ringS * 0.3, level: level * 0.2 },
];

const FANFARE = [7, 12, 16, 19, 19, 16, 19, 24, 24, 19, 24, 28];
const RISE = [0, 4, 7, 12, 16, 19, 24, 28];
const CLIMB = [0, 2, 4, 5, 7, 11].flatMap((step) => raised([0, 4, 7, 12], step));
const SHOWER = Array.from({ length: 30 }, (_, index) => [31, 36, 28, 40, 33][index % 5]!);

export const SCORES = {
  card: [
    { wave: 'noise', notes: [38], ringS: 0.05, level: 0.7 },
    { wave: 'sine', notes: [-7], ringS: 0.06, level: 0.3 },
  ],
  hold: [
    { wave: 'triangle', notes: [19], ringS: 0.12, level: 0.35 },
    { wave: 'noise', notes: [46], ringS: 0.02, level: 0.3 },
  ],
  bet: [...bells([12, 16], 0.035, 0.12, 0.22), { wave: 'noise', notes: [50], ringS: 0.02, level: 0.2 }],
  count: bells([28], 0, 0.07, 0.18),
  dealt: bells([16, 24], 0.07, 0.3, 0.25),
  win: [
    ...bells([12, 16, 19, 24], 0.06, 0.4, 0.2),
    { wave: 'triangle', notes: [-12, -5, 0], stepS: 0.09, ringS: 0.4, level: 0.2 },
  ],
  spin: [
    { wave: 'noise', notes: raised(RISE, 24), stepS: 0.05, ringS: 0.05, level: 0.5 },
    { wave: 'square', notes: RISE, stepS: 0.05, ringS: 0.08, level: 0.07 },
  ],
  boost: [...bells([24, 28, 31], 0.02, 0.8, 0.14), { wave: 'sawtooth', notes: [0, 7, 12], ringS: 0.6, level: 0.07 }],
  royal: [
    { wave: 'sawtooth', notes: FANFARE, stepS: 0.15, ringS: 0.45, level: 0.12 },
    { wave: 'square', notes: raised(FANFARE, -12), stepS: 0.15, ringS: 0.3, level: 0.05 },
    { wave: 'triangle', notes: [-12, -17, -12, -8, -5, -17], stepS: 0.3, ringS: 0.5, level: 0.25 },
    { wave: 'noise', notes: [30, 30, 30, 30, 30, 30], stepS: 0.3, ringS: 0.15, level: 0.25 },
    { wave: 'sawtooth', notes: [0, 7, 12, 16, 24], delayS: 1.8, ringS: 2.4, level: 0.07 },
    { wave: 'noise', notes: [58], delayS: 1.8, ringS: 1.8, level: 0.2 },
    ...bells(SHOWER, 0.085, 0.25, 0.09, 1.8),
  ],
  progressive: [
    ...bells(CLIMB, 0.1, 0.3, 0.14),
    { wave: 'triangle', notes: [-24, -22, -20, -19, -17, -13], stepS: 0.4, ringS: 0.6, level: 0.25 },
    { wave: 'sawtooth', notes: [...FANFARE, ...raised(FANFARE, 5)], delayS: 2.4, stepS: 0.11, ringS: 0.4, level: 0.11 },
    { wave: 'sawtooth', notes: [-7, 0, 5, 9, 17, 29], delayS: 5, ringS: 3.5, level: 0.06 },
    { wave: 'noise', notes: [58], delayS: 5, ringS: 2.5, level: 0.2 },
    ...bells(raised(SHOWER, 5), 0.13, 0.3, 0.09, 5),
  ],
  money: [...bells([23, 28], 0.08, 0.6, 0.25), { wave: 'noise', notes: [52], ringS: 0.05, level: 0.2 }],
  refusal: [
    { wave: 'square', notes: [-8, -12], stepS: 0.1, ringS: 0.18, level: 0.12 },
    { wave: 'sine', notes: [-8, -12], stepS: 0.1, ringS: 0.2, level: 0.25 },
  ],
  test: bells([0, 2, 4, 5, 7, 9, 11, 12], 0.2, 0.5, 0.3),
} as const satisfies Record<string, readonly Layer[]>;

export type Sound = keyof typeof SCORES;
