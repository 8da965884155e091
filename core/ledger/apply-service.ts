import type { Books, StoredNotice } from './books.ts';
import { adjustTo, meter, remember } from './changes.ts';
import { add } from './meters.ts';
import type { RecordStamp, ServiceEntry } from './records.ts';

const MAX_NOTICES = 200;

function queueNotice(notices: readonly StoredNotice[], notice: StoredNotice): StoredNotice[] {
  const dropped = notices.length < MAX_NOTICES ? undefined : notices.find(({ vital }) => !vital);
  return [...notices.filter((other) => other !== dropped), notice];
}

function moveDoor(books: Books, door: string, open: boolean): Books {
  const { meters, gamesAt } = books;
  if (open) return { ...books, meters: { ...meters, doorOpenings: add(meters.doorOpenings, { [door]: 1 }) } };
  return door === 'main' ? { ...books, gamesAt: { ...gamesAt, doorClosed: meters.totals.gamesPlayed } } : books;
}

export function applyService(books: Books, record: ServiceEntry & RecordStamp): Books {
  const { time } = record;
  const event = (next: Books, what: string, detail = ''): Books =>
    remember(next, 'events', { time, what, ...(detail && { detail }) });

  switch (record.type) {
    case 'power_up': {
      const gamesAt = { ...books.gamesAt, powerUp: books.meters.totals.gamesPlayed };
      const identity = { ...books.identity, kind: record.kind };
      return event(meter({ ...books, identity, gamesAt }, { powerUps: 1 }), 'power_up');
    }
    case 'door':
      return event(moveDoor(books, record.door, record.open), record.open ? 'door_open' : 'door_closed', record.door);
    case 'tier':
      return event({ ...books, tier: record.to }, 'tier', `${record.from ?? 'none'} to ${record.to}, by ${record.by}`);
    case 'service':
      return event({ ...books, outOfService: record.out }, record.out ? 'out_of_service' : 'in_service');
    case 'period_closed': {
      const period = { number: books.period.number + 1, since: time, start: books.meters };
      return event({ ...books, period }, 'period_closed', `period ${books.period.number}`);
    }
    case 'restored':
      return event({ ...books, unconfirmed: true }, 'restored', record.from);
    case 'confirmed': {
      const happening = { time, what: 'credits_confirmed', credits: record.credits };
      return remember({ ...adjustTo(books, record), unconfirmed: false }, 'events', happening);
    }
    case 'archived':
      return event({ ...books, firstSegment: record.throughSegment + 1 }, 'archived', `${record.throughSegment}`);
    case 'event':
      return event(books, record.what, record.detail);
    case 'validator_memo':
      return { ...books, validatorMemo: record.memo };
    case 'slot_memo':
      return {
        ...books,
        slotMemory: { ...books.slotMemory, ...record.set },
        notices: books.notices.filter(({ id }) => id > record.noticesThrough),
      };
    case 'notice': {
      const notice = { id: books.lastNoticeId + 1, time, body: record.body, vital: record.vital };
      return { ...books, notices: queueNotice(books.notices, notice), lastNoticeId: notice.id };
    }
  }
}
