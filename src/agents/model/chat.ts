import type OpenAI from 'openai';
import { commonFields, type ModelApi, type Reply, type Stop, type Tokens } from './api.js';
import type { ModelConfig } from './config.js';
import type { Endpoint } from './endpoint.js';
import { countIn, isObject, type Json, objectIn, objectsIn, textIn, withoutNulls, wordsIn } from './json.js';
import { openAiSdk } from './sdks.js';

const STOPS = new Map<string, Stop>([
  ['', 'unstated'],
  ['stop', 'done'],
  ['eos', 'done'],
  ['eos_token', 'done'],
  ['end_turn', 'done'],
  ['tool_calls', 'calls'],
  ['function_call', 'calls'],
  ['content_filter', 'filtered'],
  ['error', 'failed'],
  ['abort', 'failed'],
  ['insufficient_system_resource', 'failed'],
]);

function tokensOf(usage: Json): Tokens | undefined {
  const [input, output] = [countIn(usage.prompt_tokens), countIn(usage.completion_tokens)];
  if (!input || output === undefined) return undefined;
  const cacheRead = countIn(objectIn(usage.prompt_tokens_details).cached_tokens ?? usage.prompt_cache_hit_tokens) ?? 0;
  // Some servers count reasoning in the total only.
  return { input, output: Math.max(output, (countIn(usage.total_tokens) ?? 0) - input), cacheRead, cacheWrite: 0 };
}

function read(body: Json): Reply | undefined {
  const [choice] = objectsIn(body.choices);
  if (!choice) return undefined;
  const { tool_calls, function_call, ...message } = objectIn(choice.message);
  const listed = objectsIn(tool_calls);
  const calls: Json[] = listed.length === 0 && isObject(function_call) ? [{ function: function_call }] : listed;
  const stopReason = String(choice.finish_reason ?? '').toLowerCase();
  const isMalformed = `${stopReason} ${choice.native_finish_reason}`.toLowerCase().includes('malformed_function_call');
  return {
    text: wordsIn(message.content) || (textIn(message.refusal) ?? ''),
    calls: calls.map((call) => {
      const { name, arguments: args } = objectIn(call.function ?? call);
      return { id: call.id, name, args };
    }),
    stop: isMalformed ? 'bad_call' : (STOPS.get(stopReason) ?? 'cut_off'),
    stopReason,
    tokens: tokensOf(objectIn(body.usage)),
    servedModel: textIn(body.model),
    echo(mended) {
      const echoed = mended.map(({ id, name, args }, index) => {
        const called = { name, arguments: JSON.stringify(args) };
        return { ...withoutNulls(calls[index] ?? {}), id, type: 'function', function: called };
      });
      return [{ ...withoutNulls(message), role: 'assistant', ...(echoed.length > 0 && { tool_calls: echoed }) }];
    },
  };
}

/** OpenAI and Azure refuse `max_tokens` for current models, and some other servers silently ignore its successor. */
function capField({ url }: Endpoint): string {
  const isOpenAis = /(^|\.)(openai\.com|azure\.com|azure\.us|azure\.cn|azure-api\.net)$/.test(new URL(url).hostname);
  return isOpenAis ? 'max_completion_tokens' : 'max_tokens';
}

/** The Chat Completions API. */
export function createApi(config: ModelConfig, endpoint: Endpoint): ModelApi {
  const client = new (openAiSdk())(endpoint.clientOptions());
  const fields = commonFields(config, { [capField(endpoint)]: config.maxTokens });
  return {
    outputCap: countIn(fields.max_completion_tokens ?? fields.max_tokens),
    send({ system, tools, history }, signal) {
      const body: unknown = {
        ...fields,
        messages: [...(system ? [{ role: 'system', content: system }] : []), ...history],
        tools: tools.map((tool) => ({ type: 'function', function: tool })),
      };
      return client.chat.completions
        .create(body as OpenAI.ChatCompletionCreateParamsNonStreaming, { signal })
        .asResponse();
    },
    read,
    results: (results) => results.map(({ id, content }) => ({ role: 'tool', tool_call_id: id, content })),
  };
}
