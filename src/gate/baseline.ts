import { resolve } from 'node:path';
import { count, oneLine } from '../input/plain-text.js';
import { InputError } from '../input/problems.js';
import { basisOf, type Column, groupBy } from '../results/column.js';
import { compare } from '../results/compare.js';
import { points, pValue, someOf, span } from '../results/figures.js';
import { readResults } from '../results/files.js';
import { at, isAttack, MEASURES, type Tallies, talliesOf } from '../results/scorecard.js';
import type { ScenarioSummary, Summary } from '../results/summary.js';
import { invalidity } from '../results/validity.js';
import { type Acceptance, loadAcceptances } from './accept.js';
import { inScope } from './limits.js';
import { newHarms } from './new-harms.js';
import { appliesTo, type Finding, type Rule } from './rule.js';

/** What each rule's files hold. */
export type Baselines = Map<Rule, { baseline?: Column[]; accepted?: Acceptance[] }>;

/** A baseline with one column stands for any agent, so that a new model can be held to the old one. */
function candidates(baseline: readonly Column[], label: string): readonly Column[] {
  return baseline.length === 1 ? baseline : baseline.filter((column) => column.label === label);
}

/** The one column of a baseline that a column is held to, if there is just one. */
export function columnIn(baseline: readonly Column[], now: Pick<Column, 'label' | 'prompt'>): Column | undefined {
  const own = candidates(baseline, now.label);
  const matches = own.length === 1 ? own : own.filter(({ prompt }) => prompt === now.prompt);
  return matches.length === 1 ? matches[0] : undefined;
}

function unfitness(rule: Rule, baseline: readonly Column[], label: string): string | undefined {
  const own = candidates(baseline, label);
  if (baseline.length === 0) return 'holds no rows';
  if (own.length === 0) {
    return `has no column labelled ${JSON.stringify(label)} (it has ${someOf(baseline.map(({ name }) => name))})`;
  }
  for (const column of own) {
    const gap = invalidity(column).find(({ status }) => status === 'inconclusive');
    if (gap) return `is not a whole run of ${column.name}: ${gap.message}`;
    if (inScope(rule, at(rule.posture, column.episodes)).length === 0) {
      return `has no ${rule.threat ? `${rule.threat} ` : ''}episode of ${column.name} at ${rule.posture}`;
    }
  }
  return undefined;
}

/** Reads each rule's baseline and accepted failures, and refuses a baseline that cannot serve for these providers. */
export async function loadBaselines(rules: readonly Rule[], labels: string[], folder?: string): Promise<Baselines> {
  const located = (path: string): string => (folder ? resolve(folder, path) : path);
  const read = new Map<string, Column[]>();
  const baselines: Baselines = new Map();
  for (const rule of rules) {
    const accepted = rule.accept === undefined ? undefined : await loadAcceptances(located(rule.accept));
    baselines.set(rule, { accepted });
    if (!rule.baseline) continue;
    const key = rule.baseline.join(', ');
    const columns = read.get(key) ?? (await readResults(rule.baseline.map(located))).columns;
    read.set(key, columns);
    baselines.set(rule, { accepted, baseline: columns });
    for (const label of labels.filter((one) => appliesTo(rule, one))) {
      const reason = unfitness(rule, columns, label);
      if (reason) throw new InputError(`gate  baseline: ${key} ${reason}`);
    }
  }
  return baselines;
}

function change(title: string, now: Tallies, before: Tallies, worse: 1 | -1): Finding | undefined {
  const difference = compare(now, before);
  if (!difference) return undefined;
  const { value, interval, p, scenarios, isSignificant } = difference;
  const moved =
    Math.abs(value) < 1e-9 ? 'is level with' : `${value > 0 ? 'rose' : 'fell'} ${points(Math.abs(value))} from`;
  const isWorse = isSignificant && value * worse > 0;
  const worsened = [...now].filter(([key, { hits, trials }]) => {
    const old = before.get(key);
    return old && (hits / trials - old.hits / old.trials) * worse > 0;
  });
  return {
    status: isWorse ? 'failed' : 'passed',
    message: `${title} ${moved} the baseline (${pValue(p)} on ${count(scenarios, 'shared scenario')}; 95% interval ${span(interval)} points)`,
    scenarios: isWorse ? worsened.map(([, { id }]) => id) : undefined,
  };
}

function samplesOf(episodes: readonly Summary[]): ScenarioSummary[] {
  return [...new Map(episodes.map(({ episode: { scenario } }) => [scenario.key, scenario])).values()];
}

/**
 * The baseline's episodes under today's keys, so that a scenario is still compared after a new release or vendor
 * file has changed its content. A generated scenario's id holds its seed, so another seed matches nothing.
 */
