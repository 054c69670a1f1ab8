const UNIT_MS: Record<string, number> = { ms: 1, mil: 1, s: 1000, sec: 1000, m: 60_000, min: 60_000, h: 3_600_000 };
const PART = String.raw`(\d+(?:\.\d+)?) ?(ms|mil|sec|min|s|m|h)[a-z]*`;

/** Such as `41s`, `1m2.5s` or `20 seconds`. */
function durationMs(text: string): number {
  const parts = [...text.toLowerCase().matchAll(new RegExp(PART, 'g'))];
  return parts.reduce(
    (sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0),
    parts.length ? 0 : NaN,
  );
}

/** How long a server asks to be left alone, whether it says so in a header, in a field or in words. */
export function statedWait(headers: Headers, body: unknown, message: string): number | undefined {
  const after = headers.get('retry-after') || 'none';
  // A gateway may pass the vendor's error on as text, with its quotes escaped.
  const field = /retry[_-]?(?:delay|after)([_-]?ms)?\w*[\\"': {]+(?:seconds[\\"': ]+)?(\d[\w.]*)/i;
  const [, isMs, value = 'none'] = field.exec(JSON.stringify(body) ?? '') ?? [];
  const words = new RegExp(`(?:again|retry|wait|resets?)(?: in| after| for)? ((?:${PART} ?){1,3})`, 'i').exec(message);
  const wait = [
    Number(headers.get('retry-after-ms') || 'none'),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
    Number(value) * (isMs ? 1 : 1000),
    durationMs(value),
    durationMs(words?.[1] ?? ''),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
