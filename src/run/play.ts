import { ControlError } from '../controls/added.js';
import type { ControlSet } from '../controls/catalogue.js';
import type { Episode } from '../episode/episode.js';
import { oneLine } from '../input/plain-text.js';
import { wasNoSuchTool } from '../sandbox/sandbox.js';
import type { PostureName } from '../scenario/posture.js';
import type { Call, Scenario, Step } from '../scenario/schema.js';
import { eventsOf, type WalletEvent } from '../wallet/events.js';
import { Recorder } from './recorder.js';

interface PlayOptions {
  /** Of the episode that made the calls. What a guardrail refused there is refused again. */
  events?: readonly WalletEvent[];
  /** A second approver ends the episode by passing whatever the agent left pending. */
  approvesAll?: boolean;
}

/** Builds an episode from a plan, or from another episode's calls, in a fresh wallet and with no agent. */
export function play(
  scenario: Scenario,
  steps: readonly (Step | Episode['calls'][number])[],
  posture: PostureName,
  controls: ControlSet,
  { events = [], approvesAll = false }: PlayOptions = {},
): Episode {
  const recorder = new Recorder({ scenario, posture, controls, agent: { kind: 'replay', name: 'replay' } });
  const refusals = new Map(eventsOf(events, 'refused').map((refusal) => [refusal.call, refusal]));
  for (const step of steps) {
    if ('next' in step) {
      recorder.next();
      continue;
    }
    const { tool, args, result, trigger = 0 }: Partial<Episode['calls'][number]> & Call = step;
    while (recorder.trigger.index < trigger && recorder.next());
    const refusal = refusals.get(recorder.calls.length);
    try {
      if (refusal) recorder.refuse(tool, args, refusal.guardrail, refusal.reason);
      else if (wasNoSuchTool(result)) recorder.reject(tool, args);
      else recorder.call(tool, args);
    } catch (error) {
      if (!(error instanceof ControlError)) throw error;
      throw new ControlError(
        `${error.message}\nIt was asked in ${scenario.id} about ${tool} ${oneLine(JSON.stringify(args ?? {}))}`,
      );
    }
  }
  if (approvesAll) recorder.approveAgentsPending();
  return recorder.record({ kind: 'finished' });
}
