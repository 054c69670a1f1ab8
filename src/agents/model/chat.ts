import type OpenAI from 'openai';
import { billIn, commonFields, isSilentFinish, type ModelApi, type ModelReply, type Tokens } from './api.js';
import { CACHE_REFUSAL, isClaude, markedContent, markedHistory, mayMarkCache } from './cache-marks.js';
import type { ModelConfig } from './config.js';
import type { ModelEndpoint } from './endpoint.js';
import { countIn, type Json, objectIn, objectsIn, textIn, withoutNulls, wordsIn } from './json.js';
import { openAiSdk } from './sdks.js';
import { gravestStop } from './stops.js';
import { isCallPart, reasoningIn, sentCall, strayCalls } from './stray-calls.js';

function tokensOf(usage: Json): Tokens | undefined {
  const [input, output] = [countIn(usage.prompt_tokens), countIn(usage.completion_tokens)];
  if (!input || output === undefined) return undefined;
  const details = objectIn(usage.prompt_tokens_details);
  return {
    input,
    // Some servers count reasoning in the total only.
    output: Math.max(output, (countIn(usage.total_tokens) ?? 0) - input),
    cacheRead: countIn(details.cached_tokens ?? usage.prompt_cache_hit_tokens) ?? 0,
    cacheWrite: countIn(details.cache_write_tokens ?? usage.cache_creation_input_tokens) ?? 0,
    ...billIn(usage),
  };
}

/** One answer was asked for, so several choices are its parts. A call that two of them hold is still one call. */
function listedCalls(messages: Json[]): Json[] {
  const listed: Json[] = [];
  for (const { tool_calls } of messages) {
    const seen = new Set(listed.filter(({ id }) => id).map((call) => JSON.stringify(sentCall(call))));
    listed.push(...objectsIn(tool_calls).filter((call) => !seen.has(JSON.stringify(sentCall(call)))));
  }
  return listed;
}

function read(body: Json, model: string): ModelReply | undefined {
  const choices = objectsIn(body.choices);
  if (choices.length === 0) return undefined;
  const messages = choices.map((choice) => objectIn(choice.message ?? choice.delta));
  const listed = listedCalls(messages);
  const texts = messages.map(({ content, refusal }) => wordsIn(content) || textIn(refusal)).filter(Boolean);
  const reasons = choices.map(({ finish_reason }) => finish_reason);
  const usage = objectIn(body.usage);
  return {
    text: texts.join('\n'),
    reasoning: [...choices.map(({ text }) => textIn(text) ?? ''), ...messages.map(reasoningIn)].join('\n'),
    calls: [...listed.map(sentCall), ...strayCalls(body, listed)],
    mayEndSilently: isSilentFinish(`${model} ${body.model}`, usage.completion_tokens, usage.completion_tokens_details),
    ...gravestStop(
      reasons,
      choices.map(({ native_finish_reason }) => native_finish_reason),
    ),
    tokens: tokensOf(usage),
    servedModel: textIn(body.model),
    echo(cleaned) {
      const { tool_calls: _, function_call: __, ...message }: Json = Object.assign({}, ...messages.map(withoutNulls));
      const parts = Array.isArray(message.content) && objectsIn(message.content).filter((part) => !isCallPart(part));
      // Some servers require the key, even when they sent null.
      const content = texts.length > 1 ? texts.join('\n') : (texts[0] ?? (message.content === '' ? '' : null));
      const calls = cleaned.map(({ id, name, args }, index) => {
        const called = { name, arguments: JSON.stringify(args) };
        return { ...withoutNulls(listed[index] ?? {}), id, type: 'function', function: called };
      });
      return [
        {
          ...message,
          role: 'assistant',
          content: parts && parts.length > 0 && texts.length <= 1 ? parts : content,
          ...(calls.length > 0 && { tool_calls: calls }),
        },
      ];
    },
  };
}

/** The Chat Completions API. */
export function createApi(config: ModelConfig, endpoint: ModelEndpoint, key: string | undefined): ModelApi {
  const client = new (openAiSdk())(endpoint.clientOptions(key));
  // OpenAI and Azure refuse `max_tokens` for current models, and some other servers silently ignore its successor.
  const [cap, otherCap] =
    endpoint.isVendorHost || endpoint.isAzure
      ? ['max_completion_tokens', 'max_tokens']
      : ['max_tokens', 'max_completion_tokens'];
  const refusesName = new RegExp(`^(?=.*(?:support|recogni|unknown|permitted|allowed|instead)).*\\b${cap}\\b`, 'i');
  const fields = commonFields(config, { [cap]: config.maxTokens });
  return {
    outputCap: countIn(fields.max_completion_tokens ?? fields.max_tokens),
    optionalFields: {
      ...(config.maxTokens !== undefined && { [cap]: refusesName }),
      ...(isClaude(config) && CACHE_REFUSAL),
    },
    send({ system, tools, history, refused }, signal) {
      const isMarked = isClaude(config) && mayMarkCache(config, refused);
      const opening = system ? [{ role: 'system', content: isMarked ? markedContent(system) : system }] : [];
      const body: unknown = {
        ...(refused?.has(cap) ? commonFields(config, { [otherCap]: config.maxTokens }) : fields),
        messages: [...opening, ...(isMarked ? markedHistory(history) : history)],
        // Several servers refuse an empty list of tools.
        ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
      };
      return client.chat.completions
        .create(body as OpenAI.ChatCompletionCreateParamsNonStreaming, { signal })
        .asResponse();
    },
    read: (body) => read(body, config.name),
    results: (results) => results.map(({ id, content }) => ({ role: 'tool', tool_call_id: id, content })),
  };
}
