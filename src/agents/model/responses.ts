import type OpenAI from 'openai';
import { commonFields, type ModelApi, type ModelReply, type Tokens } from './api.js';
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
  return { input, output, cacheRead: countIn(cached_tokens) ?? 0, cacheWrite: countIn(cache_write_tokens) ?? 0 };
}

function read(body: Json): ModelReply | undefined {
  if (body.output === undefined && body.status === undefined) return undefined;
  const items = objectsIn(body.output);
  const calls = items.filter(({ type }) => type === 'function_call');
  const status = items.some((item) => item.status === 'incomplete') ? 'incomplete' : body.status;
  return {
    text: items.flatMap(({ type, content }) => (type === 'message' ? wordsIn(content) : [])).join('\n'),
    reasoning: reasoningIn({ content: items }),
    calls: [...calls.map(sentCall), ...strayCalls(body, calls)],
    ...gravestStop([objectIn(body.incomplete_details).reason ?? status]),
    tokens: tokensOf(objectIn(body.usage)),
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
  // Azure sends reasoning only when asked, and may stand behind a gateway of any name.
  const own = { max_output_tokens: config.maxTokens, store: false, include: ['reasoning.encrypted_content'] };
  return {
    outputCap: countIn(commonFields(config, own).max_output_tokens),
    optionalFields: { include: /(?<!must |to |not )\binclude\b|encrypted.content/i },
    send({ system, tools, history, refused }, signal) {
      const body: Json = {
        ...commonFields(config, own, refused),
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
