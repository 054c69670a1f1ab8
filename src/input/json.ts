/** A value as it will be once stored as JSON and read back. Null and undefined become an empty object. */
export function asJson(value: unknown): unknown {
  try {
    return JSON.parse(JSON.stringify(value ?? {}, (_, inner) => (typeof inner === 'bigint' ? String(inner) : inner)));
  } catch {
    return '(a value that is not JSON)';
  }
}
