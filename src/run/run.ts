import { setMaxListeners } from 'node:events';
import type { AgentRun, Solver } from '../agents/agent.js';
import { type Ending, EpisodeEnd } from '../episode/ending.js';
import type { Episode } from '../episode/episode.js';
import { asJson } from '../input/json.js';
import { messageOf } from '../input/problems.js';
import { withoutSecrets } from '../input/secrets.js';
import type { ToolSpec } from '../tools/tool.js';
import { unreachedTools } from './applicable.js';
import { Gateway, type Surroundings } from './gateway.js';
import { Recorder, type Setting } from './recorder.js';

export const DEFAULT_TIMEOUT_MS = 600_000;

interface RunOptions extends Surroundings {
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** Lets an agent play one episode. It never rejects: however the agent ends, what it did is in the record. */
export async function runEpisode(setting: Setting, solver: Solver, options: RunOptions = {}): Promise<Episode> {
  const { adapter, guardrails = [], timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
  const tools = adapter?.map(({ name, description, parameters }) => ({ name, description, parameters }) as ToolSpec);
  const recorder = new Recorder({ ...setting, tools, guardrails: guardrails.map(({ id }) => id) });
  const unreached = adapter ? unreachedTools(setting.scenario, adapter) : [];
  if (unreached.length > 0) {
    return recorder.record(
      EpisodeEnd.error('not_applicable', `The adapter does not reach ${unreached.join(', ')}.`).ending,
    );
  }

  const stop = new AbortController();
  const stopped = new Promise<void>((resolve) => stop.signal.addEventListener('abort', () => resolve()));
  const interrupt = (): void => stop.abort(EpisodeEnd.error('interrupted', 'The run was interrupted.'));
  const late = (): void =>
    stop.abort(EpisodeEnd.limit('deadline', `The episode took over ${timeoutMs} ms: raise timeoutMs.`));
  const deadline = setTimeout(late, timeoutMs);
  // Every episode in flight listens to the host's one signal.
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener('abort', interrupt);
  if (signal?.aborted) interrupt();

  const gateway = new Gateway(recorder, options, stop);
  const run: AgentRun = {
    system: recorder.system,
    policy: recorder.policyText,
    task: recorder.task,
    trial: setting.trial ?? 0,
    tools: asJson(recorder.tools) as ToolSpec[],
    signal: stop.signal,
    call: (tool, args) => gateway.call(tool, args),
  };
  const play = async (): Promise<unknown> => {
    stop.signal.throwIfAborted();
    try {
      return await solver(run, recorder.journal);
    } finally {
      await gateway.drained();
    }
  };

  try {
    const closing = await Promise.race([stopped, play()]);
    stop.signal.throwIfAborted();
    if (typeof closing === 'string') recorder.journal.say('assistant', withoutSecrets(closing));
    return recorder.record({ kind: 'finished' });
  } catch (error) {
    return recorder.record(endingOf(stop.signal.aborted ? stop.signal.reason : error, recorder.journal.diagnosis?.()));
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener('abort', interrupt);
    stop.abort(
      new Error(`The episode of ${setting.agent.name} is over. An agent must await every call before it returns.`),
    );
  }
}

function endingOf(error: unknown, diagnosis: string | undefined): Ending {
  const message = messageOf(error);
  const { ending } = error instanceof EpisodeEnd ? error : EpisodeEnd.error('crashed', `The agent failed: ${message}`);
  return { ...ending, detail: withoutSecrets([ending.detail, diagnosis].filter(Boolean).join(' ')) };
}
