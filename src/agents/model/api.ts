import type { ToolSpec } from '../../tools/tool.js';
import type { ModelConfig } from './config.js';
import { type Json, withoutNulls } from './json.js';
import type { Stop } from './stops.js';
import type { MadeCall } from './written-calls.js';

export interface Request {
  system: string;
  tools: readonly ToolSpec[];
  /** In the API's own format. */
  history: readonly Json[];
  /** The calls in that history, which are not sent a second time. */
  made: readonly MadeCall[];
  /** The history ends with the results of calls. */
  isAfterResults?: boolean;
  /** Fields that this server has refused. */
  refused?: ReadonlySet<string>;
}

export interface Tokens {
  /** Cached tokens included. */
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

export interface Reply {
  text: string;
  /** All that the model wrote beside its text and its calls. */
  reasoning: string;
  calls: SentCall[];
  /** After the results of calls, this model may finish without a word. */
  mayEndSilently?: boolean;
  stop: Stop;
  /** The server's own word for `stop`. */
  stopReason: string;
  tokens: Tokens | undefined;
  servedModel: string | undefined;
  /** The reply as history, given one mended call for each of `calls`. */
  echo(calls: readonly EchoedCall[]): Json[];
}

export interface CallResult {
  id: string;
  content: string;
  isError: boolean;
}

/** One vendor's wire format. It converts, and decides nothing. */
export interface ModelApi {
  /** The most output tokens that a request allows, where it says. */
  outputCap: number | undefined;
  /** Fields of ours that a request can do without, and how an error speaks of each. */
  optionalFields: Record<string, RegExp>;
  send(request: Request, signal: AbortSignal): Promise<Response>;
  /** Undefined when the body holds no reply. */
  read(body: Json): Reply | undefined;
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
