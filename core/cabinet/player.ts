import type { PlayerCommand, Reply, Source } from '../contract/command.ts';
import { type Button, BUTTONS } from '../contract/deck.ts';
import { MAX_COINS } from '../game/rules.ts';
import { cashOut } from './cash-out.ts';
import { type Context, DONE, refuse } from './context.ts';
import { obstacleTo } from './locks.ts';
import { dealRound, drawRound, toggleHolds } from './play.ts';
import { chooseDenomination, chooseGame, chooseHands, loadCoins, switchFeature } from './selection.ts';

async function dealOrDraw(cx: Context, source: Source): Promise<Reply> {
  const { live, books, setup } = cx;
  if (books.stake && setup.hasScreen && live.shownRound < books.stake.round) {
    // Nobody may draw to cards that they have not seen.
    live.shownRound = books.stake.round;
    live.hurry++;
    return DONE;
  }
  if (books.stake) return obeyPlayer(cx, { type: 'draw' }, source);
  if (live.coins > 0) return dealRound(cx);
  live.coins = live.rebet;
  const reply = await dealRound(cx);
  if (!reply.ok) live.coins = 0;
  return reply;
}

async function press(cx: Context, button: Button, source: Source): Promise<Reply> {
  const { live } = cx;
  const send = (command: PlayerCommand): Promise<Reply> => obeyPlayer(cx, command, source);
  switch (button) {
    case 'deal_draw':
      return dealOrDraw(cx, source);
    case 'bet_one':
      return betweenRounds(cx, () => loadCoins(cx, (live.coins % MAX_COINS) + 1));
    case 'bet_max': {
      const reply = await send({ type: 'bet', coins: MAX_COINS });
      return reply.ok ? dealRound(cx) : reply;
    }
    case 'feature':
      return send({ type: 'feature', on: !live.feature });
    case 'cash_out':
      return send({ type: 'cash_out' });
    case 'service':
      return toggleServiceLamp(cx);
    default:
      return send({ type: 'hold', positions: [BUTTONS.indexOf(button) + 1] });
  }
}

/** It works under every lock, since that is when it is wanted. */
export function toggleServiceLamp(cx: Context): Reply {
  cx.live.serviceLamp = !cx.live.serviceLamp;
  cx.tellSlotHost({ kind: 'service_lamp', on: cx.live.serviceLamp });
  return DONE;
}

function betweenRounds(cx: Context, change: () => Reply): Reply {
  const obstacle = obstacleTo(cx, 'play') ?? (cx.books.stake ? 'Finish this hand first.' : null);
  return obstacle ? refuse(obstacle) : change();
}

export async function obeyPlayer(cx: Context, command: PlayerCommand, source: Source): Promise<Reply> {
  const { live } = cx;
  switch (command.type) {
    case 'sit':
      return DONE;
    case 'game':
      return betweenRounds(cx, () => chooseGame(cx, command.game));
    case 'denomination':
      return betweenRounds(cx, () => chooseDenomination(cx, command.credits));
    case 'hands':
      return betweenRounds(cx, () => chooseHands(cx, command.hands));
    case 'bet':
      return betweenRounds(cx, () => loadCoins(cx, live.coins + command.coins));
    case 'rebet':
      return betweenRounds(cx, () => loadCoins(cx, live.rebet));
    case 'bet_clear':
      return betweenRounds(cx, () => loadCoins(cx, 0));
    case 'feature':
      return betweenRounds(cx, () => switchFeature(cx, command.on));
    case 'deal':
      return dealRound(cx);
    case 'hold': {
      const obstacle = obstacleTo(cx, 'play');
      return obstacle ? refuse(obstacle) : toggleHolds(cx, command.positions, source);
    }
    case 'draw': {
      const obstacle = live.frozen && cx.store.isReady ? null : obstacleTo(cx, 'play');
      return obstacle ? refuse(obstacle) : drawRound(cx, source);
    }
    case 'cash_out': {
      const obstacle = obstacleTo(cx, 'cash_out');
      return obstacle ? refuse(obstacle) : cashOut(cx);
    }
    case 'press':
      return press(cx, command.button, source);
  }
}
