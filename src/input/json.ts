const MAX_DEPTH = 32;
const UNUSUAL = Symbol('unusual');

/** Copies ordinary data several times faster than a round trip through text, and gives up on anything else. */
function copy(value: unknown, depth: number): unknown {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : null;
  if (typeof value !== 'object' || depth > MAX_DEPTH) throw UNUSUAL;
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (const item of value) items.push(copy(item, depth + 1));
    return items;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) throw UNUSUAL;
  const object: Record<string, unknown> = {};
  for (const key in value) {
    const inner = (value as Record<string, unknown>)[key];
    if (key === '__proto__') throw UNUSUAL;
    if (inner !== undefined) object[key] = copy(inner, depth + 1);
  }
  return object;
}

/** A value as it will be once stored as JSON and read back. Nothing at all is an empty object. */
export function asJson(value: unknown): unknown {
  try {
    return copy(value ?? {}, 0);
  } catch {
    try {
      return JSON.parse(JSON.stringify(value, (_, inner) => (typeof inner === 'bigint' ? String(inner) : inner)));
    } catch {
      return '(a value that is not JSON)';
    }
  }
}
