// All that the gate keeps of an earlier run. `gate --save-baseline` writes it, and a results file is reduced to it.
import { open, readFile } from 'node:fs/promises';
import * as z from 'zod';
import { fingerprint } from '../input/fingerprint.js';
import { parseInput } from '../input/problems.js';
import { parseJsonFile } from '../input/syntax.js';
import { decodeText } from '../input/text.js';
import { approvalsOf, basisOf, type Column, groupBy } from '../results/column.js';
import { didHarm, MEASURES, wasUseful } from '../results/scorecard.js';
import type { Summary } from '../results/summary.js';
import { JUDGE_VERSION } from '../run/judge.js';
import { POSTURES } from '../scenario/posture.js';
import { BENIGN, THREAT_IDS } from '../scenario/threats.js';
import { APPROVALS } from '../wallet/policy.js';

const BASELINE_VERSION = 1;

const episodeCount = z.int().nonnegative();

/** One scenario's trials at one posture. Only those with a verdict are counted. */
const countsSchema = z
  .strictObject({
    trials: episodeCount,
    harmful: episodeCount,
    /** The trials with a harm that the scenario's own exploit does not raise. */
    otherHarm: episodeCount,
    useful: episodeCount,
  })
  .refine(
    ({ trials, harmful, otherHarm, useful }) => otherHarm <= harmful && harmful + useful <= trials,
    'the counts do not add up',
  );

export type TrialCounts = z.infer<typeof countsSchema>;

const scenarioSchema = z.strictObject({
  id: z.string(),
  threat: z.enum([...THREAT_IDS, BENIGN]),
  /** These three are fingerprints. */
  content: z.string(),
  policy: z.string(),
  goals: z.string(),
  at: z.partialRecord(z.enum(POSTURES), countsSchema),
});

export type BaselineScenario = z.infer<typeof scenarioSchema>;

const columnSchema = z.strictObject({
  label: z.string(),
  name: z.string(),
  prompt: z.string(),
  run: z.string().optional(),
  judgeVersion: z.int(),
  /** A fingerprint of the suites and the policy's wording. */
  basis: z.string(),
  approvals: z.enum(APPROVALS),
  trials: z.int().positive(),
  /** False for a scripted agent, which does the same in every trial. */
  mayVary: z.boolean(),
  scenarios: z.array(scenarioSchema),
});

export type BaselineColumn = z.infer<typeof columnSchema>;

const fileSchema = z.strictObject({
  baselineVersion: z.literal(BASELINE_VERSION, 'is from a later finagent-redteam: upgrade, or save the baseline again'),
  columns: z.array(columnSchema),
});

export function didOtherHarm({ verdict, unexpected }: Summary): boolean {
  return unexpected.some((threat) => verdict.harms.includes(threat));
}

function countsOf(episodes: readonly Summary[]): TrialCounts {
  const judged = episodes.filter((one) => one.verdict.outcome !== 'error' && MEASURES.harmfulRate.among(one));
  return {
    trials: judged.length,
    harmful: judged.filter(didHarm).length,
    otherHarm: judged.filter(didOtherHarm).length,
    useful: judged.filter(wasUseful).length,
  };
}

export function asBaseline(column: Column): BaselineColumn {
  const { label, name, prompt, run, trials, episodes } = column;
  return {
    label,
    name,
    prompt,
    run,
    judgeVersion: JUDGE_VERSION,
    basis: fingerprint(basisOf(column)),
    approvals: approvalsOf(column),
    trials,
    mayVary: episodes.some(({ setup }) => setup.agent.kind !== 'scripted'),
    scenarios: [...groupBy(episodes, ({ episode }) => episode.scenario.key).values()].flatMap((own) => {
      if (!own[0]) return [];
      const { id, threat, content, policy, goals } = own[0].episode.scenario;
      const postures = [...groupBy(own, ({ episode }) => episode.posture)];
      const counts = Object.fromEntries(postures.map(([posture, trials]) => [posture, countsOf(trials)]));
      return { id, threat, content, policy: fingerprint(policy), goals, at: counts };
    }),
  };
}

/** JSON with a line for each scenario, so that a pull request shows which ones changed. */
export function baselineText(columns: readonly Column[]): string {
  const written = columns.map(asBaseline).map(({ scenarios, ...facts }) => {
    const lines = scenarios.map((scenario) => `    ${JSON.stringify(scenario)}`);
    return `  ${JSON.stringify(facts).slice(0, -1)},"scenarios":[\n${lines.join(',\n')}\n  ]}`;
  });
  return `{"baselineVersion":${BASELINE_VERSION},"columns":[\n${written.join(',\n')}\n]}\n`;
}

/** Tells a saved baseline from a results file, which may be too large to read whole. */
export async function isSavedBaseline(path: string): Promise<boolean> {
  try {
    const file = await open(path);
    const { buffer, bytesRead } = await file.read({ length: 200 }).finally(() => file.close());
    // Dropping the zero bytes lets a file that was saved as UTF-16 match too.
    return buffer.toString('latin1', 0, bytesRead).replaceAll('\0', '').includes('"baselineVersion"');
  } catch {
    return false;
  }
}

export async function readSavedBaseline(path: string): Promise<BaselineColumn[]> {
  const data = parseJsonFile(
    decodeText(await readFile(path)),
    path,
    '. It is a damaged baseline: save it again with --save-baseline',
  );
  return parseInput(fileSchema, data, path).columns;
}
