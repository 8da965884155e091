import type { Reply } from '../../contract/command.ts';
import { editionsOf } from '../../game/catalog.ts';
import type { Tier } from '../../game/names.ts';
import { obstacleToSettings } from '../chores.ts';
import { type Context, done, NOT_SAVED, refuse } from '../context.ts';
import { select } from '../selection.ts';
import { turnedKey } from './menu.ts';

/** Why the cabinet cannot go to this tier now; null if it can. */
export function obstacleToTier(cx: Context, tier: Tier): string | null {
  if (editionsOf(cx.live.settings.offered, { payout: tier }).length === 0) {
    return `No game is within the limits on return at the ${tier} tier.`;
  }
  const obstacle = obstacleToSettings(cx);
  return obstacle && `The tier cannot change now. ${obstacle}`;
}

export async function changeTier(cx: Context, to: Tier): Promise<Reply> {
  const { live, tier: from } = cx;
  const obstacle = obstacleToTier(cx, to);
  if (obstacle) return refuse(obstacle);
  if (to !== from) {
    const by = turnedKey(cx) === 'operator' ? 'operator' : 'demo player';
    if (!(await cx.store.commit([{ type: 'tier', from, to, by }]))) return NOT_SAVED;
    live.coins = 0;
    select(cx);
  }
  const isAuthored = to === live.settings.authoredTier;
  return done(`The payout tier is ${to}${isAuthored ? ', as authored' : ' until the next restart'}.`);
}

export async function saveTier(cx: Context): Promise<Reply> {
  const { live, tier } = cx;
  try {
    await cx.setup.services.saveAuthoredTier(tier);
  } catch (error) {
    return refuse((error as Error).message);
  }
  cx.logEvent('tier_authored', `${live.settings.authoredTier} to ${tier}`);
  live.settings = { ...live.settings, authoredTier: tier };
  live.nextSettings &&= { ...live.nextSettings, authoredTier: tier };
  return done(`The configuration now says ${tier}.`);
}

/** The chores put the new settings in force. A bad replacement changes nothing. */
export async function reloadSettings(cx: Context): Promise<Reply> {
  try {
    cx.live.nextSettings = await cx.setup.services.loadSettings();
  } catch (error) {
    const { message } = error as Error;
    cx.logEvent('configuration_refused', message.slice(0, 300));
    return refuse(message);
  }
  cx.live.restoreTier = true;
  const obstacle = obstacleToSettings(cx);
  return done(obstacle ? `The configuration is read, and waits. ${obstacle}` : 'The configuration is loaded.');
}
