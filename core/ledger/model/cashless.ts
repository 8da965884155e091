import { type HostCashOut, NO_POOL, type Pool, type Transfer } from '../../money/transfer.ts';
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
  /** Null until the slot host has set it. */
  readonly hostCashOut: HostCashOut | null;
}

export const NO_CASHLESS: Cashless = { lastSerial: 0, latest: null, history: [], pool: NO_POOL, hostCashOut: null };

export const pendingOf = ({ latest }: Cashless): Transfer | null => (latest?.status === 'pending' ? latest : null);

/** Where records are lost, a transfer that was pending may have been made. It must never be made again. */
export const withoutPending = (cashless: Cashless): Cashless =>
  pendingOf(cashless) ? { ...cashless, latest: null } : cashless;
