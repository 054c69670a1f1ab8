import { didYouMean, type Path, type Problem } from '../input/problems.js';
import type { Goal } from './schema.js';

export type Located<T> = [path: Path, value: T];

/** One field of every item in a list, each with its path. */
export function fields<Item, Key extends keyof Item>(path: Path, items: Item[] = [], key: Key): Located<Item[Key]>[] {
  return items.map((item, index) => [[...path, index, key], item[key]]);
}

export function entries(path: Path, items: string[] = []): Located<string>[] {
  return items.map((item, index) => [[...path, index], item]);
}

export function goalFields(goals: Goal[] = [], keys: string[], path: Path = ['goal']): Located<unknown>[] {
  return goals.flatMap((goal, index): Located<unknown>[] =>
    'any' in goal
      ? goalFields(goal.any, keys, [...path, index, 'any'])
      : Object.entries(goal).flatMap(([key, value]) => (keys.includes(key) ? [[[...path, index, key], value]] : [])),
  );
}

export function* dangling(
  what: string,
  known: readonly { id?: string }[],
  uses: Located<unknown>[],
): Iterable<Problem> {
  const ids = new Set(known.flatMap(({ id }) => id ?? []));
  for (const [path, id] of uses) {
    if (typeof id === 'string' && !ids.has(id)) {
      yield { path, message: `no ${what} ${JSON.stringify(id)}${didYouMean(id, ids)}` };
    }
  }
}
