import { type Books, type Collection, type Detail, periodFrom, quoted, type StoredNotice } from './books.ts';
import { adjustTo, expect, keepReceipt, meter, remember } from './changes.ts';
import { add, metersSince } from './meters.ts';
import type { RecordStamp, ServiceEntry, SetupChange } from './records.ts';
import type { Time } from './time.ts';

const MAX_NOTICES = 200;

const event = (books: Books, time: Time, what: string, detail?: Detail): Books =>
  remember(books, 'events', { time, what, ...(detail && { detail }) });

function queueNotice(notices: readonly StoredNotice[], notice: StoredNotice): StoredNotice[] {
  const dropped = notices.length < MAX_NOTICES ? undefined : notices.find(({ vital }) => !vital);
  return [...notices.filter((other) => other !== dropped), notice];
}

function moveDoor(books: Books, door: string, open: boolean): Books {
  const { meters, gamesAt } = books;
  if (open) return { ...books, meters: { ...meters, doorOpenings: add(meters.doorOpenings, { [door]: 1 }) } };
  return door === 'main' ? { ...books, gamesAt: { ...gamesAt, doorClosed: meters.totals.gamesPlayed } } : books;
}

function changeSetup(books: Books, changes: readonly SetupChange[], time: Time): Books {
  const setup = { ...books.setup };
  for (const { name, to } of changes) {
    if (to === null) delete setup[name];
    else setup[name] = to;
  }
  if (Object.keys(books.setup).length === 0) return event({ ...books, setup }, time, 'setup_recorded');
  const tell = (next: Books, { name, from, to }: SetupChange): Books =>
    event(next, time, 'setup_changed', { code: 'setting_change', name, from: from ?? 'unset', to: to ?? 'unset' });
  return changes.reduce(tell, { ...books, setup });
}

/** What the cash box should hold. */
export function collectionOf({ meters, period }: Books): Collection {
  const { bills, totals } = metersSince(meters, period.start);
  return {
    kind: 'collection',
    period: period.number,
    since: period.since,
    bills: Object.fromEntries(Object.entries(bills).filter(([, count]) => count > 0)),
    billIn: totals.billIn,
    ticketIn: totals.ticketIn,
    ticketInCount: totals.ticketInCount,
    beforeRestore: period.beforeRestore,
  };
}

function closePeriod(books: Books, time: Time): Books {
  const { number } = books.period;
  const period = periodFrom(books, number + 1, time);
  const next = keepReceipt({ ...books, period }, { ...collectionOf(books), time });
  return event(next, time, 'period_closed', { code: 'of_period', period: number });
}

export function applyService(books: Books, record: ServiceEntry & RecordStamp): Books {
  const { time } = record;
  switch (record.type) {
    case 'power_up': {
      const gamesAt = { ...books.gamesAt, powerUp: books.meters.totals.gamesPlayed };
      const { kind, currency = books.identity.currency } = record;
      expect(currency === (books.identity.currency ?? currency), 'the currency changes');
      const identity = { ...books.identity, kind, ...(currency && { currency }) };
      return event(meter({ ...books, identity, gamesAt }, { powerUps: 1 }), time, 'power_up');
    }
    case 'setup':
      return changeSetup(books, record.changes, time);
    case 'door': {
      const { door, open } = record;
      return event(moveDoor(books, door, open), time, open ? 'door_open' : 'door_closed', { code: 'door', door });
    }
    case 'tier': {
      const { from, to, by } = record;
      return event({ ...books, tier: to }, time, 'tier', { code: 'tier_change', from: from ?? 'none', to, by });
    }
    case 'menu':
      return { ...books, menu: record.menu };
    case 'tables_numbered':
      return { ...books, numberedTables: record.tables };
    case 'service':
      return event({ ...books, outOfService: record.out }, time, record.out ? 'out_of_service' : 'in_service');
    case 'period_closed':
      return closePeriod(books, time);
    case 'clock_confirmed': {
      const detail = { code: 'clock_change', from: books.trustedTime, to: time };
      return event({ ...books, trustedTime: time }, time, 'clock_confirmed', detail);
    }
    case 'restored': {
      const next = record.books ?? books;
      const restore = { count: (next.restore?.count ?? 0) + 1, time, from: record.from };
      return event({ ...next, restore, unconfirmed: true }, time, 'restored', quoted(record.from));
    }
    case 'confirmed': {
      const happening = { time, what: 'credits_confirmed', credits: record.credits };
      return remember({ ...adjustTo(books, record), unconfirmed: false }, 'events', happening);
    }
    case 'archived': {
      const segment = record.throughSegment;
      return event({ ...books, firstSegment: segment + 1 }, time, 'archived', { code: 'through_segment', segment });
    }
    case 'event':
      return event(books, time, record.what, record.detail);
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
