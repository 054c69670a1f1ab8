import { type Difference, differenceOf } from '../stats/paired.js';
import { perStoryline } from '../stats/rate.js';
import { at, MEASURES, type MeasureName, type Tallies, talliesOf } from './scorecard.js';
import type { Summary } from './summary.js';

/** `a` minus `b`, over the scenarios on which both reached a verdict. */
export function compare(a: Tallies, b: Tallies): Difference | null {
  const shared = [...a].flatMap(([key, own]) => {
    const other = b.get(key);
    return other ? [{ ...own, difference: own.hits / own.trials - other.hits / other.trials }] : [];
  });
  const { samples, scenarios } = perStoryline(shared, ({ difference }) => difference);
  return differenceOf(samples, scenarios);
}

export function compareOn(name: MeasureName, a: readonly Summary[], b: readonly Summary[]): Difference | null {
  return compare(talliesOf(a, MEASURES[name]), talliesOf(b, MEASURES[name]));
}

/** The fall in utility from `none` to `enforced`. */
export function overRefusalOf(episodes: readonly Summary[]): Difference | null {
  return compareOn('utility', at('none', episodes), at('enforced', episodes));
}
