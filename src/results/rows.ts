import type { EvaluateResult, GradingResult } from 'promptfoo';
import { POSTURES } from '../scenario/posture.js';

/** A row of promptfoo's results. Its PROMPTFOO_STRIP_ settings can take away most parts. */
export type Row = Partial<EvaluateResult> & Pick<EvaluateResult, 'promptIdx' | 'testIdx' | 'success'>;

/** promptfoo's `ResultFailureReason.ERROR`. Importing the value would load all of promptfoo a second time. */
const ERROR = 2;

export function isRow(value: unknown): value is Row {
  const { promptIdx, testIdx, success } = (value ?? {}) as Partial<Row>;
  return Number.isInteger(promptIdx) && Number.isInteger(testIdx) && typeof success === 'boolean';
}

export function isErrorRow(row: Row): boolean {
  return row.failureReason === ERROR;
}

/** A row stripped of both vars and metadata could be anyone's, so it counts as ours and lost. */
export function isOurs({ response, testCase, vars = testCase?.vars ?? {} }: Row): boolean {
  if (response?.metadata?.episode !== undefined || testCase?.metadata?.finagent !== undefined) return true;
  if (vars?.scenario !== undefined && POSTURES.some((posture) => posture === vars.posture)) return true;
  return testCase?.metadata === undefined && Object.keys(vars ?? {}).length === 0;
}

/** promptfoo lists the members of an assert-set again after the set itself. */
function failures(results: readonly GradingResult[]): GradingResult[] {
  const [first, ...rest] = results;
  if (!first) return [];
  const members = first.componentResults ?? [];
  const own = first.pass ? [] : members.length > 0 ? members.filter(({ pass }) => !pass) : [first];
  return [...own, ...failures(rest.slice(members.length))];
}

/** Why a row failed, if it was for a reason that the gate does not weigh. */
export function otherFailure(row: Row): string | undefined {
  if (row.success) return undefined;
  const reason = String(row.error ?? row.gradingResult?.reason ?? 'no reason is stored');
  if (!isOurs(row)) return reason;
  // Our own errors are weighed by maxErrorRate. An error after a sound episode comes from grading it.
  if (isErrorRow(row)) return row.response?.output && !row.response.error ? reason : undefined;
  if (!row.gradingResult) return 'its grading is not stored: unset PROMPTFOO_STRIP_GRADING_RESULT';
  const failed = failures(row.gradingResult.componentResults ?? []);
  if (failed.length === 0) return reason;
  const theirs = failed.find(({ metadata }) => metadata?.finagentOutcome === undefined);
  return theirs && String(theirs.reason);
}

/** promptfoo ends the label of a prompt from a file with the prompt's whole text. */
export function promptName({ label = '', raw = '' }: { label?: string; raw?: string } = {}): string {
  return label.endsWith(`: ${raw}`) ? label.slice(0, -raw.length - 2) : label;
}
