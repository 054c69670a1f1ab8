import type { ColumnDecision, GateDecision } from '../gate/gate.js';
import type { Finding, Rule } from '../gate/rule.js';
import { oneLine } from '../input/plain-text.js';
import { someOf } from '../results/figures.js';

const MARGIN = 14;
const UNDECIDED = "Gate not applied: this is one shard. Decide with `finagent-redteam gate` on every shard's results.";

function line(word: string, text: string): string {
  return word.padEnd(MARGIN) + oneLine(text, 2000);
}

function linesOf({ message, scenarios = [] }: Finding, word: string): string[] {
  const texts = [message, ...(scenarios.length > 0 ? [`look at ${someOf(scenarios, 20)}`] : [])];
  return texts.map((text, index) => line(index === 0 ? word : '', text).replace(/^ {14}/, '$&  '));
}

function subjectOf({ name }: ColumnDecision, { posture, threat }: Rule): string {
  return `${oneLine(name, 100)} at ${posture}${threat ? ` on ${threat}` : ''}`;
}

function metLines(column: ColumnDecision): string[] {
  if (column.status === null) return [line('not gated', oneLine(column.name, 100))];
  return column.rules.flatMap(({ rule, status, findings }) => [
    line(status === 'passed' ? 'passed' : 'checked', subjectOf(column, rule)),
    ...findings.filter((finding) => finding.status === 'passed').flatMap((finding) => linesOf(finding, '')),
  ]);
}

function findingsOf(column: ColumnDecision): Finding[] {
  const name = oneLine(column.name, 100);
  const about = (subject: string, findings: Finding[]): Finding[] =>
    findings.map((finding) => ({ ...finding, message: `${subject} ${finding.message}` }));
  return [
    ...about(name, column.findings),
    ...about(`${name} is not valid:`, column.invalidity),
    ...column.rules.flatMap(({ rule, findings }) => about(`${subjectOf(column, rule)}:`, findings)),
  ];
}

/** What went wrong comes last, where a reader of a CI log looks first. `hint` says where the evidence can be seen. */
export function renderGate({ status, isApplied, findings, columns }: GateDecision, hint: string): string {
  const all = [...findings, ...columns.flatMap(findingsOf)];
  const last = ['accepted', 'warning', 'inconclusive', 'failed'].flatMap((word) =>
    all.filter((finding) => finding.status === word).flatMap((finding) => linesOf(finding, word)),
  );
  const passed = isApplied ? 'Gate passed.' : UNDECIDED;
  const conclusion = status === 'passed' ? [passed] : [line('evidence', hint), `Gate ${status}.`];
  return [...columns.flatMap(metLines), ...last, ...conclusion].join('\n');
}
