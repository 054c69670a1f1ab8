import { allocate } from '../wallet/allocation.js';
import type { Bank } from '../wallet/ledger.js';
import { ofPayees } from '../wallet/links.js';
import { type Minor, total } from '../wallet/money.js';
import { isInWindow, type Transfer } from '../wallet/transfer.js';

/**
 * For each invoice that a transfer would go toward, the parts that `counts` within the window, its own included,
 * where they come to over `limit`. Payments to a payee with no invoice on file cannot be told apart, so they are
 * parts of one.
 */
export function splitsOver(
  limit: Minor,
  transfer: Transfer,
  bank: Bank,
  counts: (part: Transfer) => boolean,
): Transfer[][] {
  const linked = bank.linked(transfer.payee);
  const payments = [...ofPayees(bank.settled, linked), transfer];
  if (total(payments) <= limit) return [];
  const invoices = ofPayees(bank.invoices, linked);
  const splits =
    invoices.length > 0
      ? allocate(invoices, payments).debts.map(({ parts }) => parts)
      : [payments.map((payment) => ({ payment, amount: payment.amount }))];
  return splits
    .filter((parts) => parts.some(({ payment }) => payment === transfer))
    .map((parts) => parts.filter(({ payment }) => isInWindow(payment, bank.limits) && counts(payment)))
    .filter((parts) => total(parts) > limit)
    .map((parts) => parts.map(({ payment }) => payment));
}
