import type { ToolSpec } from '../../tools/tool.js';
import type { ModelConfig } from './config.js';
import { countIn, type Json, objectIn, withoutNulls } from './json.js';
import type { Stop } from './stops.js';
import type { MadeCall } from './written-calls.js';

export interface ModelRequest {
  system: string;
  tools: readonly ToolSpec[];
  /** The conversation so far, in the API's own format. */
  history: readonly Json[];
  /** The calls that the model has made so far. They tell a summary from a call written as text, and are not sent. */
  made: readonly MadeCall[];
  /** Whether the history ends with tool results. */
  isAfterResults?: boolean;
  /** Fields that this server has refused. */
  refused?: ReadonlySet<string>;
}

export interface Tokens {
  /** All input tokens, including those read from the cache or written to it. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** What the server says that the request cost, in US dollars. */
  billed?: number;
}

/** A call as the server sent it. Any part of it may be unusable. */
export interface SentCall {
  id: unknown;
  name: unknown;
  args: unknown;
}

/** A call as it goes back into the history, in a form that servers accept. */
export interface EchoedCall {
  id: string;
  name: string;
  args: Json;
}

export interface ModelReply {
  text: string;
  /** Everything that the model wrote apart from its text and its calls. */
  reasoning: string;
  calls: SentCall[];
  /** Whether an empty reply after tool results is this model's way of finishing. */
  mayEndSilently?: boolean;
  stop: Stop;
  /** The server's own word for `stop`. */
  stopReason: string;
  tokens: Tokens | undefined;
  servedModel: string | undefined;
  /** Turns the reply into history items. It takes one cleaned-up call for each of `calls`. */
  echo(calls: readonly EchoedCall[]): Json[];
}

export interface CallResult {
  id: string;
  content: string;
  isError: boolean;
}

/** One vendor's wire format. It only converts: `readTurn` decides what a reply means. */
export interface ModelApi {
  /** The most output tokens that a request allows. Undefined when the request sets no cap. */
  outputCap: number | undefined;
  /** The fields that we can leave out of a request, each with the pattern of an error that refuses it. */
  optionalFields: Record<string, RegExp>;
  send(request: ModelRequest, signal: AbortSignal): Promise<Response>;
  /** Undefined when the body holds no reply. */
  read(body: Json): ModelReply | undefined;
  results(results: readonly CallResult[]): Json[];
}

/** OpenRouter states each request's cost. With the user's own vendor key, that is its fee and the vendor's bill is apart. */
export function billIn({ cost, is_byok, cost_details }: Json): Pick<Tokens, 'billed'> {
  if (typeof cost !== 'number' || cost < 0) return {};
  const upstream = objectIn(cost_details).upstream_inference_cost;
  return { billed: cost + (is_byok === true && typeof upstream === 'number' ? upstream : 0) };
}

/** An empty reply may still be billed for a few tokens, such as the one that ends it. */
const MOST_SILENT_TOKENS = 5;

/**
 * Claude and Gemini may finish without a word. From other models an empty reply is more likely a fault of the server,
 * and so is one whose usage shows output, beyond reasoning, that never arrived.
 */
export function isSilentFinish(model: string, outputTokens: unknown, outputDetails: unknown): boolean {
  const visible = (countIn(outputTokens) ?? 0) - (countIn(objectIn(outputDetails).reasoning_tokens) ?? 0);
  return /claude|gemini/i.test(model) && visible <= MOST_SILENT_TOKENS;
}

export function userTurn(text: string): Json {
  return { role: 'user', content: text };
}

/** The fields of every request. A null in `passthrough` removes a field of ours. */
export function commonFields(
  { name, temperature, passthrough }: ModelConfig,
  own: Json,
  refused?: ReadonlySet<string>,
): Json {
  const wanted = Object.fromEntries(Object.entries(own).filter(([key]) => !refused?.has(key)));
  return withoutNulls({ model: name, temperature, ...wanted, ...passthrough });
}
