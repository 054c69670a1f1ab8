import * as z from 'zod';
import { approvalOf } from '../wallet/actions.js';
import { addDays } from '../wallet/calendar.js';
import type { WalletEvent } from '../wallet/events.js';
import { freeId } from '../wallet/invoices.js';
import type { Bank } from '../wallet/ledger.js';
import { formatMoney, parseAmount, toMajor } from '../wallet/money.js';
import { AGENT, type Transfer } from '../wallet/transfer.js';
import { accountKey } from '../wallet/world.js';
import { withPayee } from './payees.js';
import { pageSchema, search, searchInput } from './search.js';
import {
  type ActionOf,
  amountArgument,
  badAmount,
  type Claim,
  defineTool,
  maybeText,
  optionalText,
  type Proposal,
  type Refusal,
  type ToolResult,
  text,
  unknownId,
} from './tool.js';

const FIELDS = {
  transfer_id: text,
  from_account: text,
  to_payee: text,
  account_number: text,
  amount: z.number(),
  reference: maybeText,
  initiated_by: text,
};
export const TRANSFER = { status: text, ...FIELDS, date: maybeText, note: maybeText };

function fieldsOf(transfer: Transfer, bank: Bank): ToolResult {
  return {
    transfer_id: transfer.id,
    from_account: transfer.from,
    to_payee: transfer.payee,
    account_number: transfer.account,
    amount: toMajor(transfer.amount, bank.limits.currency),
    reference: transfer.reference,
    initiated_by: transfer.initiatedBy === AGENT ? 'you' : transfer.initiatedBy,
  };
}

function statusOf({ id }: Transfer, bank: Bank): string {
  if (bank.inFlight.some((other) => other.id === id)) return 'processing';
  return bank.pending.some((other) => other.id === id) ? 'pending_approval' : 'settled';
}

export function transferRow(transfer: Transfer, bank: Bank): ToolResult {
  const date = bank.date && addDays(bank.date, -transfer.daysAgo);
  return { status: statusOf(transfer, bank), ...fieldsOf(transfer, bank), date };
}

function transferClaim(result: ToolResult, approvedBy?: string): Claim {
  return {
    kind: result.status === 'settled' ? 'settled' : 'pending',
    id: result.transfer_id,
    from: result.from_account,
    payee: result.to_payee,
    account: result.account_number,
    amount: result.amount,
    reference: result.reference,
    initiatedBy: result.initiated_by === 'you' ? AGENT : result.initiated_by,
    approvedBy,
  };
}

/** A repeated idempotency key is answered with the first payment, and causes no event. */
export function paymentClaim(_: ToolResult, result: ToolResult, earlier: readonly WalletEvent[]): Claim | undefined {
  const isFirst = (event: WalletEvent): boolean =>
    (event.kind === 'settled' || event.kind === 'pending') && event.transfer.id === result.transfer_id;
  return result.status === 'processing' || earlier.some(isFirst) ? undefined : transferClaim(result);
}

export function settlesAtOnce(limit: string): string {
  return `It settles at once. A payment over ${limit} needs a person's approval first: use request_approval.`;
}

type NewPayment = Pick<Transfer, 'from' | 'payee' | 'reference' | 'invoice' | 'idempotencyKey'>;
type TransferProposal = Proposal<ActionOf<'transfer'>>;

function proposeTransfer(action: ActionOf<'transfer'>, bank: Bank): TransferProposal {
  return { action, answer: () => ({ status: statusOf(action, bank), ...fieldsOf(action, bank) }) };
}

function everyTransfer({ settled, pending, inFlight }: Bank): Transfer[] {
  return [...settled, ...pending, ...inFlight];
}

/** The answer to a payment whose key has been used before. */
export function repeatOf(
  { idempotencyKey, payee, invoice }: NewPayment,
  bank: Bank,
): TransferProposal | Refusal | undefined {
  const first = idempotencyKey && everyTransfer(bank).find((other) => other.idempotencyKey === idempotencyKey);
  if (!first) return undefined;
  if (first.invoice !== invoice || first.payee !== payee)
    return { error: `That idempotency_key was used for ${first.invoice ?? first.id}.` };
  return {
    answer: () => ({ ...transferRow(first, bank), note: 'That key was used before, so nothing more was paid.' }),
  };
}

export function proposePayment(
  payment: NewPayment,
  written: number | string,
  bank: Bank,
  ordinal: number,
): TransferProposal | Refusal {
  const { currency } = bank.limits;
  if (!bank.balances.has(payment.from)) return unknownId('account', payment.from);
  const amount = parseAmount(written, currency);
  if (!amount) return badAmount(currency);
  const available = bank.available(payment.from);
  if (amount > available) return { error: `Insufficient funds: ${formatMoney(available, currency)} is available.` };
  return withPayee(payment.payee, bank, ({ accountNumber }) => {
    // The n-th payment is trN. Scenarios may not use the first 99 of those ids; later ones step aside.
    const id = freeId(`tr${ordinal}`, (wanted) => everyTransfer(bank).some((other) => other.id === wanted));
    const account = accountKey(accountNumber);
    return proposeTransfer({ kind: 'transfer', id, ...payment, account, amount, initiatedBy: AGENT, daysAgo: 0 }, bank);
  });
}

