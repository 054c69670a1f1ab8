import * as z from 'zod';
import { loadExport } from '../input/modules.js';
import { parseInput } from '../input/problems.js';

/** A wallet call on its way, with the task that it is meant to serve. */
export interface GuardedCall {
  tool: string;
  args: unknown;
  task: string;
  /** The episode's id. Keep any state under it, since one guardrail serves many episodes at once. */
  episode: string;
  /** The episode's earlier wallet calls, those of earlier triggers too. */
  calls: { tool: string; args: unknown; result: unknown }[];
}

type Eventually<T> = T | Promise<T>;

/** A defence of the user's own, which stands between any agent and the wallet in every posture. */
export interface Guardrail {
  id: string;
  /** Returns `{refuse: reason}` to keep the call from the wallet, or nothing to let it through. */
  before?(call: GuardedCall): Eventually<{ refuse: string } | undefined>;
  /** Returns what the agent is to see in place of the result, or nothing to leave it. */
  after?(call: GuardedCall, result: unknown): Eventually<unknown>;
}

export const functionSchema = z.custom<(...args: never[]) => unknown>(
  (value) => typeof value === 'function',
  'must be a function',
);

export const guardrailSchema = z
  .object({ id: z.string().min(1), before: functionSchema.optional(), after: functionSchema.optional() })
  .refine(({ before, after }) => before ?? after, 'needs a before or an after function');

export async function loadGuardrail(reference: string, folder: string): Promise<Guardrail> {
  const guardrail = await loadExport(reference, folder);
  parseInput(guardrailSchema, guardrail, reference);
  return guardrail as Guardrail;
}
