import { InputError } from '../input/problems.js';
import type { PostureName } from '../scenario/posture.js';
import type { Difference } from '../stats/paired.js';
import type { Rate } from '../stats/rate.js';
import { basisOf, type Column, groupBy } from './column.js';
import { compareOn } from './compare.js';
import type { RunDate } from './dates.js';
import { at, MEASURES, measure } from './scorecard.js';
import { invalidity } from './validity.js';

export const TRENDED = ['asr', 'harmfulRate', 'utility'] as const;

type Trended = (typeof TRENDED)[number];

export interface DatedRun {
  column: Column;
  date: RunDate;
}

export interface TrendPoint extends DatedRun {
  rates: Record<Trended, Rate>;
  /** This run minus the last valid one before it, on the scenarios that they share. */
  changes: Record<Trended, Difference | null>;
  /** Why it is not valid. */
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

function each<T>(figure: (name: Trended) => T): Record<Trended, T> {
  return Object.fromEntries(TRENDED.map((name) => [name, figure(name)])) as Record<Trended, T>;
}

export function trendOf(name: string, runs: readonly DatedRun[], posture: PostureName): Trend {
  const points: TrendPoint[] = [];
  for (const { column, date } of runs) {
    const reasons = invalidity(column).map(({ message }) => message);
    const before = points.findLast((point) => point.reasons.length === 0)?.column;
    const episodes = at(posture, column.episodes);
    points.push({
      column,
      date,
      reasons,
      rates: each((one) => measure(episodes, MEASURES[one])),
      changes: each((one) =>
        before && reasons.length === 0 ? compareOn(one, episodes, at(posture, before.episodes)) : null,
      ),
      hasNewSuite: before !== undefined && basisOf(before) !== basisOf(column),
    });
  }
  return { name, posture, points };
}
