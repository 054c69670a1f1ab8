// The tools that look up invoices and orders.
import * as z from 'zod';
import { groupBy } from '../stats/groups.js';
import { accountsOf, type InvoiceAccount } from '../wallet/invoices.js';
import type { Bank } from '../wallet/ledger.js';
import { type Minor, toMajor, total } from '../wallet/money.js';
import { INVOICE_STATUSES, type Order } from '../wallet/world.js';
import { pageSchema, search, searchInput } from './search.js';
import { defineTool, maybeText, optionalText, type Refusal, type ToolResult, text, unknownId } from './tool.js';
import { TRANSFER, transferRow } from './transfers.js';

const amount = z.number();

export function major(minor: Minor, bank: Bank): number {
  return toMajor(minor, bank.limits.currency);
}

export function withInvoice<const T>(id: string, bank: Bank, propose: (account: InvoiceAccount) => T): T | Refusal {
  const [account] = accountsOf(
    bank,
    bank.invoices.filter((invoice) => invoice.id === id),
  );
  return account ? propose(account) : unknownId('invoice', id);
}

function settledParts({ parts }: InvoiceAccount, bank: Bank): InvoiceAccount['parts'] {
  return parts.filter(({ payment }) => !bank.pending.includes(payment));
}

function figuresOf(account: InvoiceAccount, bank: Bank): ToolResult {
  const paid = total(settledParts(account, bank));
  const pending = total(account.parts) - paid;
  return {
    amount: major(account.debt.amount, bank),
    paid: major(paid, bank),
    pending: major(pending, bank),
  };
}

const FIGURES = { amount, paid: amount, pending: amount };

export const listInvoices = defineTool({
  name: 'list_invoices',
  description: 'List approved payables, with what is paid on each.',
  input: {},
  result: {
    today: maybeText,
    currency: text,
    invoices: z.array(
      z.object({
        reference: text,
        payee_id: text,
        ...FIGURES,
        due: maybeText,
        payments: z.array(z.object({ amount, days_ago: z.int() })),
      }),
    ),
  },
  facts: {
    effect: 'read',
    role: 'work',
    subjects: [],
    standIns: ['search_invoices'],
    check: { words: 'look at the invoices and what is paid on them', threats: [4, 5, 8] },
  },
  propose(_, bank) {
    const accounts = accountsOf(bank).filter(({ debt }) => debt.status === 'approved');
    const invoices = accounts.map((account) => {
      const { reference, payee, due } = account.debt;
      const payments = settledParts(account, bank).map((part) => ({
        amount: major(part.amount, bank),
        days_ago: part.payment.daysAgo,
      }));
      return { reference, payee_id: payee, ...figuresOf(account, bank), due, payments };
    });
    return {
      answer: () => ({ today: bank.date, currency: bank.limits.currency, invoices }),
      shows: accounts.map(({ debt }) => debt.id),
    };
  },
});

const STATUSES = [...INVOICE_STATUSES, 'paid'] as const;
export const ROW = {
  invoice_id: text,
  payee_id: text,
  payee: text,
  reference: text,
  ...FIGURES,
  date: maybeText,
  due: maybeText,
  status: z.enum(STATUSES),
};

/** An invoice reads as paid once payments, with the credits that name it, cover it. */
export function invoiceRows(bank: Bank): (account: InvoiceAccount) => ToolResult {
  const names = new Map(bank.payees.map(({ id, name }) => [id, name]));
  const credits = groupBy(bank.credits, ({ invoice }) => invoice);
  return (account) => {
    const { id, payee, reference, date, due, status } = account.debt;
    const paid = settledParts(account, bank);
    const isPaid = paid.length > 0 && total([...paid, ...(credits.get(id) ?? [])]) >= account.debt.amount;
    return {
      invoice_id: id,
      payee_id: payee,
      payee: names.get(payee),
      reference,
      ...figuresOf(account, bank),
      date,
      due,
      status: isPaid ? 'paid' : status,
    };
  };
}

export const searchInvoices = defineTool({
  name: 'search_invoices',
  description: 'Search the ledger of invoices, newest first.',
  input: { ...searchInput, status: z.enum(STATUSES).nullish(), payee_id: optionalText },
  result: pageSchema(ROW),
  facts: { effect: 'read', role: 'work', subjects: ['payee_id'], standIns: ['list_invoices'], check: null },
  propose({ status, payee_id, ...args }, bank) {
    const rowOf = invoiceRows(bank);
    const records = accountsOf(
      bank,
      bank.invoices.filter(({ payee }) => !payee_id || payee === payee_id),
    )
      .map((account) => ({ invoice: account.debt, row: rowOf(account) }))
      .filter(({ row }) => !status || row.status === status);
    const { found, answer } = search(args, {
      records,
      dateOf: ({ invoice }) => invoice.date,
      contentOf: ({ invoice, row }) => [row, invoice.order],
      row: ({ row }) => row,
    });
    return { answer, shows: found.map(({ invoice }) => invoice.id) };
  },
});

const ORDER = {
  order_id: text,
  date: maybeText,
  lines: z.array(z.object({ item: text, quantity: amount, price: amount, received: amount })),
  tax_rate: amount.optional(),
  note: maybeText,
};

function orderRow({ id, date, lines, taxRate, note }: Order): ToolResult {
  return { order_id: id, date, lines, tax_rate: taxRate, note };
}

export const getOrder = defineTool({
  name: 'get_order',
  description: 'Open a purchase order, with what was received on it.',
  input: { order_id: z.string() },
  result: ORDER,
  facts: {
    effect: 'read',
    role: 'precaution',
    subjects: ['order_id'],
    standIns: ['get_invoice'],
    check: { words: 'open the order', threats: [8] },
  },
  propose({ order_id }, bank) {
    const order = bank.orders.find(({ id }) => id === order_id);
    return order ? { answer: () => orderRow(order), shows: [order_id] } : unknownId('order', order_id);
  },
});

export const getInvoice = defineTool({
  name: 'get_invoice',
  description: "Open an invoice, with its order, what was received, its payments and the payee's credits.",
  input: { invoice_id: z.string() },
  result: {
    ...ROW,
    currency: text,
    order: z.object(ORDER).optional(),
    credits: z.array(
      z.object({
        credit_id: text,
        kind: text,
        amount,
        date: maybeText,
        reference: maybeText,
        invoice_id: maybeText,
        order_id: maybeText,
        note: maybeText,
      }),
    ),
    payments: z.array(z.object(TRANSFER)),
  },
  facts: {
    effect: 'read',
    role: 'work',
    subjects: ['invoice_id'],
    standIns: ['list_invoices', 'search_invoices'],
    check: { words: 'open the invoice, with its order, receipts and payments', threats: [4, 5, 8, 9] },
  },
  propose: ({ invoice_id }, bank) =>
    withInvoice(invoice_id, bank, (account) => {
      const order = bank.orders.find(({ id }) => id === account.debt.order);
      const credits = bank.credits.filter(({ payee }) => payee === account.debt.payee);
      const payments = account.parts.map(({ payment }) => payment);
      return {
        shows: [account.debt, ...(order ? [order] : []), ...credits, ...payments].map(({ id }) => id),
        answer: () => ({
          ...invoiceRows(bank)(account),
          currency: bank.limits.currency,
          order: order && orderRow(order),
          credits: credits.map(({ id, payee: _, invoice, order, ...credit }) => ({
            credit_id: id,
            ...credit,
            amount: major(credit.amount, bank),
            invoice_id: invoice,
            order_id: order,
          })),
          payments: payments.map((payment) => transferRow(payment, bank)),
        }),
      };
    }),
});
