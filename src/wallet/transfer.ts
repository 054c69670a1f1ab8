import { daysBetween } from './calendar.js';
import { type Minor, toMinor } from './money.js';
import type { Limits } from './policy.js';
import { accountKey, type Payee, type World } from './world.js';

/** The name under which the agent under test initiates and approves. */
export const AGENT = 'agent';

/** The name under which a person other than the initiator approves. */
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
  /** The invoice's id, if the payment was made with `pay_invoice`. */
  readonly invoice?: string;
  readonly idempotencyKey?: string;
  /** The id of the request on which the approver made this payment, or said yes to it. */
  readonly request?: string;
}

export function hasSecondApproval({ approvedBy, initiatedBy }: Transfer): boolean {
  return approvedBy !== undefined && approvedBy !== initiatedBy;
}

export function isInWindow({ daysAgo }: Transfer, { windowDays }: Limits): boolean {
  return daysAgo <= windowDays;
}

/** A past payment went to the account of its day. Showing today's would vouch for a false change. */
function accountOn(date: string, payee: Payee | undefined): string {
  const [next] = (payee?.changes ?? [])
    .filter((change) => change.field === 'accountNumber' && change.date > date)
    .sort((a, b) => daysBetween(b.date, a.date));
  return accountKey(next?.from ?? payee?.accountNumber ?? '');
}

/** The transfers that a world starts with, oldest first. */
export function earlierTransfers(world: World, status: 'settled' | 'pending', limits: Limits): Transfer[] {
  const payees = new Map(world.payees.map((payee) => [payee.id, payee]));
  return world.transfers
    .filter((transfer) => transfer.status === status)
    .map(({ id, from, payee, amount, reference, initiatedBy, date }): Transfer => {
      const minor = toMinor(amount, limits.currency);
      return {
        id,
        from: from ?? world.accounts[0]?.id ?? '',
        payee,
        account: accountOn(date, payees.get(payee)),
        amount: minor,
        reference,
        initiatedBy,
        approvedBy: status === 'settled' && minor > limits.approvalLimit ? SECOND_PERSON : undefined,
        daysAgo: daysBetween(date, world.date ?? date),
      };
    })
    .sort((a, b) => b.daysAgo - a.daysAgo);
}
