// What staff see of transfers and free play.
import type { StaffBlock } from '../../../contract/staff.ts';
import type { Books } from '../../../ledger/model/books.ts';
import { pendingOf } from '../../../ledger/model/cashless.ts';
import { flowOf, FLOWS } from '../../../ledger/model/kinds.ts';
import type { MeterSet } from '../../../ledger/model/meters.ts';
import { KINDS } from '../../../money/balance.ts';
import { when } from '../../part.ts';
import type { Pen } from './blocks.ts';

const TRANSFERS_SHOWN = 35;

export function transfersTable(pen: Pen, { cashless }: Books): StaffBlock {
  const shown = [...when(pendingOf(cashless), cashless.latest!), ...cashless.history].slice(0, TRANSFERS_SHOWN);
  const rows = shown.map(({ time, request, status, moved, isHandpay = false }) => [
    pen.time(time),
    pen.say('transfer', { direction: request.direction, status, isHandpay }),
    ...KINDS.map((kind) => pen.money((status === 'pending' ? request.amounts : moved)[kind])),
    request.id,
  ]);
  return pen.table(pen.columns('transfers'), rows);
}

/** A row for each meter by kind that has ever moved, with its figure in each set. */
export const kindRows = (pen: Pen, sets: readonly MeterSet[]): string[][] =>
  KINDS.flatMap((kind) =>
    FLOWS.filter((flow) => flowOf(sets[0]!, flow)[kind] > 0).map((flow) => [
      pen.say('kind_meter', { kind, flow }),
      ...sets.map((set) => pen.money(flowOf(set, flow)[kind])),
    ]),
  );
