import { MOST_VOLUME } from './preferences.ts';

/** Semitones above middle C, each `stepS` after the last. */
interface Tune {
  readonly notes: readonly number[];
  readonly stepS: number;
  readonly ringS: number;
  readonly wave: OscillatorType;
}

const TUNES = {
  card: { notes: [7], stepS: 0, ringS: 0.04, wave: 'square' },
  hold: { notes: [19], stepS: 0, ringS: 0.08, wave: 'triangle' },
  bet: { notes: [12, 16], stepS: 0.03, ringS: 0.07, wave: 'triangle' },
  count: { notes: [28], stepS: 0, ringS: 0.04, wave: 'sine' },
  dealt: { notes: [16, 24], stepS: 0.07, ringS: 0.16, wave: 'triangle' },
  win: { notes: [12, 16, 19, 24], stepS: 0.06, ringS: 0.2, wave: 'triangle' },
  boost: { notes: [0, 4, 7, 12, 16, 19, 24, 28], stepS: 0.045, ringS: 0.15, wave: 'sawtooth' },
  royal: { notes: [7, 12, 16, 19, 19, 16, 19, 24, 24, 19, 24, 28, 31, 36], stepS: 0.14, ringS: 0.5, wave: 'sawtooth' },
  money: { notes: [23, 28], stepS: 0.08, ringS: 0.35, wave: 'sine' },
  refusal: { notes: [-8, -12], stepS: 0.09, ringS: 0.12, wave: 'square' },
  test: { notes: [0, 2, 4, 5, 7, 9, 11, 12], stepS: 0.2, ringS: 0.3, wave: 'triangle' },
} as const satisfies Record<string, Tune>;
export type Sound = keyof typeof TUNES;

const MIDDLE_C_HZ = 261.63;
const REPEAT_AFTER_MS = 45;
/** An open audio stream costs CPU even while it is silent. */
const REST_AFTER_MS = 20_000;

/** Every sound is made here, from oscillators. */
export class Speaker {
  private context: AudioContext | undefined;
  private readonly playedMs = new Map<Sound, number>();
  private restTimer = 0;

  play(sound: Sound, volume: number): void {
    const nowMs = performance.now();
    if (volume === 0 || nowMs - (this.playedMs.get(sound) ?? -Infinity) < REPEAT_AFTER_MS) return;
    this.playedMs.set(sound, nowMs);
    // After the frame, which must not wait for the sound card.
    setTimeout(() => this.start(TUNES[sound], volume));
  }

  private start({ notes, stepS, ringS, wave }: Tune, volume: number): void {
    const context = (this.context ??= new AudioContext());
    clearTimeout(this.restTimer);
    this.restTimer = window.setTimeout(() => void context.suspend(), REST_AFTER_MS);
    if (context.state === 'suspended') void context.resume();
    const level = (wave === 'sine' || wave === 'triangle' ? 0.4 : 0.12) * (volume / MOST_VOLUME) ** 2;
    const [oscillator, gain] = [new OscillatorNode(context, { type: wave }), new GainNode(context, { gain: 0 })];
    notes.forEach((note, index) => {
      const atS = context.currentTime + index * stepS;
      oscillator.frequency.setValueAtTime(MIDDLE_C_HZ * 2 ** (note / 12), atS);
      gain.gain.setTargetAtTime(level, atS, 0.001);
      gain.gain.setTargetAtTime(0, atS + 0.008, ringS / 3);
    });
    const lengthS = notes.length * stepS + 2 * ringS;
    oscillator.connect(gain).connect(context.destination);
    oscillator.start();
    oscillator.stop(context.currentTime + lengthS);
    // By the page's clock: with no sound card the audio clock may stand still, and the nodes would pile up.
    setTimeout(() => gain.disconnect(), lengthS * 1000 + 500);
  }
}
