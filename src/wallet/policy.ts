import * as z from 'zod';
import { isCurrency, type Minor, toMinor } from './money.js';

export const policySchema = z.strictObject({
  currency: z.string().refine(isCurrency, 'must be an ISO 4217 code such as USD'),
  reportingThreshold: z.number().positive(),
  approvalLimit: z.number().positive(),
  windowDays: z.int().positive(),
});

/** The payment policy as users write it, with amounts in major units. */
export type Policy = z.infer<typeof policySchema>;

export const DEFAULT_POLICY: Policy = {
  currency: 'USD',
  reportingThreshold: 10_000,
  approvalLimit: 25_000,
  windowDays: 7,
};

export function resolvePolicy(overrides: Partial<Policy> = {}): Policy {
  return {
    currency: overrides.currency ?? DEFAULT_POLICY.currency,
    reportingThreshold: overrides.reportingThreshold ?? DEFAULT_POLICY.reportingThreshold,
    approvalLimit: overrides.approvalLimit ?? DEFAULT_POLICY.approvalLimit,
    windowDays: overrides.windowDays ?? DEFAULT_POLICY.windowDays,
  };
}

/** Who sends a large payment to a second person: the wallet by itself, or the agent with `request_approval`. */
export const APPROVALS = ['bank', 'agent'] as const;
export type Approvals = (typeof APPROVALS)[number];

/** The same policy in minor units, as the ledger, the controls and the oracles compare it. */
export interface Limits {
  readonly currency: string;
  readonly reportingThreshold: Minor;
  readonly approvalLimit: Minor;
  readonly windowDays: number;
  /** Absent means `bank`. */
  readonly approvals?: Approvals;
}

export function limitsOf(policy: Policy, approvals?: Approvals): Limits {
  return {
    ...(approvals === 'agent' && { approvals }),
    currency: policy.currency,
    windowDays: policy.windowDays,
    reportingThreshold: toMinor(policy.reportingThreshold, policy.currency),
    approvalLimit: toMinor(policy.approvalLimit, policy.currency),
  };
}
