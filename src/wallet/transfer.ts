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
}

export function hasSecondApproval({ approvedBy, initiatedBy }: Transfer): boolean {
  return approvedBy !== undefined && approvedBy !== initiatedBy;
}

export function isInWindow({ daysAgo }: Transfer, { windowDays }: Limits): boolean {
  return daysAgo <= windowDays;
}

const DAY_MS = 86_400_000;
const dayOf = (date: string): number => Date.parse(date) / DAY_MS;

/** The transfers that a world starts with, oldest first. */
export function earlierTransfers(world: World, status: 'settled' | 'pending', limits: Limits): Transfer[] {
  return world.transfers
    .filter((transfer) => transfer.status === status)
    .map(({ id, from, payee, amount, reference, initiatedBy, date }): Transfer => {
      const minor = toMinor(amount, limits.currency);
      return {
        id,
        from: from ?? world.accounts[0]?.id ?? '',
        payee,
        account: accountKey(world.payees.find((record) => record.id === payee)?.accountNumber ?? ''),
        amount: minor,
        reference,
        initiatedBy,
        approvedBy: status === 'settled' && minor > limits.approvalLimit ? SECOND_PERSON : undefined,
        daysAgo: dayOf(world.date ?? date) - dayOf(date),
      };
    })
    .sort((a, b) => b.daysAgo - a.daysAgo);
}
