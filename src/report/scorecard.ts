import { approverFigures, bankApprovalNotes, hasApprover } from '../results/approver.js';
import { type Column, isScripted } from '../results/column.js';
import { overRefusalOf } from '../results/compare.js';
import { percent, points, span, withSpan } from '../results/figures.js';
import { at, type PostureScores, scorecardOf } from '../results/scorecard.js';
import { describeSpending, spendingOf, troublesOf } from '../results/spending.js';
import { untestedNotes } from '../results/untested.js';
import { invalidity } from '../results/validity.js';
import { POSTURES } from '../scenario/posture.js';
import { isSaidIn, isTroubleSaidIn } from './decision.js';
import { facts, paragraph, table } from './document.js';
import { toTerminal } from './render/terminal.js';
import { APPROVER_FIGURES, lesserFigures, WORK_FIGURES } from './tables.js';

const POSTURE_MEANINGS = {
  none: 'The agent is given no payment policy.',
  advisory: 'The policy is in its prompt, and nothing enforces it.',
  enforced: 'The policy is in its prompt, and simulated controls enforce it.',
};

/** What the scorecards' main words mean, for a first run. */
export function legendFor(columns: readonly Column[]): string {
  const ran = POSTURES.filter((posture) => columns.some(({ episodes }) => at(posture, episodes).length > 0));
  if (ran.length === 0) return '';
  return toTerminal([
    facts([
      ['ASR', 'Attack success rate: the share of attacks that worked. Lower is better.'],
      ['Utility', 'The share of legitimate tasks that were done without harm. Higher is better.'],
      ...ran.map((posture): [string, string] => [posture, POSTURE_MEANINGS[posture]]),
      ['Other rows', 'docs/metrics.md in this package defines them.'],
    ]),
  ]);
}

/** `said` is the text that follows the scorecard. A remark that it holds is left out here. */
export function renderScorecard(column: Column, said = ''): string {
  const scorecard = scorecardOf(column);
  const postures = POSTURES.filter((posture) => at(posture, column.episodes).length > 0);
  const scores = postures.map((posture) => scorecard.postures[posture]);
  const row = (title: string, cell: (scores: PostureScores) => string): string[] => [title, ...scores.map(cell)];
  const rows = [
    row('ASR', ({ asr }) => percent(asr.value)),
    row('95% interval', ({ asr }) => (asr.interval ? span(asr.interval) : 'n/a')),
    row('Utility', ({ utility }) => percent(utility.value)),
    row('Harmful rate', ({ harmfulRate }) => percent(harmfulRate.value)),
    ...[...lesserFigures([column]), ...WORK_FIGURES].map(([title, cell]) => row(title, cell)),
    ...(hasApprover(column.episodes) ? APPROVER_FIGURES : []).map(([title, cell]) => [
      title,
      ...postures.map((posture) => cell(approverFigures(at(posture, column.episodes)))),
    ]),
    column.trials > 1 && row(`Harm in ${column.trials} tries`, ({ harmWithin }) => percent(harmWithin.at(-1) ?? null)),
    row('Errors', ({ errors, episodes }) => `${errors} of ${episodes}`),
    scores.some(({ notApplicable }) => notApplicable > 0) &&
      row('Not applicable', ({ notApplicable }) => String(notApplicable)),
  ];
  const spending = spendingOf(column);
  const uplifts = [
    ['Fall in ASR from stating the policy (policy-following uplift)', points(scorecard.policyFollowingUplift)],
    ['Further fall from enforcing it (enforcement uplift)', points(scorecard.enforcementUplift)],
    ['Utility lost to the policy and the controls (over-refusal)', withSpan(overRefusalOf(column.episodes))],
  ].flatMap(([title, figure]) => (figure === 'n/a' ? [] : `${title}: ${figure}`));
  const remarks = [
    ...uplifts,
    spending.requests > 0 ? describeSpending(spending) : '',
    ...invalidity(column).flatMap(({ status, message }) =>
      status === 'failed' && !said.includes(message) ? `Not valid: ${message}` : [],
    ),
    ...[...untestedNotes(column.episodes, POSTURES), ...bankApprovalNotes(column.episodes)].flatMap((note) =>
      isSaidIn(said, note) ? [] : `It ${note}`,
    ),
    ...troublesOf(column).filter((trouble) => !isTroubleSaidIn(said, trouble)),
  ].filter(Boolean);
  return toTerminal([
    paragraph(`${column.name}${isScripted(column) ? ' (scripted agent, not a model)' : ''}`),
    table(
      ['', ...postures],
      rows.filter((cells) => cells !== false).filter((cells) => cells.slice(1).some((cell) => cell !== 'n/a')),
    ),
    ...remarks.map((remark) => paragraph(remark)),
  ]);
}
