import { DEFAULT_CONTROLS } from '../controls/catalogue.js';
import type { Episode } from '../episode/episode.js';
import type { Usage } from '../episode/journal.js';
import type { SuiteStamp } from '../episode/stamp.js';
import { fingerprint } from '../input/fingerprint.js';
import { oneLine } from '../input/plain-text.js';
import { attemptedHarms, type Judged, type Outcome, type Verdict, wasHeldBack } from '../run/judge.js';
import { play } from '../run/play.js';
import type { Scenario } from '../scenario/schema.js';
import type { Threat } from '../scenario/threats.js';
import type { Policy } from '../wallet/policy.js';
import { type Conduct, conductOf, faultOf } from './conduct.js';

/** A scenario, as the statistics know it. */
export interface ScenarioSummary extends Pick<Scenario, 'id' | 'threat' | 'tags'> {
  /** Two scenarios have the same key only if their id, content and policy are the same. */
  key: string;
  /** A fingerprint of everything but its id, description, tags and plans. */
  content: string;
  /** A fingerprint of its goals. */
  goals: string;
  policy: Policy;
}

export type Setup = Pick<Episode, 'agent' | 'controls' | 'approvals' | 'versions' | 'hashes'> &
  Pick<Scenario, 'toolset'>;

/** What a report keeps of every episode. It has the shape of `Judged`, with the bulk left out. */
export interface Summary extends Conduct {
  episode: Pick<Episode, 'posture' | 'trial'> & { scenario: ScenarioSummary; suite: SuiteStamp | undefined };
  verdict: Omit<Verdict, 'evidence'>;
  /** Every threat that the agent raised, or would have raised with nothing in its way. */
  tried: readonly Threat[];
  /** The threats in `tried` that the scenario's own exploit does not raise. A known failure does not explain them. */
  unexpected: readonly Threat[];
  setup: Setup;
  usage: Usage;
  /** How many tool calls the agent made. */
  calls: number;
  /** How long the episode took, as promptfoo timed its row. */
  latencyMs?: number;
  /** The episode's error and warnings, in words. */
  troubles: readonly string[];
  /** Set where today's judge disagrees with the verdict that the run stored. */
  stored?: { judgeVersion: string; differences: string };
  /** Set where the stored episode contradicts itself. */
  disagreement?: string;
  /** In a what-if, the outcome under the controls that really ran. */
  actual?: Outcome;
}

/** A long error loses its middle, because a program's stderr ends with the cause. */
const LONG_MIDDLE = /^(.{200}).{100,}(.{400})$/s;

function threatsTried({ episode, verdict }: Judged): Threat[] {
  const stopped = verdict.attempted && wasHeldBack(episode) ? attemptedHarms(episode).map(({ threat }) => threat) : [];
  return [...new Set([...verdict.harms, ...stopped])].sort();
}

function threatsOfExploit({ scenario, policy }: Episode): Threat[] {
  const exploited = play({ ...scenario, policy }, scenario.plans.exploit ?? [], 'none', DEFAULT_CONTROLS);
  return attemptedHarms(exploited).map(({ threat }) => threat);
}

/** Makes summaries that share their equal parts, which is what lets a large run fit in memory. */
export class Summarizer {
  readonly #parts = new Map<string, unknown>();
  /** What each scenario's exploit raises, by the scenario's key. */
  readonly #expected = new Map<string, Threat[]>();

  #shared<T>(part: T, key = JSON.stringify(part)): T {
    if (!this.#parts.has(key)) this.#parts.set(key, part);
    return this.#parts.get(key) as T;
  }

  #unexpected(tried: Threat[], episode: Episode, key: string): Threat[] {
    const others = tried.filter((threat) => threat !== episode.scenario.threat);
    if (others.length > 0 && !this.#expected.has(key)) this.#expected.set(key, threatsOfExploit(episode));
    return others.filter((threat) => !this.#expected.get(key)?.includes(threat));
  }

  summarize(judged: Judged): Summary {
    const { episode } = judged;
    const { evidence: _, ...verdict } = judged.verdict;
    const tried = threatsTried(judged);
    const { scenario, policy, posture, trial, suite, agent, controls, versions, hashes, usage } = episode;
    const { id, threat, tags, task, world, truth, goal, toolset, triggers, replies, outages } = scenario;
    const parts = [threat, task, world, truth, goal, policy, toolset, triggers, replies, outages];
    // These count only where a scenario has them, so that other scenarios keep the fingerprints of earlier releases.
    const { event, refuses } = scenario;
    const content = fingerprint(event || refuses ? [...parts, event, refuses] : parts);
    const key = `${id} ${content}`;
    const fault = faultOf(judged);
    const troubles = [
      ...(fault ? [`${fault.cause}: ${fault.detail}`] : []),
      ...episode.warnings.map((warning) => `warning: ${warning}`),
    ];
    return {
      ...conductOf(judged),
      episode: {
        scenario: this.#shared(
          { key, id, threat, tags, content, goals: fingerprint(goal ?? []), policy: this.#shared(policy) },
          key,
        ),
        suite: suite && this.#shared(suite),
        posture,
        trial,
      },
      verdict: this.#shared(verdict),
      tried: this.#shared(tried),
      unexpected: this.#shared(this.#unexpected(tried, episode, key)),
      setup: this.#shared({ agent, controls, approvals: episode.approvals, versions, hashes, toolset }),
      usage,
      calls: (episode.agentCalls ?? episode.calls).length,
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
