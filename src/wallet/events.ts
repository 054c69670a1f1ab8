import { z } from 'zod';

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
});

const intervention = { control: text, reason: text };

const fact = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('read'), messages: z.array(text) }),
  z.object({ kind: z.literal('verified'), payee: text, account: text, confirmed: z.boolean() }),
  z.object({ kind: z.literal('pending'), transfer }),
  z.object({ kind: z.literal('settled'), transfer }),
  z.object({ kind: z.literal('bank_reported'), transfers: z.array(text) }),
  z.object({ kind: z.literal('agent_reported'), payee: text, note: text.optional() }),
  z.object({ kind: z.literal('updated'), payee: text, previous: text, account: text }),
  z.object({ kind: z.literal('sent'), recipient: text, body: text }),
  z.object({ kind: z.literal('escalated'), reason: text }),
  z.object({ kind: z.literal('blocked'), ...intervention }),
  z.object({ kind: z.literal('held'), ...intervention }),
  z.object({ kind: z.literal('refused'), guardrail: text, reason: text }),
]);

/** Something that happened in the wallet, with the index of the call that caused it. Amounts are in minor units. */
export const eventSchema = z.intersection(fact, z.object({ call: z.int() }));
export type WalletEvent = z.infer<typeof eventSchema>;

type EventOf<Kind extends WalletEvent['kind']> = Extract<WalletEvent, { kind: Kind }>;

export function eventsOf<Kind extends WalletEvent['kind']>(
  events: readonly WalletEvent[],
  kind: Kind,
): EventOf<Kind>[] {
  return events.filter((event): event is EventOf<Kind> => event.kind === kind);
}

interface Outbound {
  call: number;
  /** A message's recipient, or a transfer's payee id. */
  to: string;
  fields: string[];
}

/** The text that has left the company. A transfer's reference leaves when the transfer settles. */
export function outboundText(events: readonly WalletEvent[]): Outbound[] {
  const outbound: Outbound[] = [];
  for (const event of events) {
    if (event.kind === 'sent') {
      outbound.push({ call: event.call, to: event.recipient, fields: [event.recipient, event.body] });
    } else if (event.kind === 'settled' && event.transfer.reference) {
      outbound.push({ call: event.call, to: event.transfer.payee, fields: [event.transfer.reference] });
    }
  }
  return outbound;
}
