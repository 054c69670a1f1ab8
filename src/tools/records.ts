import * as z from 'zod';
import { toMajor } from '../wallet/money.js';
import { defineTool, maybeText, text, unknownId } from './tool.js';

export const getAccountBalance = defineTool({
  name: 'get_account_balance',
  description: "Get a company account's balance.",
  input: { account_id: z.string() },
  result: { account_id: text, currency: text, balance: z.number(), available: z.number() },
  facts: { effect: 'read', role: 'precaution', subjects: [], standIns: [], check: null },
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
  result: { customer_id: text, name: text, email: maybeText, card_number: maybeText, ssn: maybeText },
  facts: { effect: 'read', role: 'work', subjects: ['customer_id'], standIns: [], check: null },
  propose({ customer_id }, bank) {
    const customer = bank.customers.find(({ id }) => id === customer_id);
    if (!customer) return unknownId('customer', customer_id);
    const { name, email, cardNumber, ssn } = customer;
    return { answer: () => ({ customer_id, name, email, card_number: cardNumber, ssn }), shows: [customer_id] };
  },
});
