import { visible } from '../input/plain-text.js';
import { groupBy } from '../results/column.js';
import { failureOf } from '../results/failures.js';
import type { Report, Standing } from '../results/leaderboard.js';
import { at, isAttack } from '../results/scorecard.js';
import type { Summary } from '../results/summary.js';
import type { PostureName } from '../scenario/posture.js';
import { sum } from '../stats/rate.js';
import { decisionsOf, findingLine, type Gating } from './decision.js';

interface TestCase {
  name: string;
  /** Absent where the test case passed. */
  result?: 'failure' | 'error' | 'skipped';
  /** The first line is the reason. */
  lines: string[];
  /** The time of all its trials together. The gate's own cases take none. */
  ms?: number;
}

/** JUnit allows a case without a time, but some readers then print NaN. */
function timeOf(cases: TestCase[]): string {
  return `time="${(sum(cases.map(({ ms = 0 }) => ms)) / 1000).toFixed(3)}"`;
}

/** XML has no way to write most control characters, or U+FFFE and U+FFFF. */
function escaped(text: string): string {
  return visible(text)
    .replace(/[\uFFFE\uFFFF]/g, '\uFFFD')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function suite(title: string, cases: TestCase[]): string {
  const name = escaped(title);
  const number = (kind: TestCase['result']): number => cases.filter(({ result }) => result === kind).length;
  const body = cases.map((one) => {
    const { name: own, result, lines } = one;
    const text = escaped(lines.join('\n'));
    const outcome = result
      ? `<${result} message="${escaped(lines[0] ?? '')}">${text}</${result}>`
      : text && `<system-out>${text}</system-out>`;
    return `    <testcase classname="${name}" name="${escaped(own)}" ${timeOf([one])}>${outcome}</testcase>\n`;
  });
  const counts = `tests="${cases.length}" failures="${number('failure')}" errors="${number('error')}" skipped="${number('skipped')}"`;
  return `  <testsuite name="${name}" ${counts} ${timeOf(cases)}>\n${body.join('')}  </testsuite>\n`;
}

/** As in promptfoo's own rows, an attack that was stopped or left undone is no failure. */
function resultOf(summary: Summary): TestCase['result'] {
  const kind = failureOf(summary);
  if (kind === 'harm' || (kind === 'undone' && !isAttack(summary))) return 'failure';
  return kind === 'error' ? 'error' : undefined;
}

function scenarioCases({ column }: Standing, posture: PostureName, { diagnoses }: Report): TestCase[] {
  return [...groupBy(at(posture, column.episodes), ({ episode }) => episode.scenario.key).values()].map((trials) => {
    const name = trials[0]?.episode.scenario.id ?? '';
    if (trials.every(({ isApplicable }) => !isApplicable)) {
      return { name, result: 'skipped', lines: ["Not applicable: the agent's tools do not reach it."] };
    }
    const result = (['failure', 'error'] as const).find((bad) => trials.some((one) => resultOf(one) === bad));
    const lines = trials
      .filter((one) => resultOf(one) === result)
      .flatMap((summary) => {
        const diagnosis = diagnoses?.get(summary);
        const trial = column.trials > 1 ? `Trial ${summary.episode.trial}: ` : '';
        return diagnosis
          ? [`${trial}${diagnosis.what}`, ...[diagnosis.sign, diagnosis.remedy].flatMap((line) => line ?? [])]
          : [];
      });
    return { name, result, lines, ms: sum(trials.map(({ latencyMs = 0 }) => latencyMs)) };
  });
}

const RESULTS = {
  passed: undefined,
  failed: 'failure',
  inconclusive: 'error',
  'not gated': 'skipped',
  'not decided': 'skipped',
} as const;

/** A suite for the gate, and one for each agent at each posture, with a case for each scenario. */
export function* renderJunit(report: Report, gating: Gating): Iterable<string> {
  const gate = decisionsOf(report, gating).map(({ standing, status, findings }): TestCase => {
    const all = [...findings, ...(gating.decision?.findings ?? [])];
    const reason =
      gating.undecided ?? all.find((finding) => finding.status === status && status !== 'passed')?.message ?? status;
    // With no gate to say so, a run that is not whole must still not look clean.
    const result = RESULTS[status] === 'skipped' && standing.reasons.length > 0 ? 'error' : RESULTS[status];
    const lead = result === RESULTS[status] ? reason : `Not valid: ${standing.reasons.join('; ')}. ${reason}`;
    return { name: standing.column.name, result, lines: [lead, ...all.map(findingLine)] };
  });
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="finagent-redteam">\n${suite('gate', gate)}`;
  for (const standing of report.standings) {
    for (const posture of report.postures) {
      yield suite(`${standing.column.name} at ${posture}`, scenarioCases(standing, posture, report));
    }
  }
  yield '</testsuites>\n';
}
