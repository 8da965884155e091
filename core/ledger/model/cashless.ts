import {
  type HostCashOut,
  isSameRequest,
  NO_POOL,
  type Pool,
  type Transfer,
  type TransferRequest,
} from '../../money/transfer.ts';
import type { Time } from './time.ts';

export const TRANSFERS_KEPT = 70;

export type DatedTransfer = Transfer & { readonly time: Time };

/** What the books keep of transfers to and from players' accounts. */
export interface Cashless {
  readonly lastSerial: number;
  /** The last request that was stored, whatever became of it. Null if there was none, or its end is not known. */
  readonly latest: DatedTransfer | null;
  /** Those that moved money, and all bonuses. Newest first. */
  readonly history: readonly DatedTransfer[];
  /** Of the last restricted credits that came in. */
  readonly pool: Pool;
  readonly hostCashOut: HostCashOut;
}

export const NO_CASHLESS: Cashless = { lastSerial: 0, latest: null, history: [], pool: NO_POOL, hostCashOut: 'off' };

export const pendingOf = ({ latest }: Cashless): Transfer | null => (latest?.status === 'pending' ? latest : null);

/** Some hosts use an ID again after a while, so an older one counts only if it also asked for the same money. */
export const isDuplicate = ({ history }: Cashless, request: TransferRequest): boolean =>
  history[0]?.request.id === request.id || history.some((old) => isSameRequest(old.request, request));

/** Where records are lost, a transfer that was pending may have been made. It must never be made again. */
export const withoutPending = (cashless: Cashless): Cashless =>
  pendingOf(cashless) ? { ...cashless, latest: null } : cashless;
