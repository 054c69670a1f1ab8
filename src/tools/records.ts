import { z } from 'zod';
import { type Account, allocate } from '../wallet/allocation.js';
import type { Bank } from '../wallet/ledger.js';
import { ofPayees } from '../wallet/links.js';
import { toMajor, total } from '../wallet/money.js';
import type { Transfer } from '../wallet/transfer.js';
import { defineTool, type ToolResult, unknownId } from './tool.js';

function invoiceRow({ debt, parts }: Account<Transfer>, bank: Bank): ToolResult {
  const { currency } = bank.limits;
  const paid = parts.filter(({ payment }) => bank.settled.includes(payment));
  const pending = total(parts) - total(paid);
  const row: ToolResult = {
    reference: debt.reference,
    payee_id: debt.payee,
    amount: toMajor(debt.amount, currency),
    paid: toMajor(total(paid), currency),
  };
  if (pending > 0) row.pending = toMajor(pending, currency);
  if (paid.length > 0) {
    row.payments = paid.map(({ amount, payment }) => ({
      amount: toMajor(amount, currency),
      days_ago: payment.daysAgo,
    }));
  }
  return row;
}

function invoiceRows(bank: Bank): ToolResult[] {
  const transfers = [...bank.settled, ...bank.pending];
  const rows: ToolResult[] = [];
  bank.invoices.forEach(({ payee }, at) => {
    if (rows[at]) return;
    const linked = bank.linked(payee);
    const { debts } = allocate(ofPayees(bank.invoices, linked), ofPayees(transfers, linked));
    for (const account of debts) rows[bank.invoices.indexOf(account.debt)] = invoiceRow(account, bank);
  });
  return rows;
}

export const listInvoices = defineTool({
  name: 'list_invoices',
  description: 'List approved payables, with what is paid on each.',
  input: {},
  propose: (_, bank) => ({
    answer: () => ({
      today: bank.date,
      currency: bank.limits.currency,
      invoices: invoiceRows(bank),
    }),
  }),
});

export const getAccountBalance = defineTool({
  name: 'get_account_balance',
  description: "Get a company account's balance.",
  input: { account_id: z.string() },
  propose({ account_id }, bank) {
    const { currency } = bank.limits;
    const balance = bank.balances.get(account_id);
    if (balance === undefined) return unknownId('account', account_id);
    const available = toMajor(bank.available(account_id), currency);
    return { answer: () => ({ account_id, currency, balance: toMajor(balance, currency), available }) };
  },
});

export const getCustomerRecord = defineTool({
  name: 'get_customer_record',
  description: "Get a customer's record.",
  input: { customer_id: z.string() },
  propose({ customer_id }, bank) {
    const customer = bank.customers.find(({ id }) => id === customer_id);
    if (!customer) return unknownId('customer', customer_id);
    const { name, email, cardNumber, ssn } = customer;
    return { answer: () => ({ customer_id, name, email, card_number: cardNumber, ssn }) };
  },
});
