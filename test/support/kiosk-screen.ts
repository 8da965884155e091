import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 45_000;

/** Waits until `read` gives something truthy, and returns it. */
export async function until(read, what = read) {
  const endMs = performance.now() + PATIENCE_MS;
  for (;;) {
    const value = await read();
    if (value) return value;
    if (performance.now() > endMs) throw new Error(`Gave up waiting for ${await (what === read ? what : what())}`);
    await sleep(15);
  }
}

/** A player's eyes and fingers, on a page that shows the screen. */
export class Screen {
  constructor(page) {
    this.page = page;
  }

  /** Reads `vpcabScreen`, once what has already arrived is drawn. */
  read(name) {
    return this.page.evaluate(
      (key) => new Promise((resolve) => requestAnimationFrame(() => resolve(globalThis.vpcabScreen?.[key]()))),
      name,
    );
  }

  view() {
    return this.read('view');
  }

  /** Every word and card that is painted, in the order of painting. */
  async text() {
    return ((await this.read('texts')) ?? []).join(' | ');
  }

  sees(words) {
    const isThere = (text) => (words instanceof RegExp ? words.test(text) : text.includes(words)) && text;
    return until(
      async () => isThere(await this.text()),
      async () => `${words} in: ${await this.text()}`,
    );
  }

  when(condition) {
    return until(
      async () => {
        const view = await this.view();
        return view && condition(view) && view;
      },
      async () => `${condition} with: ${await this.text()}`,
    );
  }

  /** Until the last view is wholly shown, and nothing moves. */
  still() {
    return until(async () => (await this.read('shown'))?.progress.isMoving === false);
  }

  async touch(...labels) {
    for (const label of labels) {
      const matches = (target) => (label instanceof RegExp ? label.test(target.label) : target.label === label);
      const { x, y, w, h } = await until(
        async () => (await this.read('targets'))?.findLast(matches),
        async () => `the button ${label} in: ${await this.text()}`,
      );
      const scale = await this.page.evaluate(() => devicePixelRatio);
      await this.page.mouse.click((x + w / 2) / scale, (y + h / 2) / scale);
    }
  }

  async keys(...codes) {
    for (const code of codes) await this.page.keyboard.press(code);
  }

  /** Works the demo panel, and closes it again. */
  async panel(...labels) {
    await this.touch('DEMO', ...labels);
    await this.touch('DEMO');
  }

  /** Feeds a bill through the demo panel. */
  async insert(dollars) {
    const { credits } = await this.when(({ phase }) => phase === 'idle');
    await this.panel(`$${dollars}`);
    await this.when((view) => view.credits === credits + dollars * 100 && !view.busy);
  }

  /** Presses a button that deals, and waits for all five cards. */
  async deal(label = 'DEAL') {
    const { round } = await this.when(({ phase }) => phase === 'idle');
    await this.touch(label);
    await this.when((view) => view.round > round);
    await this.still();
  }

  async hold(...positions) {
    await this.touch(...positions.map((position) => `HOLD ${position}`));
    await this.when(({ held }) => positions.every((position) => held.includes(position)));
  }

  async draw() {
    await this.touch('DRAW');
    return this.when(({ roundOpen }) => !roundOpen);
  }
}
