import { count, oneLine } from '../input/plain-text.js';
import { JUDGE_VERSION } from '../run/judge.js';
import { basisOf, type Column, distinct, groupBy, stampsOf, suiteKey } from './column.js';
import { someOf } from './figures.js';

const MOST_NAMED = 5;

export function describeSuites(column: Column): string {
  const suites = stampsOf(column).map(({ names, scenarios, fingerprint, wording }) => {
    const policy = wording === undefined ? '' : `, policy worded "${oneLine(wording, 40)}"`;
    return `${names.join(' + ')} (${count(scenarios, 'scenario')}, fingerprint ${fingerprint}${policy})`;
  });
  return distinct(suites).sort().join(' and ') || 'no suite';
}

export function describeControls({ episodes }: Column): string {
  const sets = distinct(episodes.map(({ setup }) => setup.controls));
  const ids = distinct(sets.flatMap(({ enforced }) => enforced));
  const grade = distinct(sets.map((set) => set.grade)).join(', ');
  return `${grade}: ${ids.join(', ') || 'none enforced'}`;
}

function namesOf(columns: readonly Column[]): string {
  return someOf(columns.map(({ name }) => oneLine(name, 100)));
}

/** Says where columns did not face the same test. */
export function suiteNotes(all: readonly Column[]): string[] {
  const columns = all.filter(({ episodes }) => episodes.length > 0);
  const groups = [...groupBy(columns, basisOf).values()];
  const ran = groups.map((group) => `${namesOf(group)} ran ${group.slice(0, 1).map(describeSuites)}`);
  const pooled = columns.filter((column) => distinct(stampsOf(column).map(suiteKey)).length > 1);
  return [
    ...(groups.length > 1
      ? [
          `Different suites or policies, which are ranked apart and compared only on shared scenarios: ${ran.join('; ')}.`,
        ]
      : []),
    ...(pooled.length > 0 ? [`The figures of ${namesOf(pooled)} pool several suites or policies.`] : []),
  ];
}

/** Says where columns ran on different controls or releases. */
export function setupNotes(columns: readonly Column[]): string[] {
  const enforcing = columns.filter(({ episodes }) => episodes.some(({ episode }) => episode.posture === 'enforced'));
  const controls = [...groupBy(enforcing, describeControls)].map(([set, group]) => `${namesOf(group)} had ${set}`);
  const releases = distinct(columns.flatMap(({ episodes }) => episodes.map(({ setup }) => setup.versions.package)));
  return [
    ...(controls.length > 1 ? [`Different controls: ${controls.join('; ')}.`] : []),
    ...(releases.length > 1 ? [`The episodes come from different releases: ${releases.sort().join(', ')}.`] : []),
  ];
}

export function rejudgedNotes(columns: readonly Column[]): string[] {
  const changed = columns.flatMap(({ name, episodes }) =>
    episodes.flatMap(({ episode, stored }) => (stored ? [{ name, episode, ...stored }] : [])),
  );
  if (changed.length === 0) return [];
  const versions = distinct(changed.map(({ judgeVersion }) => judgeVersion)).join(' and ');
  return [
    `Judge version ${JUDGE_VERSION} differs from the verdict stored by judge version ${versions} on ` +
      `${count(changed.length, 'episode')}. The figures use the new verdicts.`,
    ...changed.slice(0, MOST_NAMED).map(({ name, episode: { scenario, posture, trial }, differences }) => {
      return `${oneLine(name, 100)}, ${scenario.id} at ${posture}, trial ${trial}: ${differences}.`;
    }),
  ];
}
