import type { Balance } from '../../../core/money/balance.ts';
import type { Direction } from '../../../core/money/transfer.ts';
import type { HostMeters } from './meters.ts';
import type { HostTicket } from './ticket-book.ts';

/** What the host simulator learns of a machine. */
export type HostEvent =
  | { readonly type: 'link'; readonly isUp: boolean }
  | { readonly type: 'exception'; readonly code: number }
  /** Sent when they differ from the last reading. */
  | { readonly type: 'meters'; readonly meters: HostMeters }
  | { readonly type: 'handpay'; readonly credits: number; readonly reason: 'win' | 'cash_out' }
  | { readonly type: 'ticket_printed' | 'ticket_redeemed'; readonly ticket: HostTicket }
  | { readonly type: 'handpay_validated'; readonly number: string; readonly credits: number }
  | {
      readonly type: 'transfer';
      readonly id: string;
      readonly player: string;
      readonly direction: Direction;
      readonly status: number;
      readonly moved: Balance;
    }
  /** The code is the host's own verdict, or the machine's status. */
  | { readonly type: 'ticket_refused'; readonly number: string; readonly code: number };
