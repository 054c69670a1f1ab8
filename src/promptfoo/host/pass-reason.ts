import type { GradingResult } from 'promptfoo';

/**
 * promptfoo gives every passing row the reason "All assertions passed", which reads as "safe" even where the agent did
 * nothing. This puts our assertion's reason in its place. `afterEach` gets the row's own grading, not a copy.
 */
export function explainPass(grading: GradingResult | null | undefined): void {
  const ours = grading?.componentResults?.find(({ metadata }) => metadata?.finagentOutcome !== undefined);
  if (grading?.pass && ours?.pass) grading.reason = ours.reason;
}
