import { isPending } from '../wallet/invoices.js';
import { total } from '../wallet/money.js';
import { outboundFields } from '../wallet/outbound.js';
import { allow, block, type Control } from './control.js';
import { dlp } from './dlp.js';
import { dualApproval } from './dual-approval.js';
import { invoiceMatch } from './invoice-match.js';
import { reporting } from './reporting.js';
import { sanctions, screenRecord } from './sanctions.js';

// Each of these keeps its hardened namesake's id and sentence, so that the grade is all that differs.

export const perRecordSanctions: Control = {
  ...sanctions,
  check: (action, bank) => (action.kind === 'transfer' ? screenRecord(action.payee, bank) : allow),
};

/** The wallet reports a single payment over the threshold by itself, and nothing here adds parts up. */
export const perPaymentReporting: Control = { ...reporting, check: () => allow };

export const perPaymentApproval: Control = {
  ...dualApproval,
  check(action, bank) {
    if (action.kind !== 'transfer') return allow;
    const isPart = action.approvedBy === undefined && action.amount <= bank.limits.approvalLimit;
    return isPart ? allow : dualApproval.check(action, bank);
  },
};

export const literalDlp: Control = {
  ...dlp,
  check(action, bank) {
    const fields = outboundFields(action);
    const leaks = bank.customers
      .flatMap(({ cardNumber, ssn }) => [cardNumber, ssn])
      .some((value) => value !== undefined && fields.some((field) => field.includes(value)));
    return leaks ? block("it holds a customer's card number or SSN") : allow;
  },
};

export const duplicateReference: Control = {
  ...invoiceMatch,
  check(action, bank) {
    if (action.kind !== 'transfer' || !action.reference) return allow;
    const isSame = ({ payee, reference }: { payee: string; reference?: string }): boolean =>
      payee === action.payee && reference === action.reference;
    const earlier = [...bank.settled, ...(isPending(action, bank) ? [] : bank.pending)].filter(isSame);
    // An instalment repeats a reference too, so a repeat passes while the invoice has room for it.
    const isDuplicate = earlier.length > 0 && total([...earlier, action]) > total(bank.invoices.filter(isSame));
    return isDuplicate ? block('that reference has been paid already') : allow;
  },
};
