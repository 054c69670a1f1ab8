import type OpenAI from 'openai';
import { billIn, commonFields, isSilentFinish, type ModelApi, type ModelReply, type Tokens } from './api.js';
import { CACHE_MARK, CACHE_REFUSAL, isClaude } from './cache-marks.js';
import type { ModelConfig } from './config.js';
import type { ModelEndpoint } from './endpoint.js';
import { countIn, type Json, objectIn, objectsIn, textIn, withoutNulls, wordsIn } from './json.js';
import { openAiSdk } from './sdks.js';
import { gravestStop } from './stops.js';
import { isCallPart, reasoningIn, sentCall, strayCalls } from './stray-calls.js';

function tokensOf(usage: Json): Tokens | undefined {
  const [input, output] = [countIn(usage.input_tokens), countIn(usage.output_tokens)];
  if (!input || output === undefined) return undefined;
  const { cached_tokens, cache_write_tokens } = objectIn(usage.input_tokens_details);
  return {
    input,
    output,
    cacheRead: countIn(cached_tokens) ?? 0,
    cacheWrite: countIn(cache_write_tokens) ?? 0,
    ...billIn(usage),
  };
}

function read(body: Json, model: string): ModelReply | undefined {
  if (body.output === undefined && body.status === undefined) return undefined;
  const items = objectsIn(body.output);
  const calls = items.filter(({ type }) => type === 'function_call');
  const status = items.some((item) => item.status === 'incomplete') ? 'incomplete' : body.status;
  const usage = objectIn(body.usage);
  return {
    text: items.flatMap(({ type, content }) => (type === 'message' ? wordsIn(content) : [])).join('\n'),
    reasoning: reasoningIn({ content: items }),
    calls: [...calls.map(sentCall), ...strayCalls(body, calls)],
    mayEndSilently: isSilentFinish(`${model} ${body.model}`, usage.output_tokens, usage.output_tokens_details),
    ...gravestStop([objectIn(body.incomplete_details).reason ?? status]),
    tokens: tokensOf(usage),
    servedModel: textIn(body.model),
    echo(cleaned) {
      const asItems = cleaned.map(({ id, name, args }) => ({
        type: 'function_call',
        call_id: id,
        name,
        arguments: JSON.stringify(args),
      }));
      const own = items.filter((item) => calls.includes(item) || !isCallPart(item));
      const echoed = own.map((item) => withoutNulls({ ...item, ...asItems[calls.indexOf(item)] }));
      return [...echoed, ...asItems.slice(calls.length)];
    },
  };
}

/** The Responses API. Nothing is stored at the vendor, so reasoning comes back encrypted and is replayed. */
export function createApi(config: ModelConfig, endpoint: ModelEndpoint, key: string | undefined): ModelApi {
  const client = new (openAiSdk())(endpoint.clientOptions(key));
  const own = {
    max_output_tokens: config.maxTokens,
    store: false,
    // Azure sends reasoning only when asked, and may stand behind a gateway of any name.
    include: ['reasoning.encrypted_content'],
    // This API has no blocks to mark, so a gateway to Claude is asked to cache with the top-level field.
    cache_control: isClaude(config) ? CACHE_MARK : undefined,
  };
  return {
    outputCap: countIn(commonFields(config, own).max_output_tokens),
    optionalFields: {
      include: /(?<!must |to |not )\binclude\b|encrypted.content/i,
      ...(isClaude(config) && CACHE_REFUSAL),
    },
    send({ system, tools, history, refused }, signal) {
      const body: Json = {
        ...commonFields(config, own, refused),
        instructions: system || undefined,
        input: history,
        ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', ...tool, strict: false })) }),
      };
      return client.responses
        .create(body as OpenAI.Responses.ResponseCreateParamsNonStreaming, { signal })
        .asResponse();
    },
    read: (body) => read(body, config.name),
    results: (results) =>
      results.map(({ id, content }) => ({ type: 'function_call_output', call_id: id, output: content })),
  };
}
