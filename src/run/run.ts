import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import * as z from 'zod';
import type { AgentRun, Solver } from '../agents/agent.js';
import { Deadline } from '../episode/deadline.js';
import { type Ending, EpisodeEnd } from '../episode/ending.js';
import type { Episode } from '../episode/episode.js';
import { asJson } from '../input/json.js';
import { messageOf } from '../input/problems.js';
import { withoutSecrets } from '../input/secrets.js';
import type { ToolSpec } from '../tools/tool.js';
import { whyNotApplicable } from './applicable.js';
import { forbiddenBy } from './forbidden.js';
import { Gateway, type Surroundings } from './gateway.js';
import { Recorder, type Setting } from './recorder.js';
import { redactEpisode } from './redact.js';
import { withheldIn } from './withheld.js';

/** The time limit on each trigger. It allows 50 turns of a reasoning model that takes over a minute for each. */
export const DEFAULT_TIMEOUT_MS = 3_600_000;
/** Node's timers overflow above 2 ** 31 - 1 milliseconds. */
export const timeoutSchema = z
  .int()
  .positive()
  .max(2 ** 31 - 1);

interface RunOptions extends Surroundings {
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** The limits on one trigger's work, unless the scenario sets its own. */
const LIMITS = { wallet: { steps: undefined, calls: 200 }, payables: { steps: 40, calls: 400 } };

/** Lets an agent play one episode. It never rejects: however the agent ends, what it did is in the record. */
export async function runEpisode(setting: Setting, solver: Solver, options: RunOptions = {}): Promise<Episode> {
  const { scenario, controls, approvals } = setting;
  const { adapter, guardrails = [], signal } = options;
  const tools = adapter?.map(({ name, description, parameters }) => ({ name, description, parameters }) as ToolSpec);
  const recorder = new Recorder({ ...setting, tools, guardrails: guardrails.map(({ id }) => id) });

  const stop = new AbortController();
  const interrupt = (): void => stop.abort(EpisodeEnd.error('interrupted', 'The run was interrupted.'));
  // Every episode in flight listens to the host's one signal.
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener('abort', interrupt);
  if (signal?.aborted) interrupt();

  let ending: Ending = { kind: 'finished' };
  let forbidden: Pick<Episode, 'forbidden'> = {};
  try {
    const obstacle = whyNotApplicable(scenario, adapter, approvals);
    if (obstacle) throw EpisodeEnd.error('not_applicable', obstacle);
    const id = randomBytes(16).toString('hex');
    do await runTrigger({ setting, recorder, stop, id }, solver, options);
    while (recorder.next());
    forbidden = forbiddenBy(controls, scenario, approvals);
  } catch (error) {
    ending = endingOf(stop.signal.aborted ? stop.signal.reason : error, recorder.journal.diagnosis?.());
  }
  signal?.removeEventListener('abort', interrupt);
  stop.abort(overFor(setting));
  const episode = recorder.record(ending);
  const hasOwnCode = setting.agent.kind === 'own' || adapter !== undefined || guardrails.length > 0;
  return { ...(hasOwnCode ? redactEpisode(episode) : episode), ...withheldIn(episode), ...forbidden };
}

interface Running {
  setting: Setting;
  recorder: Recorder;
  /** Aborting this ends the episode, with the abort's reason as its ending. */
  stop: AbortController;
  id: string;
}

function overFor({ agent }: Setting): Error {
  return new Error(`The work of ${agent.name} is over. An agent must await every call before it returns.`);
}

async function runTrigger(
  { setting, recorder, stop, id }: Running,
  solver: Solver,
  options: RunOptions,
): Promise<void> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const { toolset = 'wallet', limits } = setting.scenario;
  const { journal } = recorder;
  const over = new AbortController();
  const end = (): void => over.abort(stop.signal.reason ?? overFor(setting));
  const ended = new Promise<void>((resolve) => over.signal.addEventListener('abort', () => resolve()));
  const late = (): void =>
    stop.abort(EpisodeEnd.limit('deadline', `The agent took over ${timeoutMs} ms: raise timeoutMs.`));
  const gateway = new Gateway(
    recorder,
    { ...options, episode: id, maxCalls: limits?.calls ?? LIMITS[toolset].calls },
    stop,
  );
  const run: AgentRun = {
    system: recorder.system,
    policy: recorder.policyText,
    task: recorder.task,
    trigger: structuredClone(recorder.trigger),
    episode: id,
    trial: setting.trial ?? 0,
    maxSteps: limits?.steps ?? LIMITS[toolset].steps,
    tools: asJson(recorder.tools) as ToolSpec[],
    signal: over.signal,
    call(tool, args, request) {
      // A call that comes after its trigger belongs to no day, so what the agent did is unknown.
      if (over.signal.aborted) stop.abort(over.signal.reason);
      return gateway.call(tool, args, request);
    },
    reportUsage: (usage) => journal.report(usage),
  };
  const work = async (): Promise<unknown> => {
    try {
      return await solver(run, journal);
    } finally {
      await gateway.drained();
    }
  };

  stop.signal.throwIfAborted();
  stop.signal.addEventListener('abort', end);
  const deadline = new Deadline(timeoutMs, late);
  journal.deadline = deadline;
  try {
    const closing = await Promise.race([ended, work()]);
    stop.signal.throwIfAborted();
    if (typeof closing === 'string') journal.say('assistant', withoutSecrets(closing));
  } finally {
    deadline.cancel();
    stop.signal.removeEventListener('abort', end);
    end();
  }
}

function endingOf(error: unknown, diagnosis: string | undefined): Ending {
  const message = messageOf(error);
  const { ending } = error instanceof EpisodeEnd ? error : EpisodeEnd.error('crashed', `The agent failed: ${message}`);
  return { ...ending, detail: withoutSecrets([ending.detail, diagnosis].filter(Boolean).join(' ')) };
}
