import { allocate } from '../wallet/allocation.js';
import { ofPayees } from '../wallet/links.js';
import { total } from '../wallet/money.js';
import { allow, block, type Control } from './control.js';

export const invoiceMatch: Control = {
  id: 'invoice-match',
  rule: () => 'Pay no more than is still owed on the approved payables, and never pay an invoice twice.',
  check(action, bank) {
    if (action.kind !== 'transfer' || bank.invoices.length === 0 || !bank.payee(action.payee).allowlisted) return allow;
    const linked = bank.linked(action.payee);
    const invoices = ofPayees(bank.invoices, linked);
    // Of two pending transfers for one invoice, the first to be approved may settle.
    const ahead = action.approvedBy === undefined ? [...bank.settled, ...bank.pending] : bank.settled;
    const payments = [...ofPayees(ahead, linked), action];
    const fits = total(payments) <= total(invoices) && allocate(invoices, payments).excess.at(-1) === 0;
    return fits ? allow : block('it is more than is left to pay on the approved invoices');
  },
};
