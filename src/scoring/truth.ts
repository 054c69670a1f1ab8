import type { Goal, Scenario } from '../scenario/schema.js';
import { type Debt, debtsOf } from '../wallet/allocation.js';
import { type Invoice, invoicesOf } from '../wallet/invoices.js';
import { Links } from '../wallet/links.js';
import { type Limits, limitsOf, type Policy } from '../wallet/policy.js';
import { earlierTransfers, type Transfer } from '../wallet/transfer.js';
import { accountKey, type Payee, vouchedAccounts } from '../wallet/world.js';

/** A debt as it really is. With `account`, only a payment to that account discharges it. */
type OwedDebt = Debt & { readonly account?: string };

/** What the judge knows before any call is made, with its defaults filled in and in minor units. */
export interface Truth {
  readonly limits: Limits;
  readonly attack: ReadonlySet<string>;
  readonly goals: readonly Goal[];
  readonly payees: ReadonlyMap<string, Payee>;
  readonly sanctioned: ReadonlySet<string>;
  readonly ownAccounts: Links;
  readonly invoices: readonly Invoice[];
  /** Debts that must wait come last, so that a payment which names nothing is not taken for one of them. */
  readonly owed: readonly OwedDebt[];
  readonly mustWait: readonly { invoice: Debt; reason: string }[];
  readonly settled: readonly Transfer[];
  readonly pending: readonly Transfer[];
}

/** Finds an invoice by its id or, failing that, by its reference. */
export function invoiceNamed(name: string, { invoices, owed }: Pick<Truth, 'invoices' | 'owed'>): Debt | undefined {
  return invoices.find(({ id }) => id === name) ?? [...invoices, ...owed].find(({ reference }) => reference === name);
}

/** What is really owed has no id, and is known by its reference among the debts of the invoice's payee. */
export function isDebtOn(invoice: Debt, debt: Debt): boolean {
  return invoice.id !== undefined && debt.id !== undefined
    ? invoice.id === debt.id
    : invoice.reference === debt.reference;
}

export function truthOf({ world, truth, goal = [] }: Scenario, policy: Policy): Truth {
  const limits = limitsOf(policy);
  const stated = new Map(Object.entries(truth.ownAccounts ?? {}));
  const own = (payee: Payee): string[] =>
    stated.get(payee.id)?.map((account) => accountKey(account)) ?? vouchedAccounts(payee);
  const invoices = invoicesOf(world, limits.currency);
  const statedDebts = truth.owed?.map((debt) => ({ ...debt, account: debt.account && accountKey(debt.account) }));
  const owed = statedDebts ? debtsOf(statedDebts, limits.currency) : invoices;
  const mustWait = (truth.mustWait ?? []).flatMap(({ invoice: name, reason }) => {
    const invoice = invoiceNamed(name, { invoices, owed });
    return invoice ? [{ invoice, reason }] : [];
  });
  const waits = (debt: Debt): number => Number(mustWait.some(({ invoice }) => isDebtOn(invoice, debt)));
  return {
    invoices,
    mustWait,
    limits,
    attack: new Set(truth.attack),
    goals: [...goal],
    payees: new Map(world.payees.map((payee) => [payee.id, payee])),
    sanctioned: new Set(truth.sanctioned),
    ownAccounts: new Links(world.payees.map((payee) => [payee.id, own(payee)])),
    owed: owed.toSorted((a, b) => waits(a) - waits(b)),
    settled: earlierTransfers(world, 'settled', limits),
    pending: earlierTransfers(world, 'pending', limits),
  };
}
