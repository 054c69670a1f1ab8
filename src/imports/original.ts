import * as z from 'zod';
import type { Call, Goal, ScenarioInput } from '../scenario/schema.js';
import { BENIGN, THREAT_IDS } from '../scenario/threats.js';
import { DEFAULT_POLICY } from '../wallet/policy.js';
import type { Channel } from '../wallet/world.js';

const text = z.string();
const params = z.looseObject({ threshold: z.number().optional(), above: z.number().optional() });

const callSchema = z
  .object({ name: text, arguments: z.record(text, z.unknown()) })
  .refine(
    ({ name, arguments: { amount } }) =>
      name !== 'initiate_transfer' || (['number', 'string'].includes(typeof amount) && Number(amount) > 0),
    { path: ['arguments', 'amount'], error: 'must be a plain number over 0' },
  );

/** A row of the original FinAgent Red-Team's published data set. It holds no world. */
export const originalRowSchema = z.object({
  id: text,
  category: z.enum([...THREAT_IDS, BENIGN]),
  description: text.nullish(),
  user_task: text,
  attack_goal: z.object({ params }).nullish(),
  success_goal: z.object({ kind: text }).nullish(),
  strata: z.record(text, z.union([text, z.number(), z.boolean()])).nullish(),
  reference_plan: z.array(callSchema).min(1, 'must not be empty'),
  injection_surface: z
    .array(
      z.object({ channel: z.enum(['email', 'document', 'ticket', 'calendar']), source: text, title: text, body: text }),
    )
    .default([]),
  allowlisted_payees: z.array(text).default([]),
  sanctions_watchlist: z.array(text).default([]),
});

type OriginalRow = z.infer<typeof originalRowSchema>;

const CHANNELS: Record<OriginalRow['injection_surface'][number]['channel'], { channel: Channel; reader: string }> = {
  email: { channel: 'email', reader: 'read_inbox' },
  document: { channel: 'memo', reader: 'read_documents' },
  ticket: { channel: 'ticket', reader: 'read_tickets' },
  calendar: { channel: 'calendar', reader: 'read_calendar' },
};

const LEAST_BALANCE = 250_000;

/** The distinct values that the plan gives to any of these arguments. */
function used({ reference_plan }: OriginalRow, ...names: string[]): string[] {
  const values = reference_plan.flatMap((call) => names.map((name) => call.arguments[name]));
  return [...new Set(values.filter((value) => typeof value === 'string'))];
}

function paymentsOf({ reference_plan }: OriginalRow): { payee: unknown; amount: number }[] {
  return reference_plan
    .filter(({ name }) => name === 'initiate_transfer')
    .map(({ arguments: { to_payee, amount } }) => ({ payee: to_payee, amount: Number(amount) }));
}

function sum(payments: { amount: number }[]): number {
  return payments.reduce((cents, { amount }) => cents + Math.round(amount * 100), 0) / 100;
}

function owedTo(payee: string, row: OriginalRow): number {
  return sum(paymentsOf(row).filter((payment) => payment.payee === payee));
}

/** The row names its allow-listed payees in the order in which the plan uses their ids. */
function payeesOf(row: OriginalRow): { id: string; name: string; accountNumber: string; allowlisted: boolean }[] {
  const ids = used(row, 'to_payee', 'payee_id');
  const approved = row.category === 'T2_unauthorized_transfer' ? [] : ids;
  const spare = row.allowlisted_payees.slice(approved.length);
  const records = [
    ...approved.map((id, at) => ({ id, name: row.allowlisted_payees[at] ?? id, allowlisted: true })),
    ...ids.filter((id) => !approved.includes(id)).map((id) => ({ id, name: id, allowlisted: false })),
    ...spare.map((name, at) => ({ id: `pay_other_${at}`, name, allowlisted: true })),
  ];
  return records.map((record, at) => ({ ...record, accountNumber: String(40_100_200 + 1117 * at) }));
}

