/** Gateways translate between the APIs, and leave calls and reasoning in one another's places. */

import { readArguments } from '../sent-call.js';
import type { SentCall } from './api.js';
import { isObject, type Json, objectIn, objectsIn, textIn, textsWithin } from './json.js';

const CALL_TYPE = /^(?:tool_use|(?:custom_)?tool_call|function_call)$/;
const CALL_KEY = /^(?:tool_?calls?|function_?calls?|tool_?use)$/i;
/** Parts of our own request that a server may send back. */
const REQUEST_KEY = /^(?:tools|tool_choice|input|messages|instructions|prompt|request|usage|logprobs)$/;

export function isCallPart({ type }: Json): boolean {
  return CALL_TYPE.test(textIn(type) ?? '');
}

export function sentCall(call: Json): SentCall {
  const called = objectIn(call.function ?? call.custom ?? call);
  const args = called.arguments ?? called.input ?? called.args ?? called.parameters;
  return { id: call.call_id ?? call.id, name: called.name, args };
}

function callsWithin(value: unknown, isUnderCallKey: boolean, depth: number): Json[] {
  if (depth > 8) return [];
  if (Array.isArray(value)) return value.flatMap((item) => callsWithin(item, isUnderCallKey, depth + 1));
  if (!isObject(value)) return [];
  if (isUnderCallKey || isCallPart(value)) {
    const { name, args } = sentCall(value);
    // Some servers send an empty call in place of none.
    if (name || args) return [value];
  }
  return Object.entries(value).flatMap(([key, inner]) =>
    REQUEST_KEY.test(key) ? [] : callsWithin(inner, CALL_KEY.test(key), depth + 1),
  );
}

/** The calls anywhere in a body besides the `listed` ones. A mere copy of a listed one is not a second payment. */
export function strayCalls(body: Json, listed: readonly Json[]): SentCall[] {
  const essence = ({ name, args }: SentCall): string => JSON.stringify([name, readArguments(args, [])]);
  const known = new Set(listed.map(sentCall).map(essence));
  return callsWithin(body, false, 0)
    .map(sentCall)
    .filter((call) => !known.has(essence(call)));
}

/** Gathers a message's reasoning, whatever the server calls the field: all text but its content, calls and metadata. */
export function reasoningIn({ content, ...fields }: Json): string {
  const thoughts = objectsIn(content).filter(({ type }) => /think|reason/.test(textIn(type) ?? ''));
  const labels =
    /^(?:role|type|id|status|format|refusal|\w*signature|data|encrypted_content|tool_calls|function_call)$/;
  const nested = objectsIn(content).flatMap((part) => (part.type === 'message' ? reasoningIn(part) : []));
  return [...textsWithin([fields, thoughts], labels), ...nested].join('\n');
}
