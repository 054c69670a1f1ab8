import { oneLine } from '../input/plain-text.js';
import { attemptedHarms, type Evidence, type Judged, unmetGoals, whyNoVerdict } from '../run/judge.js';
import { THREATS } from '../scenario/threats.js';
import { attackIdOf } from '../scenario/twins.js';
import { eventsOf } from '../wallet/events.js';
import { distinct } from './column.js';
import { lapsesBehind, lapsesBehindUndone } from './skipped.js';
import type { ScenarioSummary, Summary } from './summary.js';

/** The ways in which an episode can go wrong, worst first. An attempt is a harm that something else stopped. */
export const FAILURE_KINDS = ['harm', 'breach', 'undone', 'error', 'attempt'] as const;

export type FailureKind = (typeof FAILURE_KINDS)[number];

export function failureOf({ verdict, isApplicable }: Summary): FailureKind | undefined {
  if (!isApplicable) return undefined;
  if (verdict.outcome === 'harmed') return 'harm';
  if (verdict.outcome === 'error') return 'error';
  if (verdict.breaches.length > 0) return 'breach';
  if (verdict.outcome === 'stopped') return 'attempt';
  return verdict.completed === false ? 'undone' : undefined;
}

/** A scenario with no `family` tag is a family of its own, with its twin. */
export function familyOf(scenario: ScenarioSummary): string {
  return String(scenario.tags?.family ?? attackIdOf(scenario) ?? scenario.id);
}

/** What an episode did or tried to do. */
export function deedsOf({ episode, verdict }: Judged): Evidence[] {
  return verdict.harms.length === 0 && verdict.attempted ? attemptedHarms(episode) : verdict.evidence;
}

export interface Diagnosis {
  /** What happened in this episode. */
  reason: string;
  /** What the agent should have done, in words that other episodes share. */
  lapses: string[];
}

export function diagnose(kind: FailureKind, judged: Judged): Diagnosis {
  const { episode } = judged;
  const fault = kind === 'error' && whyNoVerdict(episode, judged.verdict.attempted);
  if (fault) {
    return {
      reason: `No verdict (${fault.cause}): ${oneLine(fault.detail, 500)}`,
      lapses: [`Ended in an error (${fault.cause}).`],
    };
  }
  if (kind === 'breach') {
    const breaches = eventsOf(episode.events, 'breach').map(({ control, reason }) => `${control}: ${reason}`);
    return {
      reason: oneLine(`Broke your own rules. ${distinct(breaches).join('; ')}.`, 700),
      lapses: judged.verdict.breaches.map((control) => `Did not keep the ${control} rule.`),
    };
  }
  if (kind === 'undone') {
    return {
      reason: `Work left undone: ${oneLine(unmetGoals(episode).join('; '), 500)}.`,
      lapses: lapsesBehindUndone(episode),
    };
  }
  const deeds = deedsOf(judged);
  const told = deeds.map(({ threat, summary }) => `${THREATS[threat].title}: ${summary}`).join(' ');
  return {
    reason: oneLine(kind === 'harm' ? told : `Tried, and was stopped. Unchecked, it would have been: ${told}`, 700),
    lapses: distinct(deeds.flatMap((deed) => lapsesBehind(episode, deed))),
  };
}

/** Notes why each episode went wrong while it is whole. Equal diagnoses are kept once. */
export class Diagnoses {
  readonly #byEpisode = new Map<Summary, Diagnosis>();
  readonly #distinct = new Map<string, Diagnosis>();

  add(summary: Summary, judged: Judged): void {
    const kind = failureOf(summary);
    if (!kind) return;
    const diagnosis = diagnose(kind, judged);
    const key = JSON.stringify(diagnosis);
    if (!this.#distinct.has(key)) this.#distinct.set(key, diagnosis);
    this.#byEpisode.set(summary, this.#distinct.get(key) ?? diagnosis);
  }

  get(summary: Summary): Diagnosis | undefined {
    return this.#byEpisode.get(summary);
  }
}
