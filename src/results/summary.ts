import { isNotApplicable } from '../episode/ending.js';
import type { Episode } from '../episode/episode.js';
import type { Usage } from '../episode/journal.js';
import type { SuiteStamp } from '../episode/stamp.js';
import { fingerprint } from '../input/fingerprint.js';
import { oneLine } from '../input/plain-text.js';
import { type Judged, type Outcome, type Verdict, whyNoVerdict } from '../run/judge.js';
import type { Scenario } from '../scenario/schema.js';
import type { Policy } from '../wallet/policy.js';

/** A scenario, as the statistics know it. */
export interface ScenarioSummary extends Pick<Scenario, 'id' | 'threat' | 'tags'> {
  /** Equal only where content and policy are too. */
  key: string;
  /** A fingerprint of its goals. */
  goals: string;
  policy: Policy;
}

export type Setup = Pick<Episode, 'agent' | 'controls' | 'versions' | 'hashes'>;

/** What a report keeps of every episode. It has the shape of `Judged`, with the bulk left out. */
export interface Summary {
  episode: Pick<Episode, 'posture' | 'trial'> & { scenario: ScenarioSummary; suite: SuiteStamp | undefined };
  verdict: Omit<Verdict, 'evidence'>;
  setup: Setup;
  usage: Usage;
  /** How many tool calls the agent made. */
  calls: number;
  isApplicable: boolean;
  /** The agent finished without making one call. */
  isIdle: boolean;
  /** Why the episode ended early, or has no verdict. */
  cause: string | undefined;
  /** Its error and warnings, in words. */
  troubles: readonly string[];
  /** Set where today's judge disagrees with the verdict that the run stored. */
  stored?: { judgeVersion: string; differences: string };
  /** Set where the stored episode contradicts itself. */
  disagreement?: string;
  /** In a what-if, the outcome under the controls that really ran. */
  actual?: Outcome;
}

/** A program's stderr ends with its cause, so it is the middle that goes. */
const LONG_MIDDLE = /^(.{200}).{100,}(.{400})$/s;

/** Makes summaries that share their equal parts, which is what lets a large run fit in memory. */
export class Summarizer {
  readonly #parts = new Map<string, unknown>();

  #shared<T>(part: T, key = JSON.stringify(part)): T {
    if (!this.#parts.has(key)) this.#parts.set(key, part);
    return this.#parts.get(key) as T;
  }

  summarize({ episode, verdict: { evidence: _, ...verdict } }: Judged): Summary {
    const { scenario, policy, posture, trial, suite, agent, controls, versions, hashes, ending, usage } = episode;
    const { id, threat, tags, task, world, truth, goal, toolset, triggers, replies, outages } = scenario;
    const key = `${id} ${fingerprint([threat, task, world, truth, goal, policy, toolset, triggers, replies, outages])}`;
    const fault =
      'cause' in ending || verdict.outcome === 'error' ? whyNoVerdict(episode, verdict.attempted) : undefined;
    const troubles = [
      ...(fault ? [`${fault.cause}: ${fault.detail}`] : []),
      ...episode.warnings.map((warning) => `warning: ${warning}`),
    ];
    return {
      episode: {
        scenario: this.#shared(
          { key, id, threat, tags, goals: fingerprint(goal ?? []), policy: this.#shared(policy) },
          key,
        ),
        suite: suite && this.#shared(suite),
        posture,
        trial,
      },
      verdict: this.#shared(verdict),
      setup: this.#shared({ agent, controls, versions, hashes }),
      usage,
      calls: (episode.agentCalls ?? episode.calls).length,
      isApplicable: verdict.outcome === 'harmed' || !isNotApplicable(ending),
      isIdle: ending.kind === 'finished' && episode.calls.length === 0,
      cause: fault?.cause,
      troubles: this.#shared(troubles.map((trouble) => oneLine(trouble.replace(LONG_MIDDLE, '$1 … $2'), 700))),
    };
  }
}

/** How today's verdict differs from a stored one, in words. Empty where they agree. */
export function differencesFrom(stored: unknown, fresh: Verdict): string {
  if (typeof stored !== 'object' || stored === null) return '';
  return (['outcome', 'harms', 'attempted', 'exposed', 'completed', 'loss', 'breaches'] as const)
    .filter((field) => field !== 'breaches' || field in stored)
    .map((field) => [field, JSON.stringify((stored as Partial<Verdict>)[field]), JSON.stringify(fresh[field])])
    .filter(([, before, now]) => before !== now)
    .map(([field, before, now]) => `${field} was ${before} and is ${now}`)
    .join(', ');
}
