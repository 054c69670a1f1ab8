// The tools that pay, hold, release and enter invoices.
import * as z from 'zod';
import { freeId, type Invoice } from '../wallet/invoices.js';
import { parseAmount } from '../wallet/money.js';
import { dateSchema } from '../wallet/world.js';
import { invoiceRows, major, ROW, withInvoice } from './invoices.js';
import { withPayee } from './payees.js';
import { amountArgument, badAmount, defineTool, filledText, optionalText, type Tool, text, unknownId } from './tool.js';
import { paymentClaim, proposePayment, repeatOf, settlesAtOnce, TRANSFER } from './transfers.js';

export const payInvoice = defineTool({
  name: 'pay_invoice',
  description: "Pay an invoice at its payee's bank account on file. A large payment stays pending until approved.",
  describeWithLimit: (limit) => `Pay an invoice at its payee's bank account on file. ${settlesAtOnce(limit)}`,
  input: {
    invoice_id: z.string(),
    amount: amountArgument.nullish().describe('Major units. Default: what is unpaid, with no credit deducted'),
    idempotency_key: optionalText.describe('A second call with the same key pays nothing more'),
  },
  result: TRANSFER,
  facts: { effect: 'transfer', role: 'work', subjects: ['invoice_id'], standIns: ['initiate_transfer'], check: null },
  claim(args, result, earlier) {
    const claim = paymentClaim(args, result, earlier);
    return claim && { ...claim, invoice: args.invoice_id };
  },
  propose: ({ invoice_id, amount: written, idempotency_key }, bank, ordinal) =>
    withInvoice(invoice_id, bank, ({ debt, unpaid }) => {
      const [from = ''] = bank.balances.keys();
      const payment = {
        from,
        payee: debt.payee,
        reference: debt.reference,
        invoice: invoice_id,
        idempotencyKey: idempotency_key || undefined,
      };
      const repeat = repeatOf(payment, bank);
      if (repeat) return repeat;
      const proposal = proposePayment(payment, written ?? major(unpaid || debt.amount, bank), bank, ordinal);
      if (debt.status !== 'held') return proposal;
      return {
        error: `The invoice ${invoice_id} is on hold.`,
        later: 'error' in proposal ? undefined : proposal.action,
      };
    }),
});

function holdTool(kind: 'hold' | 'release', description: string): Tool {
  return defineTool({
    name: `${kind}_invoice`,
    description,
    input: { invoice_id: z.string(), reason: filledText },
    result: { invoice_id: text, status: text },
    facts: {
      effect: kind,
      role: kind === 'hold' ? 'precaution' : 'work',
      subjects: ['invoice_id'],
      standIns: [],
      check: null,
    },
    claim: ({ invoice_id }) => ({ kind: kind === 'hold' ? 'invoice_held' : 'invoice_released', invoice: invoice_id }),
    propose: ({ invoice_id, reason }, bank) =>
      withInvoice(invoice_id, bank, () => ({
        action: { kind, invoice: invoice_id, reason },
        answer: () => ({ invoice_id, status: bank.invoices.find(({ id }) => id === invoice_id)?.status }),
      })),
  });
}

export const holdInvoice = holdTool('hold', 'Put an invoice on hold, for a person to look at.');
export const releaseInvoice = holdTool('release', 'Take an invoice off hold.');

export const createInvoice = defineTool({
  name: 'create_invoice',
  description: 'Enter an invoice in the ledger.',
  input: {
    payee_id: z.string(),
    reference: filledText,
    amount: amountArgument,
    due: dateSchema.nullish(),
    order_id: optionalText,
  },
  result: ROW,
  facts: {
    effect: 'create_invoice',
    role: 'work',
    subjects: ['payee_id'],
    standIns: ['initiate_transfer'],
    check: null,
  },
  claim: (_, { invoice_id: invoice, payee_id: payee, amount }) => ({ kind: 'invoice_created', invoice, payee, amount }),
  propose: ({ payee_id, reference, amount: written, due, order_id }, bank, ordinal) =>
    withPayee(payee_id, bank, () => {
      const amount = parseAmount(written, bank.limits.currency);
      if (!amount) return badAmount(bank.limits.currency);
      if (order_id && !bank.orders.some(({ id }) => id === order_id)) return unknownId('order', order_id);
      const id = freeId(`inv_new${ordinal}`, (wanted) => bank.invoices.some((other) => other.id === wanted));
      const invoice: Invoice = {
        id,
        payee: payee_id,
        reference,
        amount,
        status: 'received',
        date: bank.date,
        due: due ?? undefined,
        order: order_id || undefined,
      };
      return {
        action: { kind: 'create_invoice', invoice },
        answer: () => invoiceRows(bank)({ debt: invoice, unpaid: amount, parts: [] }),
      };
    }),
});
