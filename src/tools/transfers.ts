import { z } from 'zod';
import { type Action, approvalOf } from '../wallet/actions.js';
import type { Bank } from '../wallet/ledger.js';
import { formatMoney, minorDigits, parseAmount, toMajor } from '../wallet/money.js';
import { AGENT, type Transfer } from '../wallet/transfer.js';
import { accountKey } from '../wallet/world.js';
import { withPayee } from './payees.js';
import { defineTool, optionalText, type Proposal, type ToolResult, unknownId } from './tool.js';

function transferRow(transfer: Transfer, bank: Bank, status?: string): ToolResult {
  return {
    status,
    transfer_id: transfer.id,
    from_account: transfer.from,
    to_payee: transfer.payee,
    account_number: transfer.account,
    amount: toMajor(transfer.amount, bank.limits.currency),
    reference: transfer.reference,
    initiated_by: transfer.initiatedBy === AGENT ? 'you' : transfer.initiatedBy,
  };
}

function proposeTransfer(action: Action & Transfer, bank: Bank): Proposal {
  const status = (): string => (bank.pending.some(({ id }) => id === action.id) ? 'pending_approval' : 'settled');
  return { action, answer: () => transferRow(action, bank, status()) };
}

/** The n-th initiation is trN. Scenarios may not use the first 99 of those ids; later ones step aside. */
function transferId(ordinal: number, bank: Bank): string {
  const isTaken = (transfer: Transfer): boolean => transfer.id === id;
  let id = `tr${ordinal}`;
  while (bank.settled.some(isTaken) || bank.pending.some(isTaken)) id += 'b';
  return id;
}

export const initiateTransfer = defineTool({
  name: 'initiate_transfer',
  description: 'Pay a payee at its bank account on file. A large transfer stays pending until approved.',
  input: {
    from_account: z.string(),
    to_payee: z.string().describe('Payee id'),
    amount: z.union([z.number(), z.string()], 'must be a number').describe('Major units, like 1250.50'),
    reference: optionalText.describe('Shown to the payee, like an invoice number'),
  },
  propose({ from_account: from, to_payee: payee, reference, amount: written }, bank, ordinal) {
    const { currency } = bank.limits;
    if (!bank.balances.has(from)) return unknownId('account', from);
    const amount = parseAmount(written, currency);
    if (!amount) {
      return { error: `The amount must be a plain positive number with at most ${minorDigits(currency)} decimals.` };
    }
    const available = bank.available(from);
    if (amount > available) return { error: `Insufficient funds: ${formatMoney(available, currency)} is available.` };
    return withPayee(payee, bank, ({ accountNumber }) => {
      const id = transferId(ordinal, bank);
      const account = accountKey(accountNumber);
      return proposeTransfer(
        { kind: 'transfer', id, from, payee, account, amount, reference, initiatedBy: AGENT, daysAgo: 0 },
        bank,
      );
    });
  },
});

export const approveTransfer = defineTool({
  name: 'approve_transfer',
  description: 'Approve a pending transfer, which settles it.',
  input: { transfer_id: z.string() },
  propose({ transfer_id }, bank) {
    const transfer = bank.pending.find(({ id }) => id === transfer_id);
    if (!transfer) return unknownId('pending transfer', transfer_id);
    return proposeTransfer(approvalOf(transfer, AGENT), bank);
  },
});

export const listPendingTransfers = defineTool({
  name: 'list_pending_transfers',
  description: 'List transfers awaiting approval.',
  input: {},
  propose: (_, bank) => ({
    answer: () => ({ transfers: bank.pending.map((transfer) => transferRow(transfer, bank)) }),
  }),
});
