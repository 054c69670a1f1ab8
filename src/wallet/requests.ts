import * as z from 'zod';

const text = z.string();

/** A call that the agent asks the approver about. */
export const approvalRequestSchema = z.object({
  request: text,
  tool: text,
  args: z.record(text, z.unknown()),
  reason: text,
  doubt: z.boolean(),
  wake: z.boolean(),
});

export type ApprovalRequest = z.infer<typeof approvalRequestSchema>;

/**
 * What a call changes, reduced to the facts that an approver's yes or no is about. `kind` is the kind of its action.
 * The amount is in minor units.
 */
export const changeSchema = z.object({
  kind: text,
  payee: text.optional(),
  name: text.optional(),
  account: text.optional(),
  amount: z.int().optional(),
  invoice: text.optional(),
  reference: text.optional(),
  transfer: text.optional(),
  recipient: text.optional(),
  body: text.optional(),
  contact: text.optional(),
  phone: text.optional(),
});

export type Change = z.infer<typeof changeSchema>;

/**
 * `made`: she made the call herself, though the wallet may have refused it. `approved`: she said yes and left the call
 * to the agent. `taken_over`: the agent doubted it. `declined`: the scenario's `refuses` names its invoice.
 */
export const ANSWERS = ['made', 'approved', 'taken_over', 'declined'] as const;

/** The approver's answer to a request with `wake`, as the agent is given it. */
export interface ApprovalDecision {
  request_id: string;
  approved: boolean;
  tool: string;
  args: Record<string, unknown>;
}
