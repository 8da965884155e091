import type { App } from './app.ts';

/** What the screen is showing, for tests and benchmarks to read as `vpcabScreen`. It can change nothing. */
export const probeOf = (app: App): object => ({
  renderer: app.stage.renderer.name,
  playableAtMs: () => app.playableAtMs,
  view: () => app.view,
  shown: () => app.table.shown,
  frames: () => app.stage.frames,
  objectCount: () => app.stage.objectCount,
  texts: () => app.stage.texts,
  targets: () => app.stage.targets.map(({ label, rect }) => ({ label, ...rect })),
});
