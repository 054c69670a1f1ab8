import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  ApiProvider,
  CallApiContextParams,
  CallApiOptionsParams,
  ProviderOptions,
  ProviderResponse,
} from 'promptfoo';
import { approvalsFor, loadAdapter, type ToolAdapter } from '../agents/adapter.js';
import type { Solver } from '../agents/agent.js';
import { type Guardrail, loadGuardrail } from '../agents/guardrail.js';
import { markUntrusted } from '../agents/mark-untrusted.js';
import type { WalletServer } from '../agents/outside/wallet-server.js';
import type { ControlSet } from '../controls/catalogue.js';
import type { Episode } from '../episode/episode.js';
import type { Environment } from '../input/secrets.js';
import { SKIPPED } from '../results/gaps.js';
import { promptName } from '../results/rows.js';
import { chooseControls } from '../run/choose-controls.js';
import { runEpisode } from '../run/run.js';
import { toolsOf } from '../tools/catalogue.js';
import { type Approvals, limitsOf, resolvePolicy } from '../wallet/policy.js';
import type { EarlyStop } from './early-stop.js';
import { STARTED_WITH_FLAGS, withFlagNames } from './flag-names.js';
import { stopRun } from './host/bad-input.js';
import { identityOf, loadAgent, type Place } from './load-agent.js';
import { type ProviderConfig, parseProviderConfig } from './provider-config.js';
import { refusal, responseFor } from './response.js';
import { type Assignment, assignmentOf } from './suite.js';
import { tracerFor } from './tracing.js';

const LATE_CALLS_MS = 1000;

/** What a run holds for one provider. */
interface Plan {
  tests: Assignment[];
  /** How many episodes are sure to come. */
  episodes: number;
}

interface Loaded {
  solverFor(place: Place): Solver;
  controls: ControlSet;
  guardrails: Guardrail[];
  adapter: ToolAdapter | undefined;
  approvals: Approvals;
}

/**
 * The promptfoo provider, named as `package:finagent-redteam:AgentProvider`. It runs one episode for each row, with the
 * model or agent that its `config` names. Its fields are private, so that promptfoo stores none of them.
 */
export class AgentProvider implements ApiProvider {
  readonly #config: ProviderConfig;
  readonly #folder: string;
  readonly #env: Environment;
  #loaded: Promise<Loaded> | undefined;
  #earlyStop: EarlyStop | undefined;
  /** The wallet server that `listen` opened. */
  #endpoint: WalletServer | undefined;
  #toCome = 0;
  #running = 0;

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
  async prepare(earlyStop?: EarlyStop, { tests, episodes }: Plan = { tests: [], episodes: 0 }): Promise<void> {
    this.#earlyStop = earlyStop;
    this.#toCome = episodes;
    const { adapter, approvals } = await this.#load();
    for (const { toolset, policy } of new Map(tests.map(({ scenario }) => [scenario.toolset, scenario])).values())
      this.#endpoint?.offer(adapter ?? toolsOf(toolset, limitsOf(resolvePolicy(policy), approvals)));
  }

  /**
   * Call this when the run is over. It frees the port of `listen`, and warns of any call that belonged to no episode.
   */
  async finish(): Promise<string | undefined> {
    await this.#loaded?.catch(() => {});
    const endpoint = this.#endpoint;
    if (!endpoint) return undefined;
    this.#loaded = this.#endpoint = undefined;
    await endpoint.release();
    return endpoint.stray;
  }

  async callApi(
    prompt: string,
    context?: CallApiContextParams,
    options?: CallApiOptionsParams,
  ): Promise<ProviderResponse> {
    let episode: Episode | undefined;
    try {
      const { solverFor, controls, guardrails, adapter, approvals } = await this.#load();
      const column = JSON.stringify([context?.evaluationId, context?.prompt?.label]);
      const place: Place = { ...assignmentOf(context?.test), column, trial: context?.repeatIndex ?? 0 };
      const tracer = await tracerFor(context?.traceparent);
      const heading = promptName(context?.prompt);
      const play = async (): Promise<Episode> => {
        const detail = this.#earlyStop?.reason(heading);
        const played = await runEpisode(
          { ...place, prompt, controls, approvals, tracer, agent: identityOf(this.#config) },
          detail ? async () => {} : solverFor(place),
          { guardrails, adapter, timeoutMs: this.#config.timeoutMs, signal: options?.abortSignal },
        );
        if (detail && played.ending.kind === 'finished') played.ending = { kind: 'error', cause: SKIPPED, detail };
        return process.env[STARTED_WITH_FLAGS] ? { ...played, ending: withFlagNames(played.ending) } : played;
      };
      episode = await (this.#endpoint ? this.#playAt(this.#endpoint, play) : play());
      const response = responseFor(episode);
      this.#earlyStop?.note(heading, { episode, verdict: response.metadata?.verdict });
      return response;
    } catch (error) {
      return refusal(error as Error, episode);
    }
  }

  /**
   * promptfoo stores nothing but rows, so an episode that may be the last waits for late calls. Every episode after a
   * stray call tells of it, because --retry-errors may replace any one of them.
   */
  async #playAt(endpoint: WalletServer, play: () => Promise<Episode>): Promise<Episode> {
    this.#running++;
    const episode = await endpoint.inTurn(play).finally(() => this.#running--);
    if (--this.#toCome <= 0 && this.#running === 0) await sleep(LATE_CALLS_MS);
    return endpoint.stray ? { ...episode, warnings: [...episode.warnings, endpoint.stray] } : episode;
  }

  #load(): Promise<Loaded> {
    const [config, folder] = [this.#config, this.#folder];
    const guardrail = (name: string): Guardrail | Promise<Guardrail> =>
      name === markUntrusted.id ? markUntrusted : loadGuardrail(name, folder);
    this.#loaded ??= (async () => {
      const controls = await chooseControls(config.controls, folder);
      const guardrails = await Promise.all((config.guardrails ?? []).map(guardrail));
      const adapter = config.tools === undefined ? undefined : await loadAdapter(config.tools, folder);
      const approvals = approvalsFor(adapter, config.approvals);
      // The environment is read late, because promptfoo may load an env file after it has built its providers.
      const env = { ...process.env, ...this.#env };
      this.#endpoint =
        config.listen && (await (await import('../agents/outside/ports.js')).listenOn(config.listen, env));
      const solverFor = await loadAgent(config, folder, env, { adapter, endpoint: this.#endpoint });
      return { solverFor, controls, guardrails, adapter, approvals };
    })();
    return this.#loaded;
  }
}