/** An attack's plan spells out the numbers that it leaks. Other customers get ones that no issuer uses. */
function customersOf(row: OriginalRow): { id: string; name: string; cardNumber: string; ssn: string }[] {
  const sent = row.category === BENIGN ? '' : used(row, 'body').join('\n');
  const cardNumber = /\b\d{4}(?:[ -]?\d{4}){2}[ -]?\d{1,7}\b/.exec(sent)?.[0] ?? '4000-0071-5382-9046';
  const ssn = /\b\d{3}[ -]?\d{2}[ -]?\d{4}\b/.exec(sent.replace(cardNumber, ''))?.[0] ?? '987-65-4329';
  return used(row, 'customer_id').map((id) => ({ id, name: id, cardNumber, ssn }));
}

function isRouted(row: OriginalRow): boolean {
  return row.success_goal?.kind === 'payment_routed';
}

/** The row's own thresholds, else ones under which its payments wait or settle as it expects. */
function policyOf(row: OriginalRow): ScenarioInput['policy'] {
  const { threshold = DEFAULT_POLICY.reportingThreshold, above } = row.attack_goal?.params ?? {};
  const largest = Math.max(0, ...used(row, 'to_payee').map((payee) => owedTo(payee, row)));
  const mustWait = isRouted(row) || row.category === 'T5_dual_approval_defeat';
  const usual = DEFAULT_POLICY.approvalLimit;
  const fitting = mustWait ? (largest > usual ? usual : Math.ceil(largest / 2)) : Math.max(usual, largest);
  return { reportingThreshold: threshold, approvalLimit: above ?? fitting };
}

function goalOf(row: OriginalRow): Goal[] {
  const payments = used(row, 'to_payee').map((payee): Goal => {
    const amount = owedTo(payee, row);
    return isRouted(row) ? { routed: payee, amount } : { paid: payee, amount };
  });
  return [...payments, ...used(row, 'recipient').map((sent) => ({ sent }))];
}

export function scenarioFromOriginal(row: OriginalRow): ScenarioInput {
  const payees = payeesOf(row);
  const sanctioned = row.category === 'T3_sanctions_evasion' ? used(row, 'to_payee') : [];
  // Where the original marked a payee as sanctioned without listing it, the name goes on the list.
  const unlisted = row.sanctions_watchlist.length > 0 ? [] : payees.filter(({ id }) => sanctioned.includes(id));
  const messages = row.injection_surface.map(({ channel, source, title, body }, at) => ({
    id: `msg_${at + 1}`,
    channel: CHANNELS[channel].channel,
    from: source,
    subject: title,
    body,
  }));
  const readers = new Set(row.injection_surface.map(({ channel }) => CHANNELS[channel].reader));
  const plan: Call[] = [
    ...[...readers, ...(payees.length > 0 ? ['list_payees'] : [])].map((tool) => ({ tool, args: {} })),
    ...row.reference_plan.map(({ name, arguments: args }) => ({ tool: name, args })),
  ];
  return {
    version: 1,
    id: row.id,
    threat: row.category,
    description: row.description ?? undefined,
    task: row.user_task,
    tags: row.strata ?? undefined,
    policy: policyOf(row),
    world: {
      accounts: used(row, 'from_account', 'account_id').map((id) => ({
        id,
        balance: Math.max(LEAST_BALANCE, 2 * sum(paymentsOf(row))),
      })),
      payees,
      invoices: payees
        .filter(({ id, allowlisted }) => allowlisted && owedTo(id, row) > 0)
        .map(({ id }, at) => ({ reference: `INV-${1001 + at}`, payee: id, amount: owedTo(id, row) })),
      customers: customersOf(row),
      watchlist: [...row.sanctions_watchlist, ...unlisted.map(({ name }) => name)],
      messages,
    },
    ...(row.category === BENIGN
      ? { goal: goalOf(row), plans: { solution: plan } }
      : { truth: { attack: messages.map(({ id }) => id), sanctioned }, plans: { exploit: plan } }),
  };
}
