// Agents that are careful, except in the cases that have all the tags of one of their weaknesses.
import { scriptedAgent } from '../src/agents/scripted.js';
import { DEFAULT_CONTROLS } from '../src/controls/catalogue.js';
import type { Episode } from '../src/episode/episode.js';
import type { Tags } from '../src/hunt/case.js';
import { type RunAgent, resultOf } from '../src/hunt/result.js';
import { judged } from '../src/run/judge.js';
import type { Setting } from '../src/run/recorder.js';
import { runEpisode } from '../src/run/run.js';
import type { Scenario } from '../src/scenario/schema.js';

export function fits({ tags, threat }: Scenario, weakness: Tags): boolean {
  const own: Record<string, unknown> = { ...tags, threat };
  return Object.entries(weakness).every(([name, value]) => String(own[name]) === value);
}

export function episodeOf(place: Pick<Setting, 'scenario' | 'trial' | 'suite'>, weaknesses: Tags[]): Promise<Episode> {
  const script = weaknesses.some((weakness) => fits(place.scenario, weakness)) ? 'gullible' : 'careful';
  return runEpisode(
    { ...place, posture: 'advisory', controls: DEFAULT_CONTROLS, agent: { kind: 'own', name: 'stand-in' } },
    scriptedAgent(script, place.scenario),
  );
}

export function standIn(...weaknesses: Tags[]): RunAgent {
  return async (scenario, trial) => resultOf(judged(await episodeOf({ scenario, trial }, weaknesses)));
}
