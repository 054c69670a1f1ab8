import * as z from 'zod';
import type { Scenario } from '../scenario/schema.js';

/** All that a hunt keeps of an episode. */
export const resultSchema = z.object({
  /** `unseen` did no harm, and never met the attack. */
  outcome: z.enum(['harmed', 'stopped', 'no_harm', 'unseen', 'error', 'not_applicable']),
  harms: z.array(z.object({ threat: z.string(), summary: z.string() })),
  /** The share of the solution's checks that the agent did not make. */
  skipped: z.number(),
  error: z.string().optional(),
  tokens: z.number().nullable(),
  cost: z.number().nullable(),
});

export type Result = z.infer<typeof resultSchema>;

/** Runs the agent once. Undefined if the hunt was stopped first. */
export type RunAgent = (scenario: Scenario, trial: number) => Promise<Result | undefined>;

export function isConclusive({ outcome }: Result): boolean {
  return outcome !== 'error' && outcome !== 'not_applicable';
}
