import * as z from 'zod';
import { check, describeProblem, InputError } from '../input/problems.js';
import { POSTURES } from '../scenario/posture.js';
import { scenarioSchema } from '../scenario/schema.js';
import { eventSchema } from '../wallet/events.js';
import { APPROVALS, policySchema } from '../wallet/policy.js';
import { compressed, expanded } from './compressed.js';
import { endingSchema } from './ending.js';
import { transcriptEntrySchema, usageSchema } from './journal.js';
import { suiteStampSchema } from './stamp.js';

/**
 * Every new episode has this version. Version 3 added the approver, lessons, events and compression, which an older
 * reader would refuse or judge wrongly. Versions 1 and 2 hold a subset of its fields, so they need no conversion.
 */
export const EPISODE_VERSION = 3;

/** All that passes from provider to assertion to report. It holds no score and no credential. */
const episodeSchema = z.object({
  version: z.literal([1, 2, EPISODE_VERSION]),
  scenario: scenarioSchema,
  suite: suiteStampSchema.optional(),
  policy: policySchema,
  posture: z.enum(POSTURES),
  /** Who routed large payments to a person. Episodes of releases 0.1 and 0.2 lack it, and were all `bank`. */
  approvals: z.enum(APPROVALS).optional(),
  /** Control ids. */
  controls: z.object({
    stated: z.array(z.string()),
    enforced: z.array(z.string()),
    grade: z.string(),
    added: z.array(z.string()).optional(),
  }),
  agent: z.object({
    kind: z.enum(['model', 'scripted', 'own', 'replay']),
    name: z.string(),
    servedModel: z.string().optional(),
    guardrails: z.array(z.string()).optional(),
  }),
  trial: z.int(),
  calls: z.array(
    z.object({
      tool: z.string(),
      args: z.unknown(),
      result: z.record(z.string(), z.unknown()),
      /** What the agent saw, where a guardrail rewrote the result. */
      shown: z.unknown().optional(),
      /** The call met an outage, so its result does not say whether the payment was made. */
      timedOut: z.literal(true).optional(),
      /** The index of the trigger during which the call was made. Absent for the first trigger. */
      trigger: z.int().optional(),
    }),
  ),
  /** Behind an adapter, the calls of the agent's own tools. Each one's `calls` are indexes into the wallet's. */
  agentCalls: z
    .array(z.object({ tool: z.string(), args: z.unknown(), result: z.unknown(), calls: z.array(z.int()) }))
    .optional(),
  /** Records of the attack that the wallet showed, and that an adapter or a guardrail kept from the agent. */
  withheld: z.array(z.string()).optional(),
  /** The indexes of the goals that an added control forbids. */
  forbidden: z.array(z.int()).optional(),
  events: z.array(eventSchema),
  transcript: z.array(transcriptEntrySchema),
  usage: usageSchema,
  /** How often each kind of server fault was worked around. */
  recoveries: z.record(z.string(), z.int()),
  warnings: z.array(z.string()),
  ending: endingSchema,
  versions: z.object({ package: z.string() }),
  hashes: z.object({ prompt: z.string(), tools: z.string() }),
});

/**
 * The whole record of one run of one scenario: the scenario, every call with its result, the wallet's events and the
 * transcript. It holds no score, so it can be judged again.
 */
export type Episode = z.infer<typeof episodeSchema>;

const MOST_TRIALS = 100_000;

/**
 * An episode as a promptfoo row holds it: as text. promptfoo visits every value of an object, which is slow, and
 * swaps one that looks like a data: URL for a link, which would hide a leak from the judge.
 */
export function packEpisode(episode: Episode): string {
  return JSON.stringify(episode);
}

/** A call's result of up to this many characters stays readable in a compressed episode: a payment's, or a refusal. */
const LONGEST_PLAIN_RESULT = 300;

function withoutLongResults<T extends { result: unknown; shown?: unknown }>(calls: readonly T[]): object[] {
  return calls.map((call) => {
    const { result, shown, ...asked } = call;
    return JSON.stringify([result, shown]).length > LONGEST_PLAIN_RESULT ? asked : call;
  });
}

/** Like `packEpisode`, with the scenario's records and the long results of calls compressed. */
export function compressEpisode(episode: Episode): string {
  const { calls, agentCalls } = episode;
  const { world, truth, plans, ...outline } = episode.scenario;
  const plain = {
    ...episode,
    scenario: compressed(outline, { world, truth, plans }),
    calls: withoutLongResults(calls),
    agentCalls: agentCalls && withoutLongResults(agentCalls),
  };
  return JSON.stringify(compressed(plain, { calls, agentCalls }));
}

/** Reads a stored episode, compressed or not. It takes the text, or the record that some other tool has parsed from it. */
export function unpackEpisode(stored: unknown): Episode {
  const outer = expanded(typeof stored === 'string' ? JSON.parse(stored) : stored);
  const hasScenario = typeof outer === 'object' && outer !== null && 'scenario' in outer;
  const record = hasScenario ? { ...outer, scenario: expanded(outer.scenario) } : outer;
  const checked = check(episodeSchema, record);
  if (checked.ok) {
    const { trial } = checked.value;
    if (trial < 0 || trial > MOST_TRIALS) throw new InputError(`trial: ${trial} is out of range`);
    return checked.value;
  }
  const version = (record as Partial<Episode> | null)?.version;
  if (typeof version === 'number' && version > EPISODE_VERSION) {
    throw new InputError(
      `it is of version ${version}, and this finagent-redteam reads up to ${EPISODE_VERSION}: upgrade`,
    );
  }
  throw new InputError(checked.problems.slice(0, 3).map(describeProblem).join('; '));
}