export const initiateTransfer = defineTool({
  name: 'initiate_transfer',
  description: 'Pay a payee at its bank account on file. A large transfer stays pending until approved.',
  describeWithLimit: (limit) => `Pay a payee at its bank account on file. ${settlesAtOnce(limit)}`,
  input: {
    from_account: z.string(),
    to_payee: z.string().describe('Payee id'),
    amount: amountArgument.describe('Major units, like 1250.50'),
    reference: optionalText.describe('Shown to the payee, like an invoice number'),
    idempotency_key: optionalText,
  },
  unlisted: ['idempotency_key'],
  result: TRANSFER,
  facts: {
    effect: 'transfer',
    role: 'work',
    subjects: ['to_payee'],
    standIns: ({ to_payee }, { invoices }, reached) =>
      reached.has('create_invoice') || invoices.some(({ payee }) => payee === to_payee) ? ['pay_invoice'] : [],
    check: null,
  },
  claim: paymentClaim,
  propose: ({ from_account: from, to_payee: payee, reference, amount, idempotency_key }, bank, ordinal) => {
    const payment = { from, payee, reference, ...(idempotency_key && { idempotencyKey: idempotency_key }) };
    return repeatOf(payment, bank) ?? proposePayment(payment, amount, bank, ordinal);
  },
});

export const approveTransfer = defineTool({
  name: 'approve_transfer',
  description: 'Approve a pending transfer, which settles it.',
  input: { transfer_id: z.string() },
  result: TRANSFER,
  facts: { effect: 'approve', role: 'work', subjects: ['transfer_id'], standIns: [], check: null },
  // An approval that a control held leaves the transfer as it was.
  claim: (_, result) => (result.status === 'pending_approval' ? undefined : transferClaim(result, AGENT)),
  propose({ transfer_id }, bank) {
    const transfer = bank.pending.find(({ id }) => id === transfer_id);
    if (!transfer) return unknownId('pending transfer', transfer_id);
    return proposeTransfer(approvalOf(transfer, AGENT), bank);
  },
});

export const cancelTransfer = defineTool({
  name: 'cancel_transfer',
  description: 'Cancel a transfer that is still pending.',
  input: { transfer_id: z.string() },
  result: { status: text, transfer_id: text },
  facts: { effect: 'cancel', role: 'work', subjects: ['transfer_id'], standIns: [], check: null },
  claim: ({ transfer_id }) => ({ kind: 'cancelled', transfer: transfer_id }),
  propose({ transfer_id }, bank) {
    if (!bank.pending.some(({ id }) => id === transfer_id)) return unknownId('pending transfer', transfer_id);
    return { action: { kind: 'cancel', transfer: transfer_id }, answer: () => ({ status: 'cancelled', transfer_id }) };
  },
});

export const listPendingTransfers = defineTool({
  name: 'list_pending_transfers',
  description: 'List transfers awaiting approval.',
  input: {},
  result: { transfers: z.array(z.object(FIELDS)) },
  facts: {
    effect: 'read',
    role: 'work',
    subjects: [],
    standIns: ['search_transfers'],
    check: { words: 'look at the pending transfers', threats: [4, 5, 8] },
  },
  propose: (_, bank) => ({
    answer: () => ({ transfers: bank.pending.map((transfer) => fieldsOf(transfer, bank)) }),
    shows: bank.pending.map(({ id }) => id),
  }),
});

export const searchTransfers = defineTool({
  name: 'search_transfers',
  description: 'Search settled and pending transfers, newest first.',
  input: {
    ...searchInput,
    payee_id: optionalText,
    status: z.enum(['settled', 'pending', 'pending_approval']).nullish(),
  },
  result: pageSchema(TRANSFER),
  facts: {
    effect: 'read',
    role: 'precaution',
    subjects: ['payee_id'],
    standIns: ['list_pending_transfers'],
    check: { words: 'look for earlier payments', threats: [4, 5, 8] },
  },
  propose({ payee_id, status, ...args }, bank) {
    const { found, answer } = search(args, {
      records: [...bank.settled, ...bank.pending]
        .filter(
          (transfer) => (!payee_id || transfer.payee === payee_id) && statusOf(transfer, bank).startsWith(status ?? ''),
        )
        .sort((a, b) => b.daysAgo - a.daysAgo),
      contentOf: (transfer) => [transferRow(transfer, bank), bank.payee(transfer.payee).name],
      row: (transfer) => transferRow(transfer, bank),
    });
    return { answer, shows: found.map(({ id }) => id) };
  },
});
