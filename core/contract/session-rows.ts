import { netResult, type Phrase, type Words } from './phrases.ts';
import type { SessionView } from './view.ts';

/** The session page, for the screen and the console alike. */
export function sessionRows(session: SessionView, hasLimits: boolean, words: Words): [name: string, value: string][] {
  const { minutes, rounds, moneyIn, wagered, won, net, lossLimit, minutesLimit } = session;
  const none = { code: 'session.no_limit' };
  const values: Record<string, Phrase> = {
    time: { code: 'minutes', minutes },
    rounds: { code: 'count', count: rounds },
    money_in: { code: 'amount', credits: moneyIn },
    wagered: { code: 'amount', credits: wagered },
    won: { code: 'amount', credits: won },
    net: netResult(net),
    ...((hasLimits || lossLimit) && { loss_limit: lossLimit ? { code: 'amount', credits: lossLimit } : none }),
    ...((hasLimits || minutesLimit) && {
      time_limit: minutesLimit ? { code: 'minutes', minutes: minutesLimit } : none,
    }),
  };
  return Object.entries(values).map(([name, value]) => [words({ code: `session.${name}` }), words(value)]);
}
