import type Anthropic from '@anthropic-ai/sdk';
import { billIn, commonFields, type ModelApi, type ModelReply, type Tokens } from './api.js';
import { CACHE_REFUSAL, markedContent, markedHistory, mayMarkCache } from './cache-marks.js';
import { claudeClient } from './claude-client.js';
import type { ModelConfig } from './config.js';
import type { ModelEndpoint } from './endpoint.js';
import { countIn, type Json, objectIn, objectsIn, textIn, wordsIn } from './json.js';
import { gravestStop } from './stops.js';
import { isCallPart, reasoningIn, sentCall, strayCalls } from './stray-calls.js';

/** This API needs a cap. Thinking counts toward it. */
const DEFAULT_MAX_TOKENS = 16_000;

function tokensOf(usage: Json): Tokens | undefined {
  const [fresh, output] = [countIn(usage.input_tokens), countIn(usage.output_tokens)];
  if (fresh === undefined || output === undefined) return undefined;
  const cacheRead = countIn(usage.cache_read_input_tokens) ?? 0;
  const cacheWrite = countIn(usage.cache_creation_input_tokens) ?? 0;
  const input = fresh + cacheRead + cacheWrite;
  return input === 0 ? undefined : { input, output, cacheRead, cacheWrite, ...billIn(usage) };
}

function read(body: Json): ModelReply | undefined {
  if (body.content === undefined && body.stop_reason === undefined) return undefined;
  const content = typeof body.content === 'string' ? [{ type: 'text', text: body.content }] : objectsIn(body.content);
  // The API refuses to take back an empty text block, though it sends them.
  const blocks: Json[] = content.filter(({ type, text }) => type !== 'text' || textIn(text)?.trim());
  const calls = blocks.filter(({ type }) => type === 'tool_use');
  const text = wordsIn(blocks);
  // Bedrock's guardrail puts its own words in the model's place, and ends the turn as usual.
  const isGuarded = body['amazon-bedrock-guardrailAction'] === 'INTERVENED';
  return {
    text,
    reasoning: reasoningIn({ content: blocks }),
    calls: [...calls.map(sentCall), ...strayCalls(body, calls)],
    mayEndSilently: text === '',
    ...gravestStop([isGuarded ? 'guardrail_intervened' : body.stop_reason]),
    tokens: tokensOf(objectIn(body.usage)),
    servedModel: textIn(body.model),
    echo(cleaned) {
      const asBlocks = cleaned.map(({ id, name, args }) => ({ type: 'tool_use', id, name, input: args }));
      const own = blocks.filter((block) => calls.includes(block) || !isCallPart(block));
      const echoed = own.map((block) => ({ ...block, ...asBlocks[calls.indexOf(block)] }));
      const content = [...echoed, ...asBlocks.slice(calls.length)];
      return content.length > 0 ? [{ role: 'assistant', content }] : [];
    },
  };
}

/** Anthropic's Messages API, with prompt caching on wherever the server takes it. */
export function createApi(config: ModelConfig, endpoint: ModelEndpoint, key: string | undefined): ModelApi {
  const client = claudeClient(config, endpoint, key);
  const fields = commonFields(config, { max_tokens: config.maxTokens ?? DEFAULT_MAX_TOKENS });
  return {
    outputCap: countIn(fields.max_tokens),
    optionalFields: CACHE_REFUSAL,
    send({ system, tools, history, refused }, signal) {
      const isMarked = mayMarkCache(config, refused);
      const body: unknown = {
        ...fields,
        // This mark caches the tools and the system prompt, which other episodes share.
        ...(system && { system: isMarked ? markedContent(system) : system }),
        messages: isMarked ? markedHistory(history) : history,
        ...(tools.length > 0 && {
          tools: tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters })),
        }),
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
