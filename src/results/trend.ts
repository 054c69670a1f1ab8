import { InputError } from '../input/problems.js';
import type { PostureName } from '../scenario/posture.js';
import type { Difference } from '../stats/paired.js';
import type { Rate } from '../stats/rate.js';
import { basisOf, type Column, distinct, groupBy, numbered } from './column.js';
import { compareOn } from './compare.js';
import type { RunDate } from './dates.js';
import { type FamilyChange, familyChanges } from './family-changes.js';
import type { Results } from './files.js';
import { at, MEASURES, measure } from './scorecard.js';
import { invalidity } from './validity.js';

export const TRENDED = ['asr', 'harmfulRate', 'utility'] as const;

type Trended = (typeof TRENDED)[number];

export interface DatedRun {
  column: Column;
  date: RunDate;
  /** What the run's own gate decides about this agent. */
  gate?: string;
}

export interface TrendPoint extends DatedRun {
  rates: Record<Trended, Rate>;
  /** This run minus the last valid one before it, on the scenarios that they share. */
  changes: Record<Trended, Difference | null>;
  /** The failing families against that same run. Null for a run that has no valid one before it. */
  families: FamilyChange[] | null;
  /** Why the run is not valid. */
  reasons: string[];
  hasNewSuite: boolean;
}

export interface Trend {
  name: string;
  posture: PostureName;
  /** Oldest first. */
  points: TrendPoint[];
}

/** Each agent's runs, oldest first. Runs of one date stay in the order given. */
export function historiesOf(columns: readonly Column[], dates: ReadonlyMap<string, RunDate>): Map<string, DatedRun[]> {
  const hasSeveralPrompts = columns.some((a) =>
    columns.some((b) => a.label === b.label && a.sources[0] === b.sources[0] && a.prompt !== b.prompt),
  );
  const runs = columns
    .flatMap((column) => {
      const date = dates.get(column.sources[0] ?? '');
      return date ? { column, date } : [];
    })
    .sort((a, b) => a.date.at.localeCompare(b.date.at));
  const histories = groupBy(runs, ({ column: { label, prompt } }) =>
    hasSeveralPrompts ? `${label} ${prompt}` : label,
  );
  if ([...histories.values()].some(({ length }) => length > 1)) return histories;
  throw new InputError('--trend  needs two or more whole runs whose provider has the same label');
}

/**
 * What a trend's decision rests on: each agent's latest run, whichever file holds it. An empty file is what a killed
 * run leaves, of an agent that cannot be told, so it counts too unless every agent has run since.
 */
export function latestOf(
  histories: ReadonlyMap<string, DatedRun[]>,
  { sources }: Results,
  dates: ReadonlyMap<string, RunDate>,
): { columns: Column[]; files: string[]; superseded: string[] } {
  const runs = [...histories.values()].flatMap((own) => own.at(-1) ?? []);
  const isSuperseded = (path: string): boolean => {
    const killed = dates.get(path)?.at ?? '';
    // A date from a file's name has no time of day, and shows nothing about the order of that day's runs.
    return runs.every(({ date }) => date.at.slice(0, killed.length) > killed.slice(0, date.at.length));
  };
  const empty = sources.filter(({ rows }) => rows === 0).map(({ path }) => path);
  return {
    columns: runs.map(({ column }) => column),
    files: distinct([...runs.flatMap(({ column }) => column.sources), ...empty.filter((path) => !isSuperseded(path))]),
    superseded: empty.filter(isSuperseded),
  };
}

/** Drops the columns of `results` that are not among `latest`: a file can hold one agent's latest run beside another's older one. */
export function onlyLatest(results: Results, latest: readonly Column[]): Results {
  const identity = ({ label, prompt, run, sources }: Column): string =>
    JSON.stringify([label, prompt, run, sources[0]]);
  const wanted = new Set(latest.map(identity));
  const columns = results.columns.filter((column) => wanted.has(identity(column)));
  const names = numbered(columns.map(({ name, sources }) => name.replace(` (${sources[0]})`, '')));
  return { ...results, columns: columns.map((column, index) => ({ ...column, name: names[index] ?? column.name })) };
}

/** The part of `results` that was run together with this column. */
export function runOf({ sources, columns }: Results, column: Column): Results {
  const own = sources.filter(({ path }) => column.sources.includes(path));
  return {
    sources: own,
    columns: columns.filter((other) => other.sources[0] === column.sources[0]),
    otherFailures: own.flatMap(({ otherFailures = [] }) => otherFailures),
  };
}

function each<T>(figure: (name: Trended) => T): Record<Trended, T> {
  return Object.fromEntries(TRENDED.map((name) => [name, figure(name)])) as Record<Trended, T>;
}

export function trendOf(name: string, runs: readonly DatedRun[], posture: PostureName): Trend {
  const points: TrendPoint[] = [];
  for (const { column, date, gate } of runs) {
    const reasons = invalidity(column).map(({ message }) => message);
    const before = points.findLast((point) => point.reasons.length === 0)?.column;
    const episodes = at(posture, column.episodes);
    points.push({
      column,
      date,
      gate,
      reasons,
      families: before ? familyChanges(at(posture, before.episodes), episodes) : null,
      rates: each((one) => measure(episodes, MEASURES[one])),
      changes: each((one) =>
        before && reasons.length === 0 ? compareOn(one, episodes, at(posture, before.episodes)) : null,
      ),
      hasNewSuite: before !== undefined && basisOf(before) !== basisOf(column),
    });
  }
  return { name, posture, points };
}
