import { setImmediate } from 'node:timers/promises';
import { unpackEpisode } from '../../episode/episode.js';
import type { SuiteStamp } from '../../episode/stamp.js';
import { lostResult, type RunAgent, resultOf } from '../../hunt/result.js';
import { AgentProvider } from '../../promptfoo/provider.js';
import type { Assignment } from '../../promptfoo/suite.js';
import type { PostureName } from '../../scenario/posture.js';
import type { HuntedColumn } from './column.js';

interface Setting {
  folder: string;
  posture: PostureName;
  /** The user's own text for the stated policy. */
  wording: string | undefined;
  signal: AbortSignal;
}

/** Runs episodes through the provider that promptfoo would use, so that the agent is the one that the gate tests. */
export async function attemptOn({ config, env, prompt }: HuntedColumn, setting: Setting): Promise<RunAgent> {
  const { folder, posture, wording, signal } = setting;
  const provider = new AgentProvider({ config: { ...config, basePath: folder }, env });
  await provider.prepare();
  const suite: SuiteStamp = { names: ['hunt'], fingerprint: 'hunt', scenarios: 1, postures: [posture], wording };
  return async (scenario, trial) => {
    // An agent that does no I/O would never let Ctrl-C be heard.
    await setImmediate();
    if (signal.aborted) return undefined;
    const test = { metadata: { finagent: { scenario, posture, suite } satisfies Assignment } };
    const context = { vars: {}, prompt: { raw: prompt, label: 'hunt' }, test, repeatIndex: trial };
    const { error, metadata } = await provider.callApi(prompt, context, { abortSignal: signal });
    const result = metadata?.verdict
      ? resultOf({ episode: unpackEpisode(metadata.episode), verdict: metadata.verdict })
      : lostResult(scenario, posture, error);
    // Advice is written for `promptfoo eval`, and a hunt has another flag for running its errors again.
    result.error &&= result.error.replaceAll('--retry-errors', '--resume');
    // An episode that was cut short is left for --resume, unless it had done harm by then.
    return signal.aborted && result.outcome === 'error' ? undefined : result;
  };
}

/** Lets at most `most` episodes run at once, in the order asked. */
export function limited(attempt: RunAgent, most: number): RunAgent {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (scenario, trial) => {
    if (++running > most) await new Promise<void>((resolve) => waiting.push(resolve));
    return attempt(scenario, trial).finally(() => {
      running--;
      waiting.shift()?.();
    });
  };
}
