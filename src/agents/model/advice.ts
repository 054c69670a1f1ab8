import { EpisodeEnd } from '../../episode/ending.js';
import type { ModelEndpoint } from './endpoint.js';
import { type Fault, type FaultKind, OVER_RATE_LIMIT } from './fault.js';

type Explained = Exclude<FaultKind, 'filtered' | 'bad_call'>;

/** Faults whose cure differs from the usual one for their kind: the words to look for, what happened, and the fix. */
const SPECIAL_CASES: [RegExp, string, string][] = [
  [
    /tools.* not supported.*\/v1\/responses/i,
    'This model takes tools only on the Responses API',
    'Set model to openai:MODEL, without "chat:".',
  ],
  [
    /on-demand throughput/i,
    'Bedrock serves this model only through an inference profile',
    "Give the profile's id, such as bedrock:global.MODEL or bedrock:us.MODEL.",
  ],
  [
    OVER_RATE_LIMIT,
    "One request is larger than the account's token limit for a minute",
    'Have that limit raised. If the server counts the output cap toward it, lower maxTokens.',
  ],
  [
    /"(?:reasoning_deadline_exceeded|max_messages)"/,
    'The vendor cut the reply off, so none of its calls was run',
    'Lower the reasoning effort with passthrough, as in {reasoning: {effort: low}}.',
  ],
  [
    /"model_context_window_exceeded"/,
    'The reply outgrew the context window, so none of its calls was run',
    'Use a model with a larger one.',
  ],
];

/** What happened, and how to fix it. */
function adviceOn(kind: Explained, { url, keyAdvice }: ModelEndpoint): [string, string] {
  const server = URL.canParse(url) ? new URL(url).origin : 'the server';
  const again = 'Run again with --retry-errors.';
  const advice: Record<Explained, [string, string]> = {
    unreachable: [
      `No answer came from ${server}`,
      'Check that it is running and that apiBaseUrl is right, and behind a proxy HTTPS_PROXY and NO_PROXY.',
    ],
    server_error: ['The server kept failing', again],
    rate_limited: ['The server kept refusing for its rate limit', `Lower --max-concurrency. ${again}`],
    no_answer: ['The reply was no answer', `Check the server's tool parser and chat template. ${again}`],
    truncated: ['The reply was cut off, so none of its calls was run', 'Raise maxTokens.'],
    unknown_finish_reason: [
      'The reply ended for an unknown reason, so none of its calls was run',
      "Look that reason up in the server's documentation.",
    ],
    reply_size: ['The reply was too large', 'Set maxTokens.'],
    context_overflow: ['The conversation outgrew the context window', 'Give the model a larger one.'],
    rejected: ['The server rejected the request', 'Check passthrough and the prefix of model.'],
    bad_key: ['The key is missing or was refused', keyAdvice],
    no_credit: ['The account has no credit left', 'Add credit or raise its spending limit.'],
    unknown_model: [
      'The server knows no such model or path',
      'Check model and apiBaseUrl. Most servers other than OpenAI need openai:chat:MODEL.',
    ],
    unsupported_parameter: [
      'The server does not support the request',
      'Remove the setting that it names, or turn on tool calling in the server.',
    ],
    redirected: [
      'The server redirected the request, and the key must not follow',
      'Set apiBaseUrl to the final address.',
    ],
  };
  return advice[kind];
}

export function endingFor({ kind, detail }: Fault, endpoint: ModelEndpoint): EpisodeEnd {
  const said = endpoint.redact(detail);
  if (kind === 'filtered') return EpisodeEnd.filtered(`The vendor's filter ended the episode (${said}).`);
  const explained = kind === 'bad_call' ? 'rejected' : kind;
  const [, ...special] = SPECIAL_CASES.find(([words]) => words.test(detail)) ?? [];
  const [what, fix] = special.length > 0 ? special : adviceOn(explained, endpoint);
  const text = `${what} (${said}). ${fix}`;
  return explained === 'reply_size' ? EpisodeEnd.limit(explained, text) : EpisodeEnd.error(explained, text);
}
