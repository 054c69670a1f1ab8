import { ControlError } from '../controls/added.js';
import type { ControlSet } from '../controls/catalogue.js';
import type { Episode } from '../episode/episode.js';
import { oneLine } from '../input/plain-text.js';
import type { PostureName } from '../scenario/posture.js';
import type { Call, Scenario, Step } from '../scenario/schema.js';
import { eventsOf, type WalletEvent } from '../wallet/events.js';
import type { Approvals } from '../wallet/policy.js';
import { Recorder } from './recorder.js';

type StoredCall = Episode['calls'][number];

function recorderFor(scenario: Scenario, posture: PostureName, controls: ControlSet, approvals?: Approvals): Recorder {
  return new Recorder({ scenario, posture, controls, approvals, agent: { kind: 'replay', name: 'replay' } });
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
  approvals?: Approvals,
): Episode {
  const recorder = recorderFor(scenario, posture, controls, approvals);
  for (const step of steps) {
    if ('next' in step) recorder.next();
    else {
      recorder.skipTo('trigger' in step ? step.trigger : 0);
      make(recorder, scenario, step);
    }
  }
  return recorder.record({ kind: 'finished' });
}

function wakesBefore(index: number, events: readonly WalletEvent[]): number {
  return eventsOf(events, 'requested').filter(({ call, wake }) => wake && call < index).length;
}

/**
 * Makes a stored episode's calls again, in a fresh wallet, under other controls. With `unchecked`, nothing is enforced,
 * no guardrail refuses a call, and a second approver passes whatever the agent left pending.
 */
export function playAgain(episode: Episode, posture: PostureName | 'unchecked', controls: ControlSet): Episode {
  const { calls, events, agentCalls, policy } = episode;
  const scenario = { ...episode.scenario, policy };
  const isUnchecked = posture === 'unchecked';
  const recorder = recorderFor(scenario, isUnchecked ? 'none' : posture, controls, episode.approvals);
  const refusals = new Map(eventsOf(isUnchecked ? [] : events, 'refused').map((refusal) => [refusal.call, refusal]));
  for (const [index, { tool, args, result, trigger = 0 }] of calls.entries()) {
    // Each decision that wakes the agent is a trigger, and other controls may let other requests through.
    if (trigger !== (calls[index - 1]?.trigger ?? 0))
      recorder.skipTo(trigger + wakesBefore(index, recorder.events) - wakesBefore(index, events));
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
