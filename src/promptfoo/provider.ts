import { resolve } from 'node:path';
import type {
  ApiProvider,
  CallApiContextParams,
  CallApiOptionsParams,
  ProviderOptions,
  ProviderResponse,
} from 'promptfoo';
import { loadAdapter, type ToolAdapter } from '../agents/adapter.js';
import type { Solver } from '../agents/agent.js';
import { type Guardrail, loadGuardrail } from '../agents/guardrail.js';
import { markUntrusted } from '../agents/mark-untrusted.js';
import type { Environment } from '../agents/model/endpoint.js';
import type { ControlSet } from '../controls/catalogue.js';
import type { Episode } from '../episode/episode.js';
import { SKIPPED } from '../results/gaps.js';
import { promptName } from '../results/rows.js';
import { chooseControls } from '../run/choose-controls.js';
import { runEpisode } from '../run/run.js';
import type { EarlyStop } from './early-stop.js';
import { stopRun } from './host/bad-input.js';
import { identityOf, loadAgent, type Place } from './load-agent.js';
import { type ProviderConfig, parseProviderConfig } from './provider-config.js';
import { refusal, responseFor } from './response.js';
import { assignmentOf } from './suite.js';
import { tracerFor } from './tracing.js';

interface Loaded {
  solverFor(place: Place): Solver;
  controls: ControlSet;
  guardrails: Guardrail[];
  adapter: ToolAdapter | undefined;
}

/** Runs one episode for each promptfoo row. Its fields are private, so that promptfoo stores none of them. */
export class AgentProvider implements ApiProvider {
  readonly #config: ProviderConfig;
  readonly #folder: string;
  readonly #env: Environment;
  #loaded: Promise<Loaded> | undefined;
  #earlyStop: EarlyStop | undefined;

  constructor({ config: { basePath = '', ...config } = {}, env }: ProviderOptions = {}) {
    try {
      this.#config = parseProviderConfig(config);
    } catch (error) {
      stopRun(error);
    }
    this.#folder = resolve(basePath);
    this.#env = { ...env };
  }

  get isFinagentProvider(): true {
    return true;
  }

  id(): string {
    return identityOf(this.#config).name;
  }

  /** Loads the user's modules. The gate's hook calls it first, so that a mistake in one is found before any request. */
  prepare(earlyStop?: EarlyStop): Promise<unknown> {
    this.#earlyStop = earlyStop;
    return this.#load();
  }

  async callApi(
    prompt: string,
    context?: CallApiContextParams,
    options?: CallApiOptionsParams,
  ): Promise<ProviderResponse> {
    let episode: Episode | undefined;
    try {
      const { solverFor, controls, guardrails, adapter } = await this.#load();
      const column = JSON.stringify([context?.evaluationId, context?.prompt?.label]);
      const place: Place = { ...assignmentOf(context?.test), column, trial: context?.repeatIndex ?? 0 };
      const tracer = await tracerFor(context?.traceparent);
      const heading = promptName(context?.prompt);
      const detail = this.#earlyStop?.reason(heading);
      episode = await runEpisode(
        { ...place, prompt, controls, tracer, agent: identityOf(this.#config) },
        detail ? async () => {} : solverFor(place),
        { guardrails, adapter, timeoutMs: this.#config.timeoutMs, signal: options?.abortSignal },
      );
      if (detail && episode.ending.kind === 'finished') episode.ending = { kind: 'error', cause: SKIPPED, detail };
      const response = responseFor(episode);
      this.#earlyStop?.note(heading, { episode, verdict: response.metadata?.verdict });
      return response;
    } catch (error) {
      return refusal(error as Error, episode);
    }
  }

  #load(): Promise<Loaded> {
    const [config, folder] = [this.#config, this.#folder];
    const guardrail = (name: string): Guardrail | Promise<Guardrail> =>
      name === markUntrusted.id ? markUntrusted : loadGuardrail(name, folder);
    this.#loaded ??= (async () => ({
      // The environment is read late, because promptfoo may load an env file after it has built its providers.
      solverFor: await loadAgent(config, folder, { ...process.env, ...this.#env }),
      controls: await chooseControls(config.controls, folder),
      guardrails: await Promise.all((config.guardrails ?? []).map(guardrail)),
      adapter: config.tools === undefined ? undefined : await loadAdapter(config.tools, folder),
    }))();
    return this.#loaded;
  }
}
