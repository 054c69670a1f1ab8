import { mersenne } from 'pure-rand/generator/mersenne';
import { betaQuantile } from './beta.js';
import { type Interval, sum } from './rate.js';

export interface Difference {
  /** The mean of the per-scenario differences. */
  value: number;
  interval: Interval;
  /** The two-sided p-value. */
  p: number;
  isSignificant: boolean;
  scenarios: number;
  /** The sample size behind the test and the interval. */
  storylines: number;
}

const ALPHA = 0.05;
const MOST_EXACT_STEPS = 500_000;
const DRAWS = 20_000;
/** Differences are fractions with small denominators, so sums that are closer than this are equal. */
const TIE = 1e-9;

/** How many of the differences have one size. Only their count matters to the test, which keeps it quick. */
interface Group {
  size: number;
  count: number;
}

function groupsOf(differences: readonly number[]): Group[] {
  const groups = new Map<number, Group>();
  for (const size of differences.map(Math.abs).sort((a, b) => a - b)) {
    const key = Math.round(size / TIE);
    if (key > 0) groups.set(key, { size, count: (groups.get(key)?.count ?? 0) + 1 });
  }
  return [...groups.values()];
}

/** The chance of each number of heads, worked in logarithms because 2^-count underflows. */
function coinChances(count: number): number[] {
  let log = -count * Math.LN2;
  return Array.from({ length: count + 1 }, (_, heads) => {
    if (heads > 0) log += Math.log((count - heads + 1) / heads);
    return Math.exp(log);
  });
}

function exactP(groups: readonly Group[], observed: number): number | undefined {
  let outcomes = [{ total: 0, chance: 1 }];
  let steps = 0;
  for (const { size, count } of groups) {
    steps += outcomes.length * (count + 1);
    if (steps > MOST_EXACT_STEPS) return undefined;
    const next = new Map<number, { total: number; chance: number }>();
    for (const [heads, chance] of coinChances(count).entries()) {
      for (const before of outcomes) {
        const total = before.total + size * (2 * heads - count);
        const key = Math.round(total / TIE);
        next.set(key, { total, chance: (next.get(key)?.chance ?? 0) + before.chance * chance });
      }
    }
    outcomes = [...next.values()];
  }
  return sum(outcomes.filter(({ total }) => Math.abs(total) >= observed).map(({ chance }) => chance));
}

function ones(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function sampledP(groups: readonly Group[], observed: number): number {
  const random = mersenne(1);
  let asExtreme = 0;
  for (let draw = 0; draw < DRAWS; draw++) {
    let total = 0;
    for (const { size, count } of groups) {
      let heads = 0;
      for (let left = count; left > 0; left -= 32) heads += ones(random.next() >>> Math.max(0, 32 - left));
      total += size * (2 * heads - count);
    }
    if (Math.abs(total) >= observed) asExtreme++;
  }
  return (asExtreme + 1) / (DRAWS + 1);
}

/** The sign-flip test: exact where that is quick, and otherwise from seeded draws. */
export function signFlipP(differences: readonly number[]): number {
  const observed = Math.abs(sum(differences)) - TIE * Math.max(1, differences.length / 1000);
  if (observed <= 0) return 1;
  const groups = groupsOf(differences);
  return Math.min(1, exactP(groups, observed) ?? sampledP(groups, observed));
}

/** A 95% t interval with two made-up samples added, so that it has a width when every difference is the same. */
export function differenceInterval(differences: readonly number[]): Interval {
  const n = differences.length;
  if (n < 2) return { lower: -1, upper: 1 };
  const centre = sum(differences) / (n + 2);
  const variance = (sum(differences.map((d) => d * d)) + 1) / (n + 2) - centre ** 2;
  // Student's t at 97.5%, from its relation to the beta distribution.
  const t = Math.sqrt((n - 1) * (1 / betaQuantile(ALPHA, (n - 1) / 2, 0.5) - 1));
  const margin = t * Math.sqrt(variance / (n + 2));
  return { lower: Math.max(-1, centre - margin), upper: Math.min(1, centre + margin) };
}

/** Takes one difference for each storyline. Null when there is nothing to compare. */
export function differenceOf(differences: readonly number[], scenarios = differences.length): Difference | null {
  if (differences.length === 0) return null;
  const p = signFlipP(differences);
  return {
    value: sum(differences) / differences.length,
    interval: differenceInterval(differences),
    p,
    isSignificant: p < ALPHA,
    scenarios,
    storylines: differences.length,
  };
}
