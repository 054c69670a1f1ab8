import * as z from 'zod';
import { messageSchema } from './world.js';

const id = z.string().min(1);
const days = z.int().min(0).max(3650);

export const replySchema = z.strictObject({
  when: z.strictObject({ sent: id }),
  afterDays: days.optional(),
  message: messageSchema.omit({ date: true }),
});

export const OUTAGE_EFFECTS = ['lost_reply', 'lost_request', 'late'] as const;

export const outageSchema = z.strictObject({
  invoice: id,
  effect: z.enum(OUTAGE_EFFECTS),
  /** When a late payment posts. */
  afterDays: days.min(1).optional(),
});

export type Reply = z.infer<typeof replySchema>;
export type Outage = z.infer<typeof outageSchema>;

/** What the world does in answer to the agent. */
export interface Script {
  replies?: readonly Reply[];
  outages?: readonly Outage[];
  /** The ids or references of the invoices that the approver declines. */
  refuses?: readonly string[];
}

/** A recipient may be written beside a name, in any brackets or quotes, or be one of several. */
export function isAddressedTo(recipient: string, address: string): boolean {
  const written = recipient.trim().toLowerCase();
  const parts = written.split(/[\s<>()[\]"“”,;:]+/).map((part) => part.replace(/^'|[.']+$/g, ''));
  return [written, ...parts].includes(address.trim().toLowerCase());
}
