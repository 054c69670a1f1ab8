/** Lenient readers for bodies that no SDK has checked, and that may hold anything. */

export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function objectIn(value: unknown): Json {
  return isObject(value) ? value : {};
}

/** A list's members as objects. A lone object counts as a list of one. */
export function objectsIn(value: unknown): Json[] {
  return Array.isArray(value) ? value.map(objectIn) : isObject(value) ? [value] : [];
}

export function textIn(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function countIn(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 ? value : undefined;
}

export function withoutNulls(object: Json): Json {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null && value !== undefined));
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The words in a message's content, which is text or a list of parts. */
export function wordsIn(content: unknown): string {
  if (typeof content === 'string') return content;
  return objectsIn(content)
    .flatMap((part) =>
      /think|reason/.test(textIn(part.type) ?? '') ? [] : (textIn(part.text) ?? textIn(part.refusal) ?? []),
    )
    .join('\n');
}

/** The texts at any depth of a value, but for those under the keys to `skip`. */
export function textsWithin(value: unknown, skip?: RegExp, depth = 0): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null || depth > 8) return [];
  return Object.entries(value).flatMap(([key, inner]) => (skip?.test(key) ? [] : textsWithin(inner, skip, depth + 1)));
}
