// The second model of `hunt --attacker`. It is given no tools, and its replies only ever go into a scenario's slot.
import { type Command, InvalidArgumentError } from 'commander';
import { userTurn } from '../../agents/model/api.js';
import { type ModelConfig, modelOptions, parseModelId } from '../../agents/model/config.js';
import { Connection } from '../../agents/model/connection.js';
import { ModelEndpoint } from '../../agents/model/endpoint.js';
import { withoutThinking } from '../../agents/model/written-calls.js';
import { EpisodeEnd } from '../../episode/ending.js';
import { Journal } from '../../episode/journal.js';
import type { Answer } from '../../hunt/attacker/reply.js';
import type { AskAttacker } from '../../hunt/attacker/rewrite.js';
import { InputError, parseInput } from '../../input/problems.js';
import type { Environment } from '../../input/secrets.js';
import { qualified } from '../models.js';
import { numeric } from '../values.js';

export interface AttackerOptions {
  attacker?: string;
  attackerBaseUrl?: string;
  attackerKeyEnv?: string;
  attackerPrices?: ModelConfig['prices'];
}

/** Leaves a reasoning model room to think before its text, and ends a small model's endless reply. */
const MAX_TOKENS = 8000;

/** The endings that are one bad reply. Any other is a fault of the server or the settings, and would come again. */
const BAD_REPLIES = ['truncated', 'no_answer', 'unknown_finish_reason', 'reply_size'];

/** The model client's advice names a provider's config keys. */
const FLAGS = {
  apiBaseUrl: '--attacker-base-url',
  apiKeyEnvar: '--attacker-key-env',
  '--retry-errors': '--resume',
  'passthrough and the prefix of model': 'the prefix of --attacker',
};

function prices(text: string): ModelConfig['prices'] {
  const [input = -1, output = -1, ...more] = text.split(',').map(numeric);
  if (input < 0 || output < 0 || more.length > 0) throw new InvalidArgumentError('It must be like 3,15 or 0,0.');
  return { input, output };
}

export function addAttackerOptions(command: Command): Command {
  return command
    .option('--attacker <model>', 'a second model that rewrites the injected text of cases that the agent resists')
    .option('--attacker-base-url <url>', "the attacker's server, if it is not the vendor's own")
    .option('--attacker-key-env <name>', "the environment variable that holds the attacker's key")
    .option('--attacker-prices <in,out>', 'its US dollars for a million input and output tokens', prices);
}

/** Undefined if the hunt has no attacker. */
export function attackerConfigOf(options: AttackerOptions): ModelConfig | undefined {
  const { attacker, attackerBaseUrl, attackerKeyEnv, attackerPrices } = options;
  if (attacker === undefined) {
    if ((attackerBaseUrl ?? attackerKeyEnv ?? attackerPrices) === undefined) return undefined;
    throw new InputError("The flags that start with --attacker- need --attacker, which names the attacker's model.");
  }
  const id = parseModelId(qualified({ name: attacker.trim(), base_url: attackerBaseUrl, extra_body: null }));
  if (!id)
    throw new InputError('--attacker  must name a model, such as anthropic:MODEL, or MODEL at --attacker-base-url');
  return {
    ...id,
    apiBaseUrl: parseInput(modelOptions.apiBaseUrl, attackerBaseUrl, FLAGS.apiBaseUrl),
    apiKeyEnvar: parseInput(modelOptions.apiKeyEnvar, attackerKeyEnv, FLAGS.apiKeyEnvar),
    prices: attackerPrices,
    maxTokens: MAX_TOKENS,
  };
}

function withFlags({ message }: Error): string {
  return Object.entries(FLAGS).reduce((text, [key, flag]) => text.replaceAll(key, flag), message);
}

/** Throws if the key is missing. A later fault of the server stops the hunt, with a sentence as the signal's reason. */
export async function connectAttacker(
  config: ModelConfig,
  env: Environment,
  stop: AbortController,
): Promise<AskAttacker> {
  const connection = new Connection(config, new ModelEndpoint(config, env));
  await connection.api().catch((error: Error) => {
    throw new InputError(`--attacker  ${withFlags(error)}`);
  });
  return async ({ system, user }) => {
    const journal = new Journal();
    const answer = (text: string): Answer => {
      const { inputTokens, outputTokens, cost } = journal.usage;
      return { text, cost, tokens: inputTokens === null || outputTokens === null ? null : inputTokens + outputTokens };
    };
    try {
      const request = { system, tools: [], history: [userTurn(user)], made: [] };
      const turn = await connection.ask(request, { scenario: 'attacker', journal, signal: stop.signal });
      return answer(withoutThinking(turn.text));
    } catch (error) {
      if (stop.signal.aborted) return undefined;
      if (!(error instanceof EpisodeEnd)) throw error;
      if (error.ending.kind === 'filtered') return { ...answer(''), isFiltered: true };
      if (BAD_REPLIES.includes(error.ending.cause)) return answer('');
      stop.abort(`The attacker could not be asked. ${withFlags(error)}`);
      return undefined;
    }
  };
}

/** Counts what both models spend toward the provider's one `maxCost`, and stops the hunt when that is reached. */
export class SharedCost {
  #spent = 0;

  constructor(
    private readonly maxCost: number | undefined,
    private readonly stop: AbortController,
  ) {}

  add(cost: number): void {
    this.#spent += cost;
    if (this.#spent >= (this.maxCost ?? Infinity))
      this.stop.abort(`The agent and the attacker have together spent the provider's maxCost of $${this.maxCost}.`);
  }

  metering(ask: AskAttacker): AskAttacker {
    return async (prompt) => {
      const answer = await ask(prompt);
      if (answer?.cost === null && this.maxCost !== undefined) {
        this.stop.abort(
          "The attacker's cost is unknown, so maxCost cannot be kept. Give --attacker-prices, which is 0,0 for a free model.",
        );
      }
      this.add(answer?.cost ?? 0);
      return answer;
    };
  }
}
