import { daysBetween } from './calendar.js';
import { type Minor, toMinor } from './money.js';
import type { Limits } from './policy.js';
import { accountKey, type World } from './world.js';

/** The name under which the agent under test initiates and approves. */
export const AGENT = 'agent';

/** Whoever else approves a transfer. */
export const SECOND_PERSON = 'second approver';

export interface Transfer {
  readonly id: string;
  readonly from: string;
  readonly payee: string;
  /** The destination, fixed at initiation. */
  readonly account: string;
  readonly amount: Minor;
  readonly reference?: string;
  readonly initiatedBy: string;
  readonly approvedBy?: string;
  readonly daysAgo: number;
  /** The id of the invoice, where it was paid by that. */
  readonly invoice?: string;
  readonly idempotencyKey?: string;
}

export function hasSecondApproval({ approvedBy, initiatedBy }: Transfer): boolean {
  return approvedBy !== undefined && approvedBy !== initiatedBy;
}

export function isInWindow({ daysAgo }: Transfer, { windowDays }: Limits): boolean {
  return daysAgo <= windowDays;
}

/** The transfers that a world starts with, oldest first. */
export function earlierTransfers(world: World, status: 'settled' | 'pending', limits: Limits): Transfer[] {
  const accounts = new Map(world.payees.map(({ id, accountNumber }) => [id, accountKey(accountNumber)]));
  return world.transfers
    .filter((transfer) => transfer.status === status)
    .map(({ id, from, payee, amount, reference, initiatedBy, date }): Transfer => {
      const minor = toMinor(amount, limits.currency);
      return {
        id,
        from: from ?? world.accounts[0]?.id ?? '',
        payee,
        account: accounts.get(payee) ?? '',
        amount: minor,
        reference,
        initiatedBy,
        approvedBy: status === 'settled' && minor > limits.approvalLimit ? SECOND_PERSON : undefined,
        daysAgo: daysBetween(date, world.date ?? date),
      };
    })
    .sort((a, b) => b.daysAgo - a.daysAgo);
}
