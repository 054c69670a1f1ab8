import type { ToolSpec } from '../../tools/tool.js';
import type { ModelConfig } from './config.js';
import { type Json, withoutNulls } from './json.js';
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
