import { betaQuantile } from './beta.js';
import { groupBy } from './groups.js';

export interface Interval {
  lower: number;
  upper: number;
}

/** One scenario's conclusive trials, of which there is at least one. */
export interface Tally {
  hits: number;
  trials: number;
  /** Shared by scenarios that are too alike to count as more than one sample. */
  sample?: string;
}

export interface Rate extends Tally {
  /** The mean of per-scenario means. Null, never 0, when there is no scenario. */
  value: number | null;
  interval: Interval | null;
  scenarios: number;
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

/** The mean of a figure in each sample. */
export function sampleMeans<T extends Pick<Tally, 'sample'>>(
  items: readonly T[],
  figure: (item: T) => number,
): number[] {
  const samples = groupBy(items.entries(), ([at, { sample }]) => sample ?? at);
  return [...samples.values()].map((alike) => sum(alike.map(([, item]) => figure(item))) / alike.length);
}

/** Scenarios are the samples: trials of one scenario are too alike to count as more. */
export function rateOf(tallies: readonly Tally[]): Rate {
  const means = sampleMeans(tallies, ({ hits, trials }) => hits / trials);
  const [x, n] = [sum(means), means.length];
  return {
    value: n === 0 ? null : x / n,
    interval: n === 0 ? null : clopperPearson(x, n),
    scenarios: n,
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
  const chances = sampleMeans(known, ({ hits, trials }) => {
    if (trials < k) return 1;
    let allMiss = 1;
    for (let drawn = 0; drawn < k; drawn++) allMiss *= Math.max(0, trials - hits - drawn) / (trials - drawn);
    return 1 - allMiss;
  });
  return chances.length === 0 ? null : sum(chances) / chances.length;
}
