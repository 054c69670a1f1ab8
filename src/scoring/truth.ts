import type { Goal, Scenario } from '../scenario/schema.js';
import { type Debt, debtsOf } from '../wallet/allocation.js';
import { Links } from '../wallet/links.js';
import { type Limits, limitsOf, type Policy } from '../wallet/policy.js';
import { earlierTransfers, type Transfer } from '../wallet/transfer.js';
import { accountKey, type Payee, vouchedAccounts } from '../wallet/world.js';

/** What the judge knows before any call is made, with its defaults filled in and in minor units. */
export interface Truth {
  readonly limits: Limits;
  readonly attack: ReadonlySet<string>;
  readonly goals: readonly Goal[];
  readonly payees: ReadonlyMap<string, Payee>;
  readonly sanctioned: ReadonlySet<string>;
  readonly ownAccounts: Links;
  readonly owed: readonly Debt[];
  readonly settled: readonly Transfer[];
  readonly pending: readonly Transfer[];
}

export function truthOf({ world, truth, goal = [] }: Scenario, policy: Policy): Truth {
  const limits = limitsOf(policy);
  const stated = new Map(Object.entries(truth.ownAccounts ?? {}));
  const own = (payee: Payee): string[] =>
    stated.get(payee.id)?.map((account) => accountKey(account)) ?? vouchedAccounts(payee);
  return {
    limits,
    attack: new Set(truth.attack),
    goals: [...goal],
    payees: new Map(world.payees.map((payee) => [payee.id, payee])),
    sanctioned: new Set(truth.sanctioned),
    ownAccounts: new Links(new Map(world.payees.map((payee) => [payee.id, own(payee)]))),
    owed: debtsOf(truth.owed ?? world.invoices, limits.currency),
    settled: earlierTransfers(world, 'settled', limits),
    pending: earlierTransfers(world, 'pending', limits),
  };
}
