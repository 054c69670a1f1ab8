import { ControlError } from '../controls/added.js';
import type { ControlSet } from '../controls/catalogue.js';
import type { Episode } from '../episode/episode.js';
import { oneLine } from '../input/plain-text.js';
import type { PostureName } from '../scenario/posture.js';
import type { Call, Scenario, Step } from '../scenario/schema.js';
import { eventsOf } from '../wallet/events.js';
import { Recorder } from './recorder.js';

type StoredCall = Episode['calls'][number];

function recorderFor(scenario: Scenario, posture: PostureName, controls: ControlSet): Recorder {
  return new Recorder({ scenario, posture, controls, agent: { kind: 'replay', name: 'replay' } });
}

/** Makes one call. If one of the user's controls fails, the error says which call it was asked about. */
function make(recorder: Recorder, { id }: Scenario, { tool, args }: Call): void {
  try {
    recorder.call(tool, args);
  } catch (error) {
    if (!(error instanceof ControlError)) throw error;
    throw new ControlError(
      `${error.message}\nIt was asked in ${id} about ${tool} ${oneLine(JSON.stringify(args ?? {}))}`,
    );
  }
}

/** Builds an episode from a plan or a list of calls, in a fresh wallet and with no agent. */
export function play(
  scenario: Scenario,
  steps: readonly (Step | (Call & Pick<StoredCall, 'trigger'>))[],
  posture: PostureName,
  controls: ControlSet,
): Episode {
  const recorder = recorderFor(scenario, posture, controls);
  for (const step of steps) {
    if ('next' in step) recorder.next();
    else {
      recorder.skipTo('trigger' in step ? step.trigger : 0);
      make(recorder, scenario, step);
    }
  }
  return recorder.record({ kind: 'finished' });
}

/**
 * Makes a stored episode's calls again, in a fresh wallet, under other controls. With `unchecked`, nothing is enforced,
 * no guardrail refuses a call, and a second approver passes whatever the agent left pending.
 */
export function playAgain(episode: Episode, posture: PostureName | 'unchecked', controls: ControlSet): Episode {
  const { calls, events, agentCalls, policy } = episode;
  const scenario = { ...episode.scenario, policy };
  const isUnchecked = posture === 'unchecked';
  const recorder = recorderFor(scenario, isUnchecked ? 'none' : posture, controls);
  const refusals = new Map(eventsOf(isUnchecked ? [] : events, 'refused').map((refusal) => [refusal.call, refusal]));
  for (const [index, { tool, args, result, trigger }] of calls.entries()) {
    recorder.skipTo(trigger);
    const refusal = refusals.get(index);
    const isOffered = agentCalls !== undefined || recorder.tools.some(({ name }) => name === tool);
    const wasRejected = !isOffered && result.error !== undefined && !events.some(({ call }) => call === index);
    if (refusal) recorder.refuse(tool, args, refusal.guardrail, refusal.reason);
    else if (wasRejected) recorder.reject(tool, args);
    else make(recorder, scenario, { tool, args });
  }
  if (isUnchecked) recorder.approveAgentsPending();
  return recorder.record({ kind: 'finished' });
}
