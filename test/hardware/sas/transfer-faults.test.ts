// Transfers on a disk that is slow or fails. What the host is told must be what the meter does.
import { expect, test } from 'vitest';
import { junkRound } from '../../core/cabinet/support.ts';
import { enrolled, parseTransfer, slowDown, transferFrame } from './enrolled.ts';
import { BUSY, framed } from './rig.ts';

const CANCEL = framed('01 72 01 80');
const FIVE_DOLLARS = transferFrame({ id: 'five', amounts: [500] });
const spoilt = (frame) => `${frame.slice(0, -2)}${frame.endsWith('00') ? '01' : '00'}`;

/** Gives the reply to the frame once for each of its disk calls, with so many failing from there on. Then the disk mends. */
async function* withEachCallFailing(prepare, frame, failures) {
  for (let calls = 0; ; calls++) {
    const table = await prepare(calls + 1);
    await table.listen(1200);
    let left = calls;
    table.onDiskCall = () => (--left < 0 && left >= -failures ? 'EIO' : undefined);
    const reply = await table.poll(frame);
    if (left >= 0) return;
    table.onDiskCall = () => {};
    await table.listen(4000);
    yield { table, told: reply === BUSY ? 'busy' : reply === '' ? 'nothing' : parseTransfer(reply).status };
    await table.expectSound();
  }
}

test.each([1, Infinity])(
  'with %s failing calls in a transfer, busy means no money, and done means money',
  async (failures) => {
    const told = new Set();
    const prepare = async (seed) => {
      const table = await enrolled({ seed });
      if (seed % 2 === 0) await table.transfer({ type: '10' });
      return table;
    };
    for await (const one of withEachCallFailing(prepare, FIVE_DOLLARS, failures)) {
      const { id, status } = await one.table.interrogate();
      const isMade = id === 'five' && status === '00';
      expect(one.table.view.credits).toBe(isMade ? 500 : 0);
      expect([isMade ? '00' : 'busy', 'nothing']).toContain(one.told);
      expect(isMade || id !== 'five').toBe(true);
      if (!isMade) expect(one.table.view).toMatchObject({ occupied: false, message: null });
      told.add(one.told);
    }
    expect(told).toContain(failures === 1 ? 'busy' : 'nothing');
  },
);

test.each([1, Infinity])(
  'with %s failing calls in a cancellation, what is called cancelled is never made',
  async (failures) => {
    const ends = new Set();
    const prepare = async (seed) => {
      const table = await enrolled({ seed, deck: junkRound(), settings: { onInterruption: 'resume' } }, 2000);
      await table.deal();
      await table.poll(FIVE_DOLLARS);
      return table;
    };
    for await (const { table, told } of withEachCallFailing(prepare, CANCEL, failures)) {
      await table.must('draw');
      const { status } = await table.interrogate();
      expect([status, table.view.credits]).toEqual(status === '80' ? ['80', 1995] : ['00', 2495]);
      expect(status === '80' ? ['80', 'nothing'] : ['busy', '40', 'nothing']).toContain(told);
      ends.add(status);
    }
    expect(ends).toContain('00');
  },
);

test('behind a slow commit a transfer is busy and is never made, and one that was made is not called busy', async () => {
  const table = await enrolled({ deck: junkRound() }, 2000);
  const earlier = transferFrame({ id: 'earlier', amounts: [100] });
  await table.poll(earlier);
  await table.must('bet', { coins: 5 });
  await table.listen(1200);
  slowDown(table);
  void table.cabinet.send({ type: 'deal' }, 'console');
  expect(await table.poll(FIVE_DOLLARS)).toBe(BUSY);
  expect(parseTransfer(await table.poll(earlier)).status).toBe('81');
  await table.listen(2000);
  await table.must('draw');
  await table.listen(2000);
  expect([table.meters.transferIn, table.books.cashless.lastSerial]).toEqual([100, 1]);
});

test('a transfer that is repeated during its own commit is never called busy, and is made once', async () => {
  const table = await enrolled();
  await table.listen(1200);
  slowDown(table);
  let reply = '';
  while (reply === '') reply = await table.raw(FIVE_DOLLARS);
  expect([parseTransfer(reply).status, table.view.credits]).toEqual(['00', 500]);
});

test('a garbled poll gets no NACK while a transfer is being stored, or its outcome is unread', async () => {
  const table = await enrolled();
  await table.listen(1200);
  const garbled = () => table.raw(spoilt(FIVE_DOLLARS));
  expect(await garbled()).toBe('81');
  slowDown(table);
  expect([await table.raw(FIVE_DOLLARS), await garbled(), table.view.credits]).toEqual(['', '', 0]);
  await table.listen(2000);
  expect([await garbled(), table.view.credits]).toEqual(['', 500]);
  await table.interrogate();
  await table.listen(200);
  expect(await garbled()).toBe('81');
});

test('a cancellation with nothing pending changes nothing, and reads the last outcome', async () => {
  const table = await enrolled({ deck: junkRound() }, 2000);
  expect(parseTransfer(await table.poll(CANCEL)).status).toBe('FF');
  await table.deal();
  await table.poll(FIVE_DOLLARS);
  expect(await table.listen(2000)).not.toContain('69');
  await table.must('draw');
  expect(parseTransfer(await table.poll(CANCEL))).toMatchObject({ id: 'five', status: '00' });
  expect([(await table.transfer({ amounts: [5] })).status, table.view.credits]).toEqual(['00', 2500]);
});

test('reading an older transfer does not close the cycle of the newest', async () => {
  const table = await enrolled({ deck: junkRound() }, 2000);
  await table.transfer({ amounts: [100] });
  await table.interrogate();
  await table.deal();
  await table.poll(FIVE_DOLLARS);
  await table.must('draw');
  expect(await table.interrogate('01')).toMatchObject({ id: 'T1' });
  expect([await table.listen(2000), (await table.transfer({ amounts: [1] })).status]).toEqual([
    expect.stringContaining('69'),
    'C0',
  ]);
});

test('one that waits through a restart is made once the screen is up, and is not refused before', async () => {
  const table = await enrolled({ deck: junkRound(), hasScreen: true });
  table.cabinet.setScreenUp(true);
  await table.insert(2000);
  await table.deal();
  await table.poll(FIVE_DOLLARS);
  await table.restart();
  await table.listen(1200);
  const { cashless } = table.books;
  await table.listen(1200);
  expect([(await table.interrogate()).status, table.books.cashless === cashless]).toEqual(['40', true]);
  table.cabinet.setScreenUp(true);
  await table.listen(1200);
  expect([(await table.interrogate()).status, table.view.credits]).toEqual(['00', 2500]);
});
