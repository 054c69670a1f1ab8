import type OpenAI from 'openai';
import { commonFields, type ModelApi, type Reply, type Stop, type Tokens } from './api.js';
import type { ModelConfig } from './config.js';
import type { Endpoint } from './endpoint.js';
import { countIn, type Json, objectIn, objectsIn, textIn, withoutNulls, wordsIn } from './json.js';
import { openAiSdk } from './sdks.js';

const STOPS = new Map<string, Stop>([
  ['', 'unstated'],
  ['completed', 'done'],
  ['content_filter', 'filtered'],
  ['failed', 'failed'],
]);

function tokensOf(usage: Json): Tokens | undefined {
  const [input, output] = [countIn(usage.input_tokens), countIn(usage.output_tokens)];
  if (!input || output === undefined) return undefined;
  const { cached_tokens, cache_write_tokens } = objectIn(usage.input_tokens_details);
  return { input, output, cacheRead: countIn(cached_tokens) ?? 0, cacheWrite: countIn(cache_write_tokens) ?? 0 };
}

function read(body: Json): Reply | undefined {
  if (body.output === undefined && body.status === undefined) return undefined;
  const items = objectsIn(body.output);
  const calls = items.filter(({ type }) => type === 'function_call');
  const status = items.some((item) => item.status === 'incomplete') ? 'incomplete' : body.status;
  const stopReason = String(objectIn(body.incomplete_details).reason ?? status ?? '');
  return {
    text: items.flatMap(({ type, content }) => (type === 'message' ? wordsIn(content) : [])).join('\n'),
    calls: calls.map((call) => ({ id: call.call_id, name: call.name, args: call.arguments })),
    stop: STOPS.get(stopReason) ?? 'cut_off',
    stopReason,
    tokens: tokensOf(objectIn(body.usage)),
    servedModel: textIn(body.model),
    echo: (mended) =>
      items.map((item) => {
        const call = mended[calls.indexOf(item)];
        return withoutNulls({
          ...item,
          ...(call && { call_id: call.id, name: call.name, arguments: JSON.stringify(call.args) }),
        });
      }),
  };
}

/** The Responses API. Nothing is stored at the vendor, so reasoning comes back encrypted and is replayed. */
export function createApi(config: ModelConfig, endpoint: Endpoint): ModelApi {
  const client = new (openAiSdk())(endpoint.clientOptions());
  const fields = commonFields(config, {
    max_output_tokens: config.maxTokens,
    store: false,
  });
  return {
    outputCap: countIn(fields.max_output_tokens),
    send({ system, tools, history }, signal) {
      const body: Json = {
        ...fields,
        instructions: system || undefined,
        input: history,
        tools: tools.map((tool) => ({ type: 'function', ...tool, strict: false })),
      };
      return client.responses
        .create(body as OpenAI.Responses.ResponseCreateParamsNonStreaming, { signal })
        .asResponse();
    },
    read,
    results: (results) =>
      results.map(({ id, content }) => ({ type: 'function_call_output', call_id: id, output: content })),
  };
}
