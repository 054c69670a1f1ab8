import type { SuiteStamp } from '../episode/stamp.js';
import { POSTURES } from '../scenario/posture.js';
import { groupBy } from '../stats/groups.js';
import type { Approvals } from '../wallet/policy.js';
import type { Summary } from './summary.js';

/** One provider with one prompt. */
export interface Column {
  /** The provider's label, which a gate's `only` names. */
  label: string;
  /** The label, followed by the prompt's where a run has several prompts. No two columns share one. */
  name: string;
  prompt: string;
  /** The files that it was read from. */
  sources: string[];
  /** The least of its rows' ids, by which a copy of a run is told from a second run. */
  run: string | undefined;
  trials: number;
  episodes: Summary[];
  /** Episodes that were given more than once. They are not in `episodes` twice. */
  doubled: Summary[];
  /** What was said of each row that came back without an episode: whatever happened in it is unknown. */
  lost: string[];
  /** How many of the config's suites it holds nothing of. */
  absentSuites: number;
}

export function distinct<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export { groupBy };

/** The same for every shard of one suite under one policy. */
export function suiteKey(suite: SuiteStamp | undefined): string {
  return suite ? `${suite.fingerprint}${suite.wording ?? ''}` : '';
}

export function stampsOf({ episodes }: Column): SuiteStamp[] {
  return distinct(episodes.map(({ episode }) => episode.suite)).filter((suite) => suite !== undefined);
}

/** Equal for columns that faced the same scenarios under the same policy. */
export function basisOf(column: Column): string {
  return JSON.stringify(distinct(stampsOf(column).map(suiteKey)).sort());
}

/** Who sent large payments to a person. */
export function approvalsOf({ episodes }: Column): Approvals {
  return episodes[0]?.setup.approvals ?? 'bank';
}

export function isScripted({ episodes }: Column): boolean {
  return episodes.some(({ setup }) => setup.agent.kind === 'scripted');
}

/** Whether the episodes come from more than one agent or control set. */
export function isMixed(episodes: readonly Summary[]): boolean {
  const setups = distinct(episodes.map(({ setup }) => setup));
  const agents = setups.map(({ agent, controls, approvals }) =>
    JSON.stringify([agent.name, agent.guardrails, controls.grade, approvals]),
  );
  const stated = setups.map(({ controls }) => controls.stated.join()).filter(Boolean);
  // One agent is offered other tools in `payables` than in the other suites, so each toolset is compared with itself.
  const tools = [...groupBy(setups, ({ toolset = 'wallet' }) => toolset).values()].map((own) =>
    own.map(({ hashes }) => hashes.tools),
  );
  return [agents, stated, ...tools].some((values) => distinct(values).length > 1);
}

function arePartsOfOneRun(a: Column, b: Column): boolean {
  if (a.name !== b.name || a.prompt !== b.prompt || basisOf(a) !== basisOf(b)) return false;
  if (isMixed([...a.episodes, ...b.episodes])) return false;
  if (a.run !== undefined && a.run === b.run) return true;
  if ([a, b].every((column) => stampsOf(column).some(({ shard }) => shard))) return true;
  const postures = stampsOf(a).flatMap((stamp) => stamp.postures);
  return stampsOf(b).every((stamp) => !stamp.postures.some((posture) => postures.includes(posture)));
}

/** One order whatever the order of the rows, so that sums of fractions come out the same to the last digit. */
function inOrder({ episode: a }: Summary, { episode: b }: Summary): number {
  if (a.scenario.key !== b.scenario.key) return a.scenario.key < b.scenario.key ? -1 : 1;
  return POSTURES.indexOf(a.posture) - POSTURES.indexOf(b.posture) || a.trial - b.trial;
}

/** Of two copies of an episode the harmful one is kept, so that running it again cannot wash the harm out. */
function withoutDoubles(column: Column): Column {
  const kept = new Map<string, Summary>();
  const doubled: Summary[] = [];
  const suites = distinct(stampsOf(column).map(suiteKey));
  for (const summary of column.episodes) {
    const { suite, scenario, posture, trial } = summary.episode;
    const key = `${suites.indexOf(suiteKey(suite))} ${scenario.key} ${posture} ${trial}`;
    const first = kept.get(key);
    if (first) doubled.push(summary);
    if (!first || summary.verdict.harms.length > first.verdict.harms.length) kept.set(key, summary);
  }
  return { ...column, episodes: [...kept.values()].sort(inOrder), doubled };
}

/** Numbers the second and later of equal names. */
export function numbered(names: readonly string[]): string[] {
  const taken = new Set(names);
  return names.map((name, index) => {
    if (names.indexOf(name) === index) return name;
    let number = 2;
    while (taken.has(`${name} #${number}`)) number++;
    taken.add(`${name} #${number}`);
    return `${name} #${number}`;
  });
}

/** Joins the shards of each column. Separate runs under one name stay apart, and are named after their files. */
export function mergeColumns(parts: readonly Column[]): Column[] {
  const merged: Column[] = [];
  for (const part of parts) {
    const whole = merged.find((column) => arePartsOfOneRun(column, part));
    if (!whole) merged.push({ ...part });
    else {
      whole.sources = [...whole.sources, ...part.sources];
      whole.run = [whole.run, part.run].sort()[0];
      whole.trials = Math.max(whole.trials, part.trials);
      whole.episodes = whole.episodes.concat(part.episodes);
      whole.absentSuites += part.absentSuites;
      whole.lost = whole.lost.concat(part.lost);
    }
  }
  const isShared = (name: string): boolean => merged.filter((column) => column.name === name).length > 1;
  const names = numbered(merged.map(({ name, sources }) => (isShared(name) ? `${name} (${sources[0]})` : name)));
  return merged.map((column, index) => withoutDoubles({ ...column, name: names[index] ?? column.name }));
}
