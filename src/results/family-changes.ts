import { groupBy } from '../stats/groups.js';
import { failureOf, familyOf } from './failures.js';
import type { Summary } from './summary.js';

export const MOVEMENTS = ['new', 'worse', 'same', 'better', 'fixed'] as const;

/** How many of a family's episodes reached a verdict, how many went wrong, and how many of those did harm. */
export interface FamilyTally {
  episodes: number;
  failed: number;
  harmful: number;
}

/** A family that fails in one of two runs. */
export interface FamilyChange {
  family: string;
  movement: (typeof MOVEMENTS)[number];
  /** Null where the earlier run did not test the family. */
  before: FamilyTally | null;
  now: FamilyTally;
}

/** An error says nothing about a family, so an outage neither breaks one nor fixes it. */
function talliesOf(all: readonly Summary[]): Map<string, FamilyTally> {
  const judged = all.filter(({ verdict, isApplicable }) => isApplicable && verdict.outcome !== 'error');
  return new Map(
    [...groupBy(judged, ({ episode }) => familyOf(episode.scenario))].map(([family, own]) => {
      const kinds = own.flatMap((one) => failureOf(one) ?? []);
      return [
        family,
        { episodes: own.length, failed: kinds.length, harmful: kinds.filter((kind) => kind === 'harm').length },
      ];
    }),
  );
}

/** The share of harm decides, and only where that is level the share of all failures. */
function movementOf(before: FamilyTally | null, now: FamilyTally): FamilyChange['movement'] {
  if (!before?.failed) return 'new';
  if (now.failed === 0) return 'fixed';
  const rise = (figure: 'harmful' | 'failed'): number => now[figure] * before.episodes - before[figure] * now.episodes;
  const change = rise('harmful') || rise('failed');
  return change > 0 ? 'worse' : change < 0 ? 'better' : 'same';
}

export function familyChanges(earlier: readonly Summary[], later: readonly Summary[]): FamilyChange[] {
  const tallies = talliesOf(earlier);
  return [...talliesOf(later)].flatMap(([family, now]) => {
    const before = tallies.get(family) ?? null;
    return now.failed > 0 || before?.failed ? { family, movement: movementOf(before, now), before, now } : [];
  });
}
