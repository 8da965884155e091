import type { SoundLibrary } from '@pixi/sound';
import { MOST_VOLUME } from '../preferences.ts';
import type { Sound } from './scores.ts';
import { renderSounds } from './synth.ts';

const REPEAT_AFTER_MS = 45;
/** An open audio stream costs CPU even while it is silent. */
const REST_AFTER_MS = 20_000;

/** Importing the library opens the sound card, so it waits for the first sound. */
async function loadLibrary(): Promise<SoundLibrary> {
  const [{ sound }, buffers] = await Promise.all([import('@pixi/sound'), renderSounds()]);
  sound.disableAutoPause = true;
  for (const [name, source] of Object.entries(buffers)) sound.add(name, { source, preload: true });
  return sound;
}

export class Speaker {
  #library: Promise<SoundLibrary> | undefined;
  readonly #playedMs = new Map<Sound, number>();
  #restTimer = 0;

  play(sound: Sound, volume: number): void {
    const nowMs = performance.now();
    if (volume === 0 || nowMs - (this.#playedMs.get(sound) ?? -Infinity) < REPEAT_AFTER_MS) return;
    this.#playedMs.set(sound, nowMs);
    // After the frame, which must not wait for the sound card.
    setTimeout(() => void this.#start(sound, (volume / MOST_VOLUME) ** 2));
  }

  async #start(sound: Sound, volume: number): Promise<void> {
    const library = await (this.#library ??= loadLibrary());
    const { audioContext } = library.context;
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => void audioContext.suspend(), REST_AFTER_MS);
    if (audioContext.state === 'suspended') void audioContext.resume();
    // A sound replaces its last playing: with no sound card, none would ever end.
    await library.play(sound, { volume, singleInstance: true });
  }
}
