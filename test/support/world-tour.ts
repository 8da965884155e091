// A walk through the screens of a cabinet that has every language and every measure of responsible play.
import { wordsIn } from '../../host/words.ts';

const LANGUAGES = ['es', 'en', 'fr', 'zh-Hant'];

export const WORLD_ROOM = {
  venue: { name: '金沙娱乐场 Καζίνο Ρόδου' },
  locale: { currency: 'EUR', languages: LANGUAGES, time_zone: 'Europe/Madrid' },
  play: { clock: true, player_limits: true, quiet_small_wins: true },
  casino_tables: [{ id: 'one', game: 'video_poker', max_players: 1, video_poker: { cabinet: 'ultimate_x_multi' } }],
};

/** Ten hands that each keep a pair of jacks, and then ten that keep nothing of worth. */
export const WORLD_DECK = `Js Jd 2c 5h 9s ${'3c 7d Kh '.repeat(10)} 2s 4d 7c 9h Qs ${'3c 6d Kh '.repeat(10)}`;

const sayIn = (language, code, parameters) =>
  wordsIn({ language, currency: 'EUR', timeZone: 'Europe/Madrid' })({ code, ...parameters });

/** Calls `look(scene, language, shape)` for each of them, or for one in so many. */
export async function tourWorld(screen, { shapes, oneIn = 1 }, look) {
  let count = 0;
  let shape = shapes[0];
  let language = LANGUAGES[0];
  const touch = (...codes) => screen.touch(...codes.map((code) => sayIn(language, code)));
  const speak = async (next) => {
    await screen.command({ type: 'language', language: (language = next) });
    await screen.when(({ locale }) => locale.language === next);
  };
  /** `open` is for what a change of language closes. */
  const visit = async (scene, open) => {
    for (const next of [shape, ...shapes.filter((other) => other !== shape)]) {
      await screen.resize(...(shape = next).split('x').map(Number));
      for (const one of LANGUAGES) {
        if (count++ % oneIn !== 0) continue;
        await speak(one);
        await open?.();
        await screen.still();
        await look(scene, one, shape);
      }
    }
  };
  const popup = async (scene, button, open) => {
    await touch(button);
    await visit(scene, open);
    await touch('screen.buttons.close');
  };
  const page = async (name) => {
    await screen.command({ type: 'menu', page: name });
    await screen.when(({ staff }) => staff.page === name);
    await visit(`staff-${name}`);
  };
  const round = async (whileHeld) => {
    await screen.command({ type: 'bet', coins: 5 }, { type: 'deal' });
    await screen.when(({ roundOpen }) => roundOpen);
    await screen.command({ type: 'hold', positions: [1, 2] });
    await whileHeld?.();
    await screen.command({ type: 'draw' });
    await screen.when(({ roundOpen }) => !roundOpen);
  };

  await screen.insert(50);
  await screen.command({ type: 'game', game: 'ddb' }, { type: 'hands', hands: 10 }, { type: 'feature', on: true });
  await screen.command({ type: 'denomination', credits: 10 });
  await round(() => visit('dealt'));
  await visit('drawn');
  await popup('games', 'screen.buttons.games');
  await popup('options', 'screen.buttons.options');
  await popup('help', 'screen.buttons.help');
  await popup('session', 'screen.session.button');
  await popup('limit', 'screen.session.button', () =>
    screen.touch(sayIn(language, 'screen.session.minutes', { minutes: 30 })),
  );
  await round();
  await screen.command({ type: 'loss_limit', credits: 1000 });
  await screen.when(({ session }) => session.stop === 'loss_limit');
  await visit('limit-reached');
  await screen.command({ type: 'press', button: 'cash_out' });
  await screen.when(({ credits, busy }) => credits === 0 && !busy);
  language = LANGUAGES[0];
  await screen.request({ type: 'bench', action: 'fault paper_out' });
  await screen.request({ type: 'bench', action: 'door cash_box open' });
  await screen.when(({ locks }) => locks.length > 1);
  await touch('screen.buttons.demo');
  await visit('locked');
  await touch('screen.buttons.demo');
  await screen.turnKey('operator');
  for (const name of ['home', 'meters', 'returns', 'events', 'tier', 'diagnostics', 'recall']) await page(name);
  await visit('staff-recall-keypad', async () => {
    if (!(await screen.text()).includes(sayIn(language, 'screen.staff.erase'))) await touch('staff.by_win');
    await screen.touch('2', '5', '0');
  });
}
