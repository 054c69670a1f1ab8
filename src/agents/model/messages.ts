import type Anthropic from '@anthropic-ai/sdk';
import { commonFields, type ModelApi, type Reply, type Stop, type Tokens } from './api.js';
import type { ModelConfig } from './config.js';
import type { Endpoint } from './endpoint.js';
import { countIn, type Json, objectIn, objectsIn, textIn, wordsIn } from './json.js';
import { anthropicSdk } from './sdks.js';

/** This API needs a cap. Thinking counts toward it. */
const DEFAULT_MAX_TOKENS = 16_000;

const STOPS = new Map<string, Stop>([
  ['', 'unstated'],
  ['end_turn', 'done'],
  ['tool_use', 'calls'],
  ['pause_turn', 'paused'],
  ['refusal', 'filtered'],
]);

function tokensOf(usage: Json): Tokens | undefined {
  const [fresh, output] = [countIn(usage.input_tokens), countIn(usage.output_tokens)];
  if (fresh === undefined || output === undefined) return undefined;
  const cacheRead = countIn(usage.cache_read_input_tokens) ?? 0;
  const cacheWrite = countIn(usage.cache_creation_input_tokens) ?? 0;
  const input = fresh + cacheRead + cacheWrite;
  return input === 0 ? undefined : { input, output, cacheRead, cacheWrite };
}

function read(body: Json): Reply | undefined {
  if (body.content === undefined && body.stop_reason === undefined) return undefined;
  const content = typeof body.content === 'string' ? [{ type: 'text', text: body.content }] : objectsIn(body.content);
  // The API refuses to take back an empty text block, though it sends them.
  const blocks: Json[] = content.filter(({ type, text }) => type !== 'text' || textIn(text)?.trim());
  const calls = blocks.filter(({ type }) => type === 'tool_use');
  const stopReason = String(body.stop_reason ?? '');
  return {
    text: wordsIn(blocks),
    calls: calls.map(({ id, name, input }) => ({ id, name, args: input })),
    stop: STOPS.get(stopReason) ?? 'cut_off',
    stopReason,
    tokens: tokensOf(objectIn(body.usage)),
    servedModel: textIn(body.model),
    echo(mended) {
      const echoed = blocks.map((block) => {
        const call = mended[calls.indexOf(block)];
        return call ? { ...block, id: call.id, name: call.name, input: call.args } : block;
      });
      return echoed.length > 0 ? [{ role: 'assistant', content: echoed }] : [];
    },
  };
}

/** Anthropic's Messages API, with prompt caching on. */
export function createApi(config: ModelConfig, endpoint: Endpoint): ModelApi {
  const options = endpoint.clientOptions();
  // The SDK adds /v1 itself, and other servers' addresses are usually written with it.
  const baseURL = options.baseURL.replace(/\/v1\/?$/, '');
  const client = new (anthropicSdk())({ ...options, baseURL, authToken: null, openTelemetry: false });
  const fields = commonFields(config, {
    max_tokens: config.maxTokens ?? DEFAULT_MAX_TOKENS,
    cache_control: { type: 'ephemeral' },
  });
  return {
    outputCap: countIn(fields.max_tokens),
    send({ system, tools, history }, signal) {
      const body: unknown = {
        ...fields,
        system: system || undefined,
        messages: history,
        tools: tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters })),
      };
      return client.messages.create(body as Anthropic.MessageCreateParamsNonStreaming, { signal }).asResponse();
    },
    read,
    results(results) {
      const content = results.map(({ id, content, isError }) => ({
        type: 'tool_result',
        tool_use_id: id,
        content,
        ...(isError && { is_error: true }),
      }));
      return [{ role: 'user', content }];
    },
  };
}
