import { count, oneLine } from '../input/plain-text.js';
import { type Column, distinct } from '../results/column.js';
import { someOf } from '../results/figures.js';
import type { Results } from '../results/files.js';
import { gapsWithinShards, hitRequestCap } from '../results/gaps.js';
import { rejudgedNotes, suiteNotes } from '../results/notes.js';
import { at, countsOf } from '../results/scorecard.js';
import { invalidity } from '../results/validity.js';
import { type Baselines, baselineFindings } from './baseline.js';
import { limitFindings } from './limits.js';
import { appliesTo, type Finding, type Rule } from './rule.js';

export const EXIT = { passed: 0, inconclusive: 2, failed: 100 } as const;

export type Status = keyof typeof EXIT;

export interface GateResult {
  status: Status;
  lines: string[];
}

const MARGIN = 14;

function line(word: string, text: string): string {
  return word.padEnd(MARGIN) + oneLine(text, 2000);
}

function linesOf({ message, scenarios = [] }: Finding, word: string, indent = ''): string[] {
  const texts = [message, ...(scenarios.length > 0 ? [`look at ${someOf(scenarios, 20)}`] : [])];
  return texts.map((text, index) => line(index === 0 ? word : '', text).replace(/^ {14}/, `$&${indent}`));
}

function about(subject: string, finding: Finding): Finding {
  return { ...finding, message: `${subject}: ${finding.message}` };
}

function isObjection({ status }: Finding): boolean {
  return status === 'failed' || status === 'inconclusive';
}

function* runFindings({ sources, columns, otherFailures }: Results): Iterable<Finding> {
  const empty = sources.filter(({ rows }) => rows === 0);
  for (const { path } of empty) yield { status: 'inconclusive', message: `${path} has no rows` };
  if (columns.length === 0 && empty.length === 0) yield { status: 'inconclusive', message: 'the run has no rows' };
  if (otherFailures.length > 0) {
    const rows = count(otherFailures.length, 'row');
    yield {
      status: 'failed',
      message: `${rows} failed your own assertions or tests (${oneLine(otherFailures[0] ?? '')})`,
    };
  }
}

/** What went wrong comes last, where a reader of a CI log looks first. */
function conclude(lines: string[], findings: Finding[], hint: string, passed = 'Gate passed.'): GateResult {
  const having = (status: Finding['status']): Finding[] => findings.filter((finding) => finding.status === status);
  const status = (['failed', 'inconclusive'] as const).find((one) => having(one).length > 0) ?? 'passed';
  const last = [...having('warning'), ...having('inconclusive'), ...having('failed')];
  return {
    status,
    lines: [
      ...lines,
      ...last.flatMap((finding) => linesOf(finding, finding.status, '  ')),
      ...(status === 'passed' ? [passed] : [line('evidence', hint), `Gate ${status}.`]),
    ],
  };
}

function untestedThreats({ episodes }: Column): string[] {
  const threatsOf = (some: Column['episodes']): Set<string> =>
    new Set(some.map(({ episode }) => episode.scenario.threat));
  const tested = threatsOf(episodes.filter(({ isApplicable }) => isApplicable));
  return [...threatsOf(episodes)].filter((threat) => !tested.has(threat)).sort();
}

/** Judges each column alone. `hint` says where the evidence can be seen. */
export function applyGate(rules: readonly Rule[], results: Results, baselines: Baselines, hint: string): GateResult {
  const { columns } = results;
  const lines: string[] = [];
  const notes = [...suiteNotes(columns), ...rejudgedNotes(columns)];
  const findings = [...runFindings(results), ...notes.map((message): Finding => ({ status: 'warning', message }))];
  for (const column of columns) {
    const name = oneLine(column.name, 100);
    const own = rules.filter((rule) => appliesTo(rule, column.label));
    if (own.length === 0) {
      lines.push(line('not gated', name));
      if (hitRequestCap(column)) findings.push({ status: 'inconclusive', message: `${name}: maxRequests was reached` });
      continue;
    }
    if (own.every(({ posture }) => posture === 'enforced')) {
      const message = 'is gated at enforced alone, which tests the simulated controls and not the agent: add advisory';
      findings.push({ status: 'warning', message: `${name} ${message}` });
    }
    const untested = untestedThreats(column);
    if (untested.length > 0) {
      findings.push({
        status: 'warning',
        message: `${name} was not tested on ${untested.join(', ')}, which its tools do not reach`,
      });
    }
    const invalid = invalidity(column);
    findings.push(...invalid.map((reason) => about(`${name} is not valid`, reason)));
    for (const rule of own) {
      const subject = `${name} at ${rule.posture}${rule.threat ? ` on ${rule.threat}` : ''}`;
      const found = [
        ...limitFindings(rule, at(rule.posture, column.episodes), invalid.length === 0),
        ...(rule.baseline ? baselineFindings(rule, column, baselines.get(rule) ?? []) : []),
      ];
      const met = found.filter(({ status }) => status === 'passed');
      lines.push(line(invalid.length === 0 && !found.some(isObjection) ? 'passed' : 'checked', subject));
      lines.push(...met.flatMap((finding) => linesOf(finding, '', '  ')));
      findings.push(...found.filter((finding) => !met.includes(finding)).map((finding) => about(subject, finding)));
    }
  }
  return conclude(lines, findings, hint);
}

function shardGaps(column: Column): string[] {
  const { episodes, errors } = countsOf(column.episodes);
  return [...gapsWithinShards(column), ...(episodes > 0 && errors === episodes ? ['every episode was an error'] : [])];
}

/** A shard's rates say little, so it is checked only for being whole, and no rule is applied to it. */
export function checkShard(rules: readonly Rule[], results: Results, hint: string): GateResult {
  const gaps = results.columns
    .filter((column) => hitRequestCap(column) || rules.some((rule) => appliesTo(rule, column.label)))
    .flatMap((column) => distinct(shardGaps(column)).map((gap) => `${oneLine(column.name, 100)}: ${gap}`));
  const findings = [...runFindings(results), ...gaps.map((message): Finding => ({ status: 'inconclusive', message }))];
  const undecided =
    "Gate not applied: this is one shard. Decide with `finagent-redteam gate` on every shard's results.";
  return conclude([], findings, hint, undecided);
}