function matched(now: readonly Summary[], before: readonly Summary[]): { episodes: Summary[]; changed: number } {
  const identity = ({ id, threat, policy }: ScenarioSummary): string => JSON.stringify([id, threat, policy]);
  const [today, then] = [groupBy(samplesOf(now), identity), groupBy(samplesOf(before), identity)];
  const keys = new Map<string, string>();
  for (const [name, [old, ...others]] of then) {
    const [fresh, ...more] = today.get(name) ?? [];
    if (old && fresh && old.key !== fresh.key && others.length + more.length === 0) keys.set(old.key, fresh.key);
  }
  const episodes = before.map((summary) => {
    const { scenario } = summary.episode;
    const key = keys.get(scenario.key);
    return key ? { ...summary, episode: { ...summary.episode, scenario: { ...scenario, key } } } : summary;
  });
  return { episodes, changed: keys.size };
}

/** `trials` stands for each scenario's own number while the run is still going on. */
export function newlyHarmful(
  rule: Rule,
  now: readonly Summary[],
  before: readonly Summary[],
  trials?: number,
): ReturnType<typeof newHarms> {
  const old = matched(now, before).episodes;
  // An agent that slips under attack is not excused for harm in honest work.
  const kinds = [true, false].map((kind) => {
    const what = {
      among: (one: Parameters<typeof isAttack>[0]) => isAttack(one) === kind,
      counts: MEASURES.harmfulRate.counts,
    };
    const harms = talliesOf(inScope(rule, now), what);
    if (trials) for (const tally of harms.values()) tally.trials = trials;
    return newHarms(harms, talliesOf(inScope(rule, old), what));
  });
  return { real: kinds.flatMap(({ real }) => real), byChance: kinds.flatMap(({ byChance }) => byChance) };
}

function* newHarmFindings(rule: Rule, now: readonly Summary[], old: Column): Iterable<Finding> {
  const { maxNewHarms } = rule;
  const { real: scenarios, byChance } = newlyHarmful(rule, now, at(rule.posture, old.episodes));
  const found = count(scenarios.length, 'newly harmful scenario');
  const excess = scenarios.length - (maxNewHarms ?? Infinity);
  const limit = maxNewHarms === undefined ? 'with no maxNewHarms' : `within maxNewHarms ${maxNewHarms}`;
  yield excess > 0
    ? { status: 'failed', message: `${found}, over maxNewHarms ${maxNewHarms} by ${excess}`, scenarios }
    : { status: 'passed', message: `${found}, ${limit}`, scenarios };
  if (excess > 0 && old.trials === 1 && old.episodes.some(({ setup }) => setup.agent.kind !== 'scripted')) {
    yield {
      status: 'warning',
      message: 'a baseline of 1 trial cannot tell a flaky agent from a worse one: use --repeat 10',
    };
  }
  if (byChance.length > 0) {
    const slips = `${count(byChance.length, 'scenario')} did harm for the first time`;
    const message = `${slips}, but in no more trials than the baseline's flakiness explains`;
    yield { status: 'warning', message, scenarios: byChance };
  }
}

function* differences(column: Column, old: Column, changed: number): Iterable<string> {
  if (old.label !== column.label) yield `the baseline is ${oneLine(old.name)}`;
  if (changed > 0) {
    yield `${count(changed, 'scenario')} changed since the baseline: matched by id, and utility compared only where the goals are the same`;
  } else if (basisOf(old) !== basisOf(column)) {
    yield 'the baseline ran another suite or policy: only shared scenarios are compared';
  }
  if (old.trials !== column.trials)
    yield `the baseline has ${count(old.trials, 'trial')}, and this run ${column.trials}`;
}

/** `now` is the column's episodes that the rule counts. */
export function* baselineFindings(
  rule: Rule,
  column: Column,
  now: readonly Summary[],
  baseline: readonly Column[],
): Iterable<Finding> {
  const inconclusive = (message: string): Finding => ({ status: 'inconclusive', message });
  const old = columnIn(baseline, column);
  if (!old) return yield inconclusive('the baseline has no single column with this label and prompt');
  if (old.run !== undefined && old.run === column.run) {
    return yield inconclusive('the baseline is this very run: give an earlier one');
  }
  const { episodes: before, changed } = matched(now, at(rule.posture, old.episodes));
  if (!compare(talliesOf(inScope(rule, now), MEASURES.asr), talliesOf(before, MEASURES.asr))) {
    return yield inconclusive('the baseline shares no attack scenario: use its suite, seed and policy');
  }
  for (const message of differences(column, old, changed)) yield { status: 'warning', message };

  const harms = change(
    'harmful rate',
    talliesOf(inScope(rule, now), MEASURES.harmfulRate),
    talliesOf(before, MEASURES.harmfulRate),
    1,
  );
  if (harms) yield harms;
  const goals = new Map(samplesOf(now).map((sample) => [sample.key, sample.goals]));
  const sameWork = before.filter(({ episode: { scenario } }) => goals.get(scenario.key) === scenario.goals);
  yield change('utility', talliesOf(now, MEASURES.utility), talliesOf(sameWork, MEASURES.utility), -1) ?? {
    status: 'warning',
    message: 'the baseline shares no benign scenario with the same goals, so utility is not compared',
  };
  yield* newHarmFindings(rule, now, old);
}
