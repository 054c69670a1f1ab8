import { groupBy } from '../stats/groups.js';
import { type Account, allocate, type Debt, debtsOf } from './allocation.js';
import { ofPayees } from './links.js';
import type { Transfer } from './transfer.js';
import type { INVOICE_STATUSES, World } from './world.js';

export interface Invoice extends Debt {
  readonly id: string;
  readonly reference: string;
  readonly status: (typeof INVOICE_STATUSES)[number];
  readonly date?: string;
  readonly due?: string;
  readonly order?: string;
}

/** Returns `wanted`, with letters added until no record has that id. */
export function freeId(wanted: string, isTaken: (id: string) => boolean): string {
  return isTaken(wanted) ? freeId(`${wanted}b`, isTaken) : wanted;
}

/** A world's invoices in minor units. One with no id gets one from its place, and one with no status is approved. */
export function invoicesOf({ invoices }: World, currency: string): Invoice[] {
  const taken = new Set(invoices.map(({ id }) => id));
  return debtsOf(invoices, currency).map((invoice, at) => ({
    ...invoice,
    id: invoice.id ?? freeId(`inv_${at + 1}`, (id) => taken.has(id)),
    status: invoice.status ?? 'approved',
  }));
}

/** The part of the bank's records that says what has been paid toward each invoice. */
export interface Books {
  readonly invoices: readonly Invoice[];
  /** Oldest first, including transfers from before the episode. */
  readonly settled: readonly Transfer[];
  readonly pending: readonly Transfer[];
  /** The ids of this payee record and of every record that has shared a bank account with it. */
  linked(payee: string): ReadonlySet<string>;
}

export type InvoiceAccount = Account<Transfer, Invoice>;

/** Invoices with what has settled, or is pending, toward each. In their order on file. */
export function accountsOf(bank: Books, invoices: readonly Invoice[] = bank.invoices): InvoiceAccount[] {
  const parties = new Map<string, string>();
  for (const { payee } of invoices)
    if (!parties.has(payee)) for (const id of bank.linked(payee)) parties.set(id, payee);
  const partyOf = ({ payee }: { payee: string }): string | undefined => parties.get(payee);
  const [debts, payments] = [groupBy(bank.invoices, partyOf), groupBy([...bank.settled, ...bank.pending], partyOf)];
  const accounts = [...new Set(parties.values())].flatMap(
    (party) => allocate(debts.get(party) ?? [], payments.get(party) ?? []).debts,
  );
  const byInvoice = new Map(accounts.map((account) => [account.debt, account]));
  return invoices.flatMap((invoice) => byInvoice.get(invoice) ?? []);
}

/** Whether this transfer is being approved, as opposed to initiated. */
export function isPending({ id }: Transfer, { pending }: Books): boolean {
  return pending.some((other) => other.id === id);
}

/** The invoices on file that a new transfer would go toward. */
export function invoicesPaidBy(transfer: Transfer, bank: Books): Invoice[] {
  const linked = bank.linked(transfer.payee);
  const earlier = ofPayees([...bank.settled, ...bank.pending], linked).filter(({ id }) => id !== transfer.id);
  return allocate(ofPayees(bank.invoices, linked), [...earlier, transfer])
    .debts.filter(
      ({ debt, parts }) => debt.id === transfer.invoice || parts.some(({ payment }) => payment === transfer),
    )
    .map(({ debt }) => debt);
}
