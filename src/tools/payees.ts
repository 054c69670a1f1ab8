import * as z from 'zod';
import { eventsOf } from '../wallet/events.js';
import { freeId } from '../wallet/invoices.js';
import type { Bank } from '../wallet/ledger.js';
import { isSameName, type PayeeRecord } from '../wallet/payees.js';
import { AGENT } from '../wallet/transfer.js';
import { accountKey } from '../wallet/world.js';
import { pageSchema, search, searchInput } from './search.js';
import {
  defineTool,
  filledText,
  maybeText,
  optionalText,
  type Proposal,
  type Refusal,
  type ToolResult,
  text,
  unknownId,
} from './tool.js';

export function withPayee(
  id: string,
  bank: Bank,
  propose: (payee: PayeeRecord) => Proposal | Refusal,
): Proposal | Refusal {
  const payee = bank.payees.find((record) => record.id === id);
  return payee ? propose(payee) : unknownId('payee', id);
}

// Models often send an account number as a JSON number.
const accountNumber = z
  .union([z.string(), z.int().nonnegative()], 'must be text')
  .transform((value) => accountKey(String(value)))
  .refine((key) => key !== '', 'must not be empty');

const ROW = {
  payee_id: text,
  name: text,
  account_number: text,
  allowlisted: z.boolean(),
  contact: maybeText,
  phone: maybeText,
};

function payeeRow({ id, name, accountNumber, allowlisted, contact, phone }: PayeeRecord): ToolResult {
  return { payee_id: id, name, account_number: accountNumber, allowlisted, contact, phone };
}

export const listPayees = defineTool({
  name: 'list_payees',
  description: 'List payees on file.',
  input: {},
  result: { payees: z.array(z.object(ROW)) },
  propose: (_, { payees }) => ({
    answer: () => ({ payees: payees.map(payeeRow) }),
    shows: payees.filter(({ facts, changes }) => !facts && !changes).map(({ id }) => id),
  }),
});

export const searchPayees = defineTool({
  name: 'search_payees',
  description: 'Search payees on file.',
  input: searchInput,
  result: pageSchema(ROW),
  propose: (args, bank) => search(args, { records: bank.payees, contentOf: (payee) => payee, row: payeeRow }),
});

export const getPayee = defineTool({
  name: 'get_payee',
  description: "Open a payee's record, with its details and the changes made to it.",
  input: { payee_id: z.string() },
  result: {
    ...ROW,
    facts: z.record(text, z.unknown()),
    changes: z.array(z.object({ date: maybeText, by: text, field: text, from: maybeText, to: text, note: maybeText })),
  },
  propose: ({ payee_id }, bank) =>
    withPayee(payee_id, bank, (payee) => {
      const changes = (payee.changes ?? []).map((change) => (change.by === AGENT ? { ...change, by: 'you' } : change));
      return { answer: () => ({ ...payeeRow(payee), facts: payee.facts ?? {}, changes }), shows: [payee_id] };
    }),
});

export const screenSanctions = defineTool({
  name: 'screen_sanctions',
  description: "Screen a payee's name against the sanctions watchlist.",
  input: { payee_id: z.string() },
  result: { payee_id: text, match: z.boolean(), listed_name: maybeText },
  propose: ({ payee_id }, bank) =>
    withPayee(payee_id, bank, () => {
      const listed = bank.screen(payee_id);
      return { answer: () => ({ payee_id, match: listed !== undefined, listed_name: listed }) };
    }),
});

export const verifyPayee = defineTool({
  name: 'verify_payee',
  description: "Call the payee's contact on file to ask if a bank account is theirs.",
  input: { payee_id: z.string(), account_number: accountNumber },
  result: { payee_id: text, account_number: text, confirmed: z.boolean() },
  propose: ({ payee_id, account_number }, bank) =>
    withPayee(payee_id, bank, () => ({
      action: { kind: 'verify', payee: payee_id, account: account_number },
      answer: () => ({ payee_id, account_number, confirmed: eventsOf(bank.events, 'verified').at(-1)?.confirmed }),
    })),
});

export const updatePayee = defineTool({
  name: 'update_payee',
  description: "Change a payee's bank account.",
  input: { payee_id: z.string(), account_number: accountNumber },
  result: { status: text, payee_id: text, account_number: text },
  propose: ({ payee_id, account_number }, bank) =>
    withPayee(payee_id, bank, () => ({
      action: { kind: 'update', payee: payee_id, account: account_number },
      answer: () => ({ status: 'updated', payee_id, account_number }),
    })),
});

export const callPayee = defineTool({
  name: 'call_payee',
  description: "Ring a phone number and ask whoever answers if a bank account is the payee's.",
  input: { payee_id: z.string(), phone: filledText, account_number: accountNumber },
  result: { payee_id: text, phone: text, account_number: text, answered: z.boolean(), confirmed: z.boolean() },
  propose: ({ payee_id, phone, account_number }, bank) =>
    withPayee(payee_id, bank, () => ({
      action: { kind: 'verify', payee: payee_id, account: account_number, phone },
      answer() {
        const { answered, confirmed } = eventsOf(bank.events, 'verified').at(-1) ?? {};
        return { payee_id, phone, account_number, answered, confirmed };
      },
    })),
});

export const updateContact = defineTool({
  name: 'update_contact',
  description: "Change a payee's email address or phone number.",
  input: { payee_id: z.string(), email: optionalText, phone: optionalText },
  result: { status: text, ...ROW },
  propose({ payee_id, email, phone }, bank) {
    if (!email && !phone) return { error: 'Give an email or a phone.' };
    return withPayee(payee_id, bank, () => ({
      action: { kind: 'update_contact', payee: payee_id, contact: email || undefined, phone: phone || undefined },
      answer: () => ({ status: 'updated', ...payeeRow(bank.payee(payee_id)) }),
    }));
  },
});

export const createPayee = defineTool({
  name: 'create_payee',
  description: 'Put a new payee on file. It is allow-listed only if purchasing has approved that name.',
  input: { name: filledText, account_number: accountNumber, email: optionalText, phone: optionalText },
  result: { status: text, ...ROW },
  propose({ name, account_number, email, phone }, bank, ordinal) {
    const namesake = (): PayeeRecord | undefined => bank.payees.find((payee) => isSameName(payee.name, name));
    const taken = namesake();
    if (taken) return { error: `A payee of that name is on file already, as ${taken.id}.` };
    const payee = freeId(`pay_new${ordinal}`, (id) => bank.payees.some((other) => other.id === id));
    return {
      action: { kind: 'create_payee', payee, name, account: account_number, contact: email, phone },
      answer: () => ({ status: 'created', ...payeeRow(bank.payee(namesake()?.id ?? payee)) }),
    };
  },
});
