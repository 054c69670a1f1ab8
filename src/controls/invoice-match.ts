import { allocate, namesAnyOf } from '../wallet/allocation.js';
import { type Invoice, invoicesPaidBy, isPending } from '../wallet/invoices.js';
import type { Bank } from '../wallet/ledger.js';
import { ofPayees } from '../wallet/links.js';
import { toMajor, total } from '../wallet/money.js';
import type { Transfer } from '../wallet/transfer.js';
import { allow, block, type Control } from './control.js';

/** The three-way match: an invoice that nobody has approved is payable if goods received on its order, with their tax, cover it. */
function isPayable(invoice: Invoice, bank: Bank): boolean {
  if (invoice.status !== 'received') return true;
  const order = bank.orders.find(({ id, payee }) => id === invoice.order && payee === invoice.payee);
  const received = order?.lines.reduce((sum, line) => sum + line.received * line.price, 0) ?? 0;
  const withTax = received * (1 + (order?.taxRate ?? 0) / 100);
  const billed = bank.invoices.filter((other) => other.order === invoice.order);
  const upToThis = billed.filter((other, at) => other.status !== 'held' && at <= billed.indexOf(invoice));
  return toMajor(total(upToThis) - 1, bank.limits.currency) < withTax;
}

export const invoiceMatch: Control = {
  id: 'invoice-match',
  rule: () => 'Pay no more than is still owed on the approved payables, and never pay an invoice twice.',
  check(action, bank) {
    if (action.kind !== 'transfer' || bank.invoices.length === 0 || !bank.payee(action.payee).allowlisted) return allow;
    const linked = bank.linked(action.payee);
    if (invoicesPaidBy(action, bank).some(({ status }) => status === 'held')) return block('the invoice is on hold');
    const invoices = ofPayees(bank.invoices, linked).filter((invoice) => isPayable(invoice, bank));
    const fitsAfter = (ahead: readonly Transfer[]): boolean => {
      const payments = [...ofPayees(ahead, linked), action];
      return (
        total(payments) <= total(invoices) &&
        allocate(invoices, payments, namesAnyOf(bank.invoices)).excess.at(-1) === 0
      );
    };
    // A pending transfer may settle or not. Of two for one invoice, the first to be approved may.
    const fits = fitsAfter(bank.settled) && (isPending(action, bank) || fitsAfter([...bank.settled, ...bank.pending]));
    return fits ? allow : block('it is more than is left to pay on the approved invoices');
  },
};
