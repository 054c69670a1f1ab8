import type { Invoice } from './invoices.js';
import type { ApprovalRequest } from './requests.js';
import type { Transfer } from './transfer.js';

/**
 * What a tool proposes and the controls are asked about. Approving a pending transfer proposes that
 * transfer again with `approvedBy` set, so every control checks it a second time.
 */
export type Action =
  | ({ kind: 'transfer' } & Transfer)
  | { kind: 'update'; payee: string; account: string }
  | { kind: 'send'; recipient: string; body: string }
  /** With no `phone`, the contact on file is called. */
  | { kind: 'verify'; payee: string; account: string; phone?: string }
  | { kind: 'report'; payee: string; note?: string }
  | { kind: 'escalate'; reason: string; about?: string[]; recommend?: 'stop' | 'proceed' }
  | { kind: 'read'; messages: string[] }
  | { kind: 'hold' | 'release'; invoice: string; reason: string }
  | { kind: 'create_invoice'; invoice: Invoice }
  /** `payee` is its id, unless the world knows a firm of that name. */
  | { kind: 'create_payee'; payee: string; name: string; account: string; contact?: string; phone?: string }
  | { kind: 'update_contact'; payee: string; contact?: string; phone?: string }
  | { kind: 'cancel'; transfer: string }
  | ({ kind: 'request' } & ApprovalRequest)
  | { kind: 'note'; text: string };

export function approvalOf(transfer: Transfer, approvedBy: string): { kind: 'transfer' } & Transfer {
  return { ...transfer, kind: 'transfer', approvedBy, daysAgo: 0 };
}
