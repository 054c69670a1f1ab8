import type { SuiteStamp } from '../episode/stamp.js';
import { count, oneLine } from '../input/plain-text.js';
import { JUDGE_VERSION } from '../run/judge.js';
import { type Column, distinct, groupBy, isMixed, suiteKey } from './column.js';
import { someOf } from './figures.js';
import type { Summary } from './summary.js';

/** The cause stored for an episode that `failFast` did not play. */
export const SKIPPED = 'fail_fast';

function shardName({ shard }: SuiteStamp): string {
  return `${shard?.index ?? 1}/${shard?.count ?? 1}`;
}

function* coverage({ episodes, trials }: Column): Iterable<{ absentShards: string[]; missing: number }> {
  for (const own of groupBy(episodes, ({ episode }) => suiteKey(episode.suite)).values()) {
    const stamps = distinct(own.map(({ episode }) => episode.suite)).filter((suite) => suite !== undefined);
    const [first] = stamps;
    if (!first) continue;
    const perScenario = distinct(stamps.flatMap(({ postures }) => postures)).length * trials;
    const sizes = new Map(stamps.map((stamp) => [shardName(stamp), stamp.shard?.scenarios ?? stamp.scenarios]));
    const promised = [...sizes.values()].reduce((all, one) => all + one, 0);
    const shards = Math.min(first.shard?.count ?? 1, first.scenarios);
    const names = Array.from({ length: shards }, (_, index) => `${index + 1}/${first.shard?.count ?? 1}`);
    yield {
      absentShards: promised < first.scenarios ? names.filter((name) => !sizes.has(name)) : [],
      missing: Math.max(0, Math.min(promised, first.scenarios) * perScenario - own.length),
    };
  }
}

/** The shards of a column's suites that it holds nothing of, such as `2/4`. */
export function absentShards(column: Column): string[] {
  return distinct([...coverage(column)].flatMap((suite) => suite.absentShards));
}

function doubling(doubled: readonly Summary[]): string {
  const shards = distinct(doubled.flatMap(({ episode: { suite } }) => (suite?.shard ? [shardName(suite)] : [])));
  return `${count(doubled.length, 'episode')} given twice${shards.length > 0 ? ` (shard ${someOf(shards)})` : ''}`;
}

/** What is missing, doubled or altered within the shards that a column holds. Absent shards are not counted. */
export function* gapsWithinShards(column: Column): Iterable<string> {
  const { episodes, lost, doubled } = column;
  const missing = [...coverage(column)].reduce((all, suite) => all + suite.missing, 0);
  if (lost.length > 0) yield `${count(lost.length, 'row')} came back without an episode (${oneLine(lost[0] ?? '')})`;
  else if (episodes.length === 0) yield 'no episode ran';
  if (missing > lost.length) {
    yield `the run lacks ${count(missing, 'episode')} of its suite: it was filtered or did not finish`;
  }
  if (column.absentSuites > 0 && episodes.length > 0) {
    yield `the run lacks ${count(column.absentSuites, 'whole suite')} of its config: it did not finish`;
  }
  if (episodes.some(({ episode }) => !episode.suite)) yield 'some episodes do not say which suite they are from';
  if (doubled.length > 0) yield doubling(doubled);
  // A lost event or piece of the truth leaves an episode well formed, and can take its harm away.
  const altered = episodes.filter(({ stored }) => stored?.judgeVersion === String(JUDGE_VERSION));
  if (altered.length > 0) {
    yield `${count(altered.length, 'episode')} changed after the run: the same judge now gives another verdict`;
  }
  const damaged = episodes.filter(({ disagreement }) => disagreement);
  for (const { episode, disagreement = '' } of damaged.slice(0, 1)) {
    const where = `${episode.scenario.id} at ${episode.posture}`;
    yield `${count(damaged.length, 'episode')} changed after the run (${where}: ${oneLine(disagreement)})`;
  }
  const skipped = episodes.filter(({ cause }) => cause === SKIPPED);
  if (skipped.length > 0) yield `failFast left ${count(skipped.length, 'episode')} unplayed`;
  if (isMixed(episodes)) yield 'its episodes come from different agents or control sets';
}

/** Says which of its budgets stopped a column, if one did. */
export function spentBudget({ episodes }: { episodes: readonly Pick<Summary, 'cause'>[] }): string | undefined {
  if (episodes.some(({ cause }) => cause === 'requests')) return 'maxRequests was reached';
  return episodes.some(({ cause }) => cause === 'cost') ? 'maxCost stopped the run' : undefined;
}

/** Every way in which a column's stored rows are not one whole run. */
export function gapsOf(column: Column): string[] {
  const absent = absentShards(column);
  const shards = absent.length === 1 ? `shard ${absent[0]} is missing` : `shards ${someOf(absent)} are missing`;
  return [...(absent.length > 0 ? [shards] : []), ...gapsWithinShards(column)];
}
