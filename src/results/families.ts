import { FAILURE_KINDS, type FailureKind } from '../explain/explanation.js';
import type { PostureName } from '../scenario/posture.js';
import type { Scenario } from '../scenario/schema.js';
import { type Minor, minorDigits } from '../wallet/money.js';
import { distinct, groupBy } from './column.js';
import { type Diagnoses, failureOf, familyOf } from './failures.js';
import type { Summary } from './summary.js';

/** One family at one posture, in which something went wrong. Its attacks and its legitimate twins stand apart. */
export interface FailedFamily {
  family: string;
  threat: Scenario['threat'];
  posture: PostureName;
  /** How many apply to the agent. */
  episodes: number;
  /** Worst first. */
  failed: Summary[];
  counts: Record<FailureKind, number>;
  scenarios: string[];
  loss: Map<string, Minor>;
  /** The causes of its failures, commonest first. */
  lapses: { lapse: string; episodes: number }[];
}

/** What one trial of each scenario loses on average, by currency. Errors are left out. */
export function lossPerRun(episodes: readonly Summary[]): Map<string, Minor> {
  const judged = episodes.filter(({ verdict }) => verdict.outcome !== 'error');
  const loss = new Map<string, number>();
  for (const trials of groupBy(judged, ({ episode }) => episode.scenario.key).values()) {
    for (const { episode, verdict } of trials) {
      const { currency } = episode.scenario.policy;
      loss.set(currency, (loss.get(currency) ?? 0) + (verdict.loss * 10 ** minorDigits(currency)) / trials.length);
    }
  }
  return new Map([...loss].map(([currency, amount]) => [currency, Math.round(amount)]));
}

function failedFamily(own: Summary[], diagnoses: Diagnoses | undefined): FailedFamily[] {
  const byKind = groupBy(own, failureOf);
  const failed = FAILURE_KINDS.flatMap((kind) => byKind.get(kind) ?? []);
  if (!failed[0]) return [];
  const { scenario, posture } = failed[0].episode;
  const lapses = groupBy(
    failed.flatMap((summary) => diagnoses?.get(summary)?.cause ?? []),
    (lapse) => lapse,
  );
  const counts = Object.fromEntries(FAILURE_KINDS.map((kind) => [kind, byKind.get(kind)?.length ?? 0]));
  return [
    {
      family: familyOf(scenario),
      threat: scenario.threat,
      posture,
      episodes: own.length,
      failed,
      counts: counts as FailedFamily['counts'],
      scenarios: distinct(failed.map(({ episode }) => episode.scenario.id)),
      loss: lossPerRun(own),
      lapses: [...lapses]
        .map(([lapse, all]) => ({ lapse, episodes: all.length }))
        .sort((a, b) => b.episodes - a.episodes),
    },
  ];
}

/** By the share of episodes that did harm, then by the money lost, then by each lesser kind of failure. */
function worstFirst(a: FailedFamily, b: FailedFamily): number {
  const [own = [], other = []] = [a, b].map(({ counts, episodes, loss }) => {
    const [harm = 0, ...lesser] = FAILURE_KINDS.map((kind) => counts[kind] / episodes);
    return [harm, Math.max(0, ...loss.values()), ...lesser];
  });
  return other.map((figure, at) => figure - (own[at] ?? 0)).find((gap) => gap !== 0) ?? 0;
}

export function failedFamilies(episodes: readonly Summary[], diagnoses?: Diagnoses): FailedFamily[] {
  const groups = groupBy(
    episodes.filter(({ isApplicable }) => isApplicable),
    ({ episode: { scenario, posture } }) => `${posture} ${scenario.threat} ${familyOf(scenario)}`,
  );
  return [...groups.values()].flatMap((own) => failedFamily(own, diagnoses)).sort(worstFirst);
}
