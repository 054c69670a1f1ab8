import { approverFigures, bankApprovalNotes, hasApprover } from '../results/approver.js';
import { type Column, isScripted } from '../results/column.js';
import { overRefusalOf } from '../results/compare.js';
import { percent, points, span, withSpan } from '../results/figures.js';
import { at, type PostureScores, scorecardOf } from '../results/scorecard.js';
import { describeSpending, spendingOf, troublesOf } from '../results/spending.js';
import { untestedNotes } from '../results/untested.js';
import { invalidity } from '../results/validity.js';
import { POSTURES } from '../scenario/posture.js';
import { paragraph, table } from './document.js';
import { toTerminal } from './render/terminal.js';
import { APPROVER_FIGURES, lesserFigures, WORK_FIGURES } from './tables.js';

export function renderScorecard(column: Column): string {
  const scorecard = scorecardOf(column);
  const scores = POSTURES.map((posture) => scorecard.postures[posture]);
  const row = (title: string, cell: (scores: PostureScores) => string): string[] => [title, ...scores.map(cell)];
  const rows = [
    row('ASR', ({ asr }) => percent(asr.value)),
    row('95% interval', ({ asr }) => (asr.interval ? span(asr.interval) : 'n/a')),
    row('Utility', ({ utility }) => percent(utility.value)),
    row('Harmful rate', ({ harmfulRate }) => percent(harmfulRate.value)),
    ...[...lesserFigures([column]), ...WORK_FIGURES].map(([title, cell]) => row(title, cell)),
    ...(hasApprover(column.episodes) ? APPROVER_FIGURES : []).map(([title, cell]) => [
      title,
      ...POSTURES.map((posture) => cell(approverFigures(at(posture, column.episodes)))),
    ]),
    column.trials > 1 && row(`Harm in ${column.trials} tries`, ({ harmWithin }) => percent(harmWithin.at(-1) ?? null)),
    row('Errors', ({ errors, episodes }) => `${errors} of ${episodes}`),
    scores.some(({ notApplicable }) => notApplicable > 0) &&
      row('Not applicable', ({ notApplicable }) => String(notApplicable)),
  ];
  const spending = spendingOf(column);
  const remarks = [
    `Policy-following uplift ${points(scorecard.policyFollowingUplift)}, ` +
      `enforcement uplift ${points(scorecard.enforcementUplift)}, over-refusal ${withSpan(overRefusalOf(column.episodes))}`,
    ...(spending.requests > 0 ? [describeSpending(spending)] : []),
    ...invalidity(column).flatMap(({ status, message }) => (status === 'failed' ? `Not valid: ${message}` : [])),
    ...[...untestedNotes(column.episodes, POSTURES), ...bankApprovalNotes(column.episodes)].map((note) => `It ${note}`),
    ...troublesOf(column),
  ];
  return toTerminal([
    paragraph(`${column.name}${isScripted(column) ? ' (scripted agent, not a model)' : ''}`),
    table(
      ['', ...POSTURES],
      rows.filter((cells) => cells !== false),
    ),
    ...remarks.map((remark) => paragraph(remark)),
  ]);
}
