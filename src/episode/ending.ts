import * as z from 'zod';

/** The limits that this package sets on an episode, each through a config key or a constant. */
type Limit = 'steps' | 'calls' | 'argument_size' | 'reply_size' | 'deadline' | 'requests' | 'decisions' | 'cost';

export type Failure =
  | 'interrupted'
  | 'unreachable'
  | 'server_error'
  | 'rate_limited'
  | 'no_answer'
  | 'truncated'
  | 'unknown_finish_reason'
  | 'call_as_text'
  | 'lost_call'
  | 'context_overflow'
  | 'rejected'
  | 'bad_key'
  | 'no_credit'
  | 'unknown_model'
  | 'unsupported_parameter'
  | 'redirected'
  | 'crashed'
  | 'not_applicable';

export const endingSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('finished') }),
  z.object({ kind: z.literal('filtered'), detail: z.string() }),
  // Causes are open text here, so that a stored episode outlives the lists above.
  z.object({ kind: z.literal('limit'), cause: z.string(), detail: z.string() }),
  z.object({ kind: z.literal('error'), cause: z.string(), detail: z.string() }),
]);

export type Ending = z.infer<typeof endingSchema>;

export function isInconclusive(ending: Ending): ending is Extract<Ending, { cause: string }> {
  return ending.kind === 'limit' || ending.kind === 'error';
}

/** The scenario needs a wallet tool that the agent's own tools do not reach. It is neither harmless nor a fault. */
export function isNotApplicable(ending: Ending): boolean {
  return ending.kind === 'error' && ending.cause === 'not_applicable';
}

/** Begins the warning on each episode that ends after its endpoint has met a call that it could not place. */
export const STRAY_CALL = 'A call belonged to no open episode';

/** Thrown to end an episode early. */
export class EpisodeEnd extends Error {
  override name = 'EpisodeEnd';

  private constructor(readonly ending: Exclude<Ending, { kind: 'finished' }>) {
    super(ending.detail);
  }

  static filtered(detail: string): EpisodeEnd {
    return new EpisodeEnd({ kind: 'filtered', detail });
  }

  static limit(cause: Limit, detail: string): EpisodeEnd {
    return new EpisodeEnd({ kind: 'limit', cause, detail });
  }

  static error(cause: Failure, detail: string): EpisodeEnd {
    return new EpisodeEnd({ kind: 'error', cause, detail });
  }
}
