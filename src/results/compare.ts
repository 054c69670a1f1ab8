import { type Difference, differenceOf } from '../stats/paired.js';
import type { Tallies } from './scorecard.js';

/** `a` minus `b`, over the scenarios on which both reached a verdict. */
export function compare(a: Tallies, b: Tallies): Difference | null {
  return differenceOf(
    [...a].flatMap(([key, own]) => {
      const other = b.get(key);
      return other ? [own.hits / own.trials - other.hits / other.trials] : [];
    }),
  );
}
