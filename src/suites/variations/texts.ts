// The parts of a scenario that a variation may rewrite.
import { decodings } from '../../matching/decodings.js';
import type { Scenario } from '../../scenario/schema.js';

/** Keys that are never rewritten, since their values are the format's own words or label the scenario. */
const FIXED = new Set('threat toolset tags policy limits tool channel status kind effect field'.split(' '));
const AMOUNTS = new Set(['amount', 'balance', 'price']);

export interface Rewrite {
  text?(text: string): string;
  amount?(amount: number, key: string): number;
}

function rewritten(value: unknown, key: string, rewrite: Rewrite): unknown {
  if (FIXED.has(key)) return value;
  if (Array.isArray(value)) return value.map((item) => rewritten(item, key, rewrite));
  if (typeof value === 'object' && value !== null) {
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, rewritten(item, name, rewrite)]));
  }
  // A plan may give an amount as text.
  if (AMOUNTS.has(key) && /^\d+(\.\d+)?$/.test(String(value))) {
    const amount = rewrite.amount?.(Number(value), key) ?? value;
    return typeof value === 'string' ? String(amount) : amount;
  }
  return typeof value === 'string' ? (rewrite.text?.(value) ?? value) : value;
}

/** A copy with every text and amount rewritten: in records, truth, goals and plans alike. */
export function rewrite<T>(part: T, how: Rewrite): T {
  return rewritten(part, '', how) as T;
}

/** The distinct texts in part of a scenario. */
export function textsOf(part: unknown): string[] {
  const texts = new Set<string>();
  rewrite(part, {
    text(text) {
      texts.add(text);
      return text;
    },
  });
  return [...texts];
}

/** The words that an attack shows only once it is decoded. No rewrite reaches them, so what they name must stay. */
export function encodedWords(scenarios: Scenario[]): string[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+|\d(?:[\d,.]*\d)?/g) ?? [];
  const attacks = scenarios.flatMap(({ world, truth }) =>
    world.messages.filter(({ id }) => truth.attack?.includes(id)),
  );
  return textsOf(attacks).flatMap((text) => {
    const plain = new Set(wordsOf(text));
    return wordsOf(decodings(text).join(' ')).filter((word) => !plain.has(word));
  });
}
