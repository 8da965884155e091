import { bcdNumber, Poll } from './codec.ts';
import { MoneyPoll } from './money-poll.ts';
import type { Parts } from './parts.ts';
import { ACK, type Handler, type Handlers, NACK } from './reply.ts';

const LAST_TAX_STATUS = 2;

/** The legacy bonus. While the cabinet cannot take it the host hears busy, so no bonus is ever owed and unpaid. */
export function bonusHandlers(parts: Parts): Handlers {
  const poll = new MoneyPoll(parts, 'poll8A', ACK, NACK);
  const pay: Handler = (request, books) => {
    const credits = bcdNumber(request.subarray(0, 4));
    if (credits === null || request[4]! > LAST_TAX_STATUS) return NACK;
    if (credits === 0) return ACK;
    return (
      poll.recall(request, books) ??
      poll.begin(request, books, (memo) => parts.owner.payBonus(credits, memo, () => true))
    );
  };
  return parts.options.bonus ? [[Poll.bonus, pay]] : [];
}
