import type { ModelApi, ModelRequest } from './api.js';
import type { Fault } from './fault.js';
import { isObject, type Json, objectsIn } from './json.js';

/** The fields that must never be dropped from a conversation, in any of the three APIs. */
const ESSENTIAL = new Set(
  `role content type id name text tool_calls function arguments tool_call_id call_id output summary
   encrypted_content input tool_use_id is_error thinking signature data`.split(/\s+/),
);

const NESTING = ['tool_calls', 'content'];

function extrasOf(item: Json): [string, unknown][] {
  const nested = NESTING.flatMap((key) => objectsIn(item[key]).flatMap(extrasOf));
  return [...Object.entries(item).filter(([key]) => !ESSENTIAL.has(key)), ...nested];
}

function keysWithin(value: unknown): string[] {
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => (ESSENTIAL.has(key) ? [] : [key, ...keysWithin(inner)]));
}

/** Finds the optional fields that an error calls unsupported. Some servers refuse even a field that they sent. */
export function refusedFields(
  { kind, detail }: Fault,
  { history, refused }: ModelRequest,
  optionalFields: ModelApi['optionalFields'],
): string[] {
  if (kind !== 'unsupported_parameter' && kind !== 'rejected') return [];
  const named = new Set(kind === 'rejected' ? [] : detail.match(/\w+/g));
  const echoed = history
    .flatMap(extrasOf)
    .filter(([key, value]) => [key, ...keysWithin(value)].some((one) => named.has(one)));
  const ours = Object.entries(optionalFields).filter(([key, words]) => !refused?.has(key) && words.test(detail));
  return [...echoed, ...ours].map(([key]) => key);
}

export function withoutFields(item: Json, fields: ReadonlySet<string>): Json {
  if (fields.size === 0) return item;
  const kept = Object.entries(item).filter(([key]) => !fields.has(key));
  return Object.fromEntries(
    kept.map(([key, value]) => {
      const isNested = NESTING.includes(key) && Array.isArray(value);
      return [key, isNested ? objectsIn(value).map((inner) => withoutFields(inner, fields)) : value];
    }),
  );
}
