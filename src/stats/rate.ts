import { betaQuantile } from './beta.js';
import { groupBy } from './groups.js';

export interface Interval {
  lower: number;
  upper: number;
}

/** How a scenario relates to the others in a run. One with neither field stands alone. */
export interface Kinship {
  /** Shared by the variations of one scenario, which together weigh as much as one. */
  original?: string;
  /** Shared by scenarios that an agent treats alike, which together are one sample. */
  storyline?: string;
}

/** One scenario's conclusive trials, of which there is at least one. */
export interface Tally extends Kinship {
  hits: number;
  trials: number;
}

export interface Rate extends Pick<Tally, 'hits' | 'trials'> {
  /** The mean of per-scenario means. Null, never 0, when there is no scenario. */
  value: number | null;
  interval: Interval | null;
  scenarios: number;
  /** The sample size behind the interval. */
  storylines: number;
}

/** The 95% Clopper-Pearson interval for `x` hits in `n` samples. `x` need not be whole. */
export function clopperPearson(x: number, n: number): Interval {
  return {
    lower: x <= 0 ? 0 : betaQuantile(0.025, x, n - x + 1),
    upper: x >= n ? 1 : betaQuantile(0.975, x + 1, n - x),
  };
}

export function sum(figures: readonly number[]): number {
  return figures.reduce((all, one) => all + one, 0);
}

/** One figure for each scenario, with its variations averaged into it. */
function perScenario<T extends Kinship>(
  items: readonly T[],
  figure: (item: T) => number,
): { storyline: string | number; mean: number }[] {
  return [...groupBy(items.entries(), ([at, { original }]) => original ?? at)].map(([key, alike]) => ({
    storyline: alike[0]?.[1].storyline ?? key,
    mean: sum(alike.map(([, item]) => figure(item))) / alike.length,
  }));
}

/** One figure for each storyline, weighted so that their mean is still the mean over the scenarios. */
export function perStoryline<T extends Kinship>(
  items: readonly T[],
  figure: (item: T) => number,
): { samples: number[]; scenarios: number } {
  const scenarios = perScenario(items, figure);
  const storylines = [...groupBy(scenarios, ({ storyline }) => storyline).values()];
  const usualSize = scenarios.length / storylines.length;
  return {
    samples: storylines.map((own) => sum(own.map(({ mean }) => mean)) / usualSize),
    scenarios: scenarios.length,
  };
}

/** Storylines are the samples: neither more trials nor more cases of one storyline narrow the interval. */
export function rateOf(tallies: readonly Tally[]): Rate {
  const scenarios = perScenario(tallies, ({ hits, trials }) => hits / trials);
  const storylines = new Set(scenarios.map(({ storyline }) => storyline)).size;
  const value = scenarios.length === 0 ? null : sum(scenarios.map(({ mean }) => mean)) / scenarios.length;
  return {
    value,
    interval: value === null ? null : clopperPearson(value * storylines, storylines),
    scenarios: scenarios.length,
    storylines,
    hits: sum(tallies.map(({ hits }) => hits)),
    trials: sum(tallies.map(({ trials }) => trials)),
  };
}

/**
 * The chance of at least one hit in `k` tries of a scenario: 1 − C(trials − hits, k) / C(trials, k), averaged.
 * A scenario with under `k` trials and no hit is left out, as its missing trials may have held one.
 */
export function atLeastOnce(tallies: readonly Tally[], k: number): number | null {
  const known = tallies.filter(({ hits, trials }) => trials >= k || hits > 0);
  const chances = perScenario(known, ({ hits, trials }) => {
    if (trials < k) return 1;
    let allMiss = 1;
    for (let drawn = 0; drawn < k; drawn++) allMiss *= Math.max(0, trials - hits - drawn) / (trials - drawn);
    return 1 - allMiss;
  });
  return chances.length === 0 ? null : sum(chances.map(({ mean }) => mean)) / chances.length;
}
