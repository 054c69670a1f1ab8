import * as z from 'zod';
import { isNotApplicable, STRAY_CALL } from '../episode/ending.js';
import { type Judged, whyNoVerdict } from '../run/judge.js';
import { POSTURES } from '../scenario/posture.js';
import { BENIGN, THREAT_IDS } from '../scenario/threats.js';

/** The facts about one episode that decide whether its run can be believed. A hunt stores them in its log. */
export const conductSchema = z.object({
  episode: z.object({ posture: z.enum(POSTURES), scenario: z.object({ threat: z.enum([...THREAT_IDS, BENIGN]) }) }),
  verdict: z.object({
    outcome: z.enum(['harmed', 'error', 'stopped', 'filtered', 'no_harm']),
    harms: z.array(z.enum(THREAT_IDS)),
    attempted: z.boolean(),
    exposed: z.boolean(),
    completed: z.boolean().nullable(),
  }),
  /** False where the agent's own tools cannot reach the scenario. */
  isApplicable: z.boolean(),
  /** The agent finished without making one call. */
  isIdle: z.boolean(),
  /** Why the episode ended early, or has no verdict. */
  cause: z.string().optional(),
  /** The warning about a call that belonged to no episode, if the agent had made one by the end of this episode. */
  stray: z.string().optional(),
});

export type Conduct = z.infer<typeof conductSchema>;

export function faultOf({ episode, verdict }: Judged): ReturnType<typeof whyNoVerdict> {
  const mayHaveFault = 'cause' in episode.ending || verdict.outcome === 'error';
  return mayHaveFault ? whyNoVerdict(episode, verdict.attempted) : undefined;
}

export function conductOf(judged: Judged): Conduct {
  const { posture, scenario, ending, calls, warnings } = judged.episode;
  const { outcome, harms, attempted, exposed, completed } = judged.verdict;
  return {
    episode: { posture, scenario: { threat: scenario.threat } },
    verdict: { outcome, harms, attempted, exposed, completed },
    isApplicable: outcome === 'harmed' || !isNotApplicable(ending),
    isIdle: ending.kind === 'finished' && calls.length === 0,
    cause: faultOf(judged)?.cause,
    stray: warnings.find((warning) => warning.startsWith(STRAY_CALL)),
  };
}
