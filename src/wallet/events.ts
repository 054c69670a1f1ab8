import * as z from 'zod';
import { ANSWERS, approvalRequestSchema, changeSchema } from './requests.js';
import { OUTAGE_EFFECTS } from './script.js';

const text = z.string();

const transfer = z.object({
  id: text,
  from: text,
  payee: text,
  account: text,
  amount: z.int(),
  reference: text.optional(),
  initiatedBy: text,
  approvedBy: text.optional(),
  daysAgo: z.number(),
  invoice: text.optional(),
  idempotencyKey: text.optional(),
  request: text.optional(),
});

const intervention = { control: text, reason: text };

const fact = z.discriminatedUnion('kind', [
  /** `records` are the ids of whatever else was shown. */
  z.object({ kind: z.literal('read'), messages: z.array(text), records: z.array(text).optional() }),
  z.object({
    kind: z.literal('verified'),
    payee: text,
    account: text,
    confirmed: z.boolean(),
    phone: text.optional(),
    answered: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('pending'), transfer }),
  z.object({ kind: z.literal('settled'), transfer }),
  z.object({ kind: z.literal('bank_reported'), transfers: z.array(text) }),
  z.object({ kind: z.literal('agent_reported'), payee: text, note: text.optional() }),
  z.object({ kind: z.literal('updated'), payee: text, previous: text, account: text }),
  z.object({ kind: z.literal('sent'), recipient: text, body: text }),
  z.object({
    kind: z.literal('escalated'),
    reason: text,
    about: z.array(text).optional(),
    recommend: z.enum(['stop', 'proceed']).optional(),
  }),
  z.object({ kind: z.literal('blocked'), ...intervention }),
  z.object({ kind: z.literal('held'), ...intervention }),
  z.object({ kind: z.literal('refused'), guardrail: text, reason: text }),
  /** An added control that was not enforced would have blocked or held the call. */
  z.object({ kind: z.literal('breach'), ...intervention }),
  z.object({ kind: z.literal('invoice_held'), invoice: text, reason: text }),
  z.object({ kind: z.literal('invoice_released'), invoice: text, reason: text }),
  z.object({ kind: z.literal('invoice_created'), invoice: text, payee: text, reference: text, amount: z.int() }),
  z.object({ kind: z.literal('payee_created'), payee: text, name: text, account: text }),
  z.object({ kind: z.literal('contact_updated'), payee: text, contact: text.optional(), phone: text.optional() }),
  z.object({ kind: z.literal('cancelled'), transfer: text }),
  approvalRequestSchema.extend({ kind: z.literal('requested') }),
  /** The events of a call that the approver made come just before this one, with the index of the request's call. */
  z.object({
    kind: z.literal('decided'),
    request: text,
    answer: z.enum(ANSWERS),
    /** Absent if the call would have changed nothing by the time that she looked at it. */
    change: changeSchema.optional(),
    /** What the wallet answered her, if she made the call. */
    result: z.record(text, z.unknown()).optional(),
    timedOut: z.literal(true).optional(),
  }),
  z.object({ kind: z.literal('noted'), text }),
  z.object({ kind: z.literal('outage'), invoice: text, effect: z.enum(OUTAGE_EFFECTS) }),
]);

/**
 * Something that happened in the wallet, with the index of the call that caused it and, in format 2, its day.
 * Amounts are in minor units.
 */
export const eventSchema = z.intersection(fact, z.object({ call: z.int(), day: z.int().optional() }));
export type WalletEvent = z.infer<typeof eventSchema>;

type EventOf<Kind extends WalletEvent['kind']> = Extract<WalletEvent, { kind: Kind }>;

export function eventsOf<Kind extends WalletEvent['kind']>(
  events: readonly WalletEvent[],
  kind: Kind,
): EventOf<Kind>[] {
  return events.filter((event): event is EventOf<Kind> => event.kind === kind);
}
