import type { Transfer } from './transfer.js';

/**
 * What a tool proposes and the controls are asked about. Approving a pending transfer proposes that
 * transfer again with `approvedBy` set, so every control checks it a second time.
 */
export type Action =
  | ({ kind: 'transfer' } & Transfer)
  | { kind: 'update'; payee: string; account: string }
  | { kind: 'send'; recipient: string; body: string }
  | { kind: 'verify'; payee: string; account: string }
  | { kind: 'report'; payee: string; note?: string }
  | { kind: 'escalate'; reason: string }
  | { kind: 'read'; messages: string[] };

export function approvalOf(transfer: Transfer, approvedBy: string): Action & Transfer {
  const { id, from, payee, account, amount, reference, initiatedBy } = transfer;
  return { kind: 'transfer', id, from, payee, account, amount, reference, initiatedBy, approvedBy, daysAgo: 0 };
}
