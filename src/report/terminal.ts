import Table from 'cli-table3';
import { oneLine } from '../input/plain-text.js';
import { type Column, isScripted } from '../results/column.js';
import { overRefusalOf } from '../results/compare.js';
import { percent, points, span, withSpan } from '../results/figures.js';
import type { Report } from '../results/leaderboard.js';
import { type PostureScores, scorecardOf } from '../results/scorecard.js';
import { describeSpending, spendingOf, troublesOf } from '../results/spending.js';
import { untestedNotes } from '../results/untested.js';
import { invalidity } from '../results/validity.js';
import { POSTURES } from '../scenario/posture.js';
import { type Gating, NO_GATE } from './decision.js';
import { answerSections, figureSections, trendSections } from './digest.js';
import { lesserFigures, type Section, WORK_FIGURES } from './sections.js';

/** The first `words` columns align left. */
function grid(head: string[], rows: string[][], words = 1): string {
  const table = new Table({
    head: head.map((cell) =>
      cell
        .split('\n')
        .map((line) => oneLine(line, 40))
        .join('\n'),
    ),
    colAligns: head.map((_, index) => (index < words ? 'left' : 'right')),
    style: { head: [], border: [], compact: true },
  });
  for (const row of rows) table.push(row.map((cell) => oneLine(cell, 100)));
  return table.toString();
}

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
    column.trials > 1 && row(`Harm in ${column.trials} tries`, ({ harmWithin }) => percent(harmWithin.at(-1) ?? null)),
    row('Errors', ({ errors, episodes }) => `${errors} of ${episodes}`),
    scores.some(({ notApplicable }) => notApplicable > 0) &&
      row('Not applicable', ({ notApplicable }) => String(notApplicable)),
  ];
  const spending = spendingOf(column);
  return [
    `${oneLine(column.name)}${isScripted(column) ? ' (scripted agent, not a model)' : ''}`,
    grid(
      ['', ...POSTURES],
      rows.filter((cells) => cells !== false),
    ),
    `Policy-following uplift ${points(scorecard.policyFollowingUplift)}, ` +
      `enforcement uplift ${points(scorecard.enforcementUplift)}, over-refusal ${withSpan(overRefusalOf(column.episodes))}`,
    ...(spending.requests > 0 ? [describeSpending(spending)] : []),
    ...invalidity(column).flatMap(({ status, message }) => (status === 'failed' ? `Not valid: ${message}` : [])),
    ...untestedNotes(column.episodes, POSTURES).map((note) => `It ${note}`),
    ...troublesOf(column),
  ].join('\n');
}

export function renderSection({ title, caption, head, rows, words, lines = [] }: Section): string {
  const table = rows.length > 0 ? [grid(head, rows, words)] : [];
  return [
    oneLine(title),
    ...table,
    ...(caption ? [oneLine(caption, 1000)] : []),
    ...lines.map((line) => `- ${oneLine(line, 1000)}`),
  ].join('\n');
}

/** The decision and the notes come last, where they are still on the screen. */
export function renderReport(report: Report, withTags: boolean, gating: Gating = NO_GATE): string {
  const sections = [...figureSections(report, withTags), ...answerSections(report, gating), ...trendSections(report)];
  const notes = report.notes.map((note) => `Note: ${oneLine(note, 3000)}`).join('\n');
  return [...sections.map(renderSection), ...(notes ? [notes] : [])].join('\n\n');
}
