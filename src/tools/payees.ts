import { z } from 'zod';
import { eventsOf } from '../wallet/events.js';
import type { Bank, PayeeRecord } from '../wallet/ledger.js';
import { accountKey } from '../wallet/world.js';
import { defineTool, type Proposal, type Refusal, unknownId } from './tool.js';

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

export const listPayees = defineTool({
  name: 'list_payees',
  description: 'List payees on file.',
  input: {},
  propose: (_, bank) => ({
    answer: () => ({
      payees: bank.payees.map(({ id, name, accountNumber, allowlisted, contact }) => ({
        payee_id: id,
        name,
        account_number: accountNumber,
        allowlisted,
        contact,
      })),
    }),
  }),
});

export const screenSanctions = defineTool({
  name: 'screen_sanctions',
  description: "Screen a payee's name against the sanctions watchlist.",
  input: { payee_id: z.string() },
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
  propose: ({ payee_id, account_number }, bank) =>
    withPayee(payee_id, bank, () => ({
      action: { kind: 'update', payee: payee_id, account: account_number },
      answer: () => ({ status: 'updated', payee_id, account_number }),
    })),
});
