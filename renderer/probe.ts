import type { Container } from 'pixi.js';
import type { App } from './app.ts';
import { renderSounds } from './sound/synth.ts';
import { componentsOf } from './stage/component.ts';

const countIn = ({ children }: Container): number => children.reduce((sum, child) => sum + countIn(child), 1);

/** What the screen is showing, for tests and benchmarks to read as `vpcabScreen`. It can change nothing. */
export const probeOf = (app: App): object => ({
  renderer: app.stage.renderer.name,
  playableAtMs: () => app.reporter.playableAtMs,
  view: () => app.view,
  shown: () => app.shown,
  frames: () => app.stage.frames,
  objectCount: () => countIn(app.stage.root),
  texts: () => componentsOf(app.stage.root).flatMap(({ says }) => says || []),
  targets: () => app.guard.targets.map(({ name, rect }) => ({ label: name, ...rect })),
  sounds: renderSounds,
});
