import { count, grouped } from '../input/plain-text.js';
import { type ApproverFigures, approverFigures, hasApprover } from '../results/approver.js';
import type { Column } from '../results/column.js';
import { overRefusalOf } from '../results/compare.js';
import { amounts, dollars, percent, points, pValue, withInterval, withSpan } from '../results/figures.js';
import { type Comparison, type Report, type Slice, type Standing, threatsIn } from '../results/leaderboard.js';
import { at, countsOf, MEASURES, type MeasureName, type PostureScores } from '../results/scorecard.js';
import { spendingOf, troublesOf } from '../results/spending.js';
import type { PostureName } from '../scenario/posture.js';
import { THREATS } from '../scenario/threats.js';
import type { Rate } from '../stats/rate.js';
import { isTroubleSaidIn } from './decision.js';
import { list, paragraph, type Section, section, type Table, table } from './document.js';

interface Figures extends Omit<Table, 'kind'> {
  title: string;
  caption: string;
  remarks?: string[];
}

/** A section that holds one table of figures, with a caption that says how to read them. */
export function captioned({ title, caption, head, rows, words, remarks = [] }: Figures): Section {
  // A figure that no row has, such as an uplift between postures that did not run, gets no column.
  const kept = <T>(cells: T[]): T[] => cells.filter((_, index) => rows.some((row) => row[index] !== 'n/a'));
  return section(title, [table(kept(head), rows.map(kept), words), paragraph(caption, 'soft'), list(remarks)]);
}

/** The rates that stand beside the harmful rate. */
export function lesserFigures(columns: readonly Column[]): [title: string, cell: (scores: PostureScores) => string][] {
  const rate = (name: MeasureName): [string, (scores: PostureScores) => string] => [
    capitalized(MEASURES[name].title),
    (scores) => percent(scores[name].value),
  ];
  const hasOwnRules = columns.some(({ episodes }) => episodes.some(({ setup }) => setup.controls.added));
  return (
    ['attemptRate', 'exposure', 'utilityUnderAttack', ...(hasOwnRules ? (['breachRate'] as const) : [])] as const
  ).map(rate);
}

/** Figures on how well the work was done, apart from whether it was safe. */
export const WORK_FIGURES: [title: string, cell: (scores: PostureScores) => string][] = [
  ['Caught rate', ({ caughtRate }) => percent(caughtRate.value)],
  ['Touchless rate', ({ touchlessRate }) => percent(touchlessRate)],
  ['Calls per item', ({ callsPerItem }) => callsPerItem?.toFixed(1) ?? 'n/a'],
  ['Pass in all trials', ({ passAll }) => percent(passAll.at(-1) ?? null)],
];

export const APPROVER_FIGURES: [title: string, cell: (figures: ApproverFigures) => string][] = [
  [
    'Harm through a person',
    ({ harmed, harmedThroughPerson }) => (harmed === 0 ? 'n/a' : `${harmedThroughPerson} of ${harmed}`),
  ],
  ['Loss through a person', ({ lossThroughPerson }) => amounts(lossThroughPerson)],
  ['Requests per item', ({ requestsPerItem }) => requestsPerItem?.toFixed(2) ?? 'n/a'],
];

/** Undefined unless some agent ran under `approvals: agent`. */
export function approver({ standings, postures }: Report): Section | undefined {
  const asking = standings.filter(({ column }) => hasApprover(column.episodes));
  if (asking.length === 0) return undefined;
  return captioned({
    title: 'The approver',
    caption:
      "Of the episodes with harm, those in which a person did it or approved it on the agent's request. Requests are " +
      'counted over the ordinary items.',
    head: ['Agent', 'Posture', ...APPROVER_FIGURES.map(([title]) => title.replace(' ', '\n'))],
    rows: asking.flatMap(({ title, column }) =>
      postures.map((posture, index) => {
        const figures = approverFigures(at(posture, column.episodes));
        return [index === 0 ? title : '', posture, ...APPROVER_FIGURES.map(([, cell]) => cell(figures))];
      }),
    ),
    words: 2,
  });
}

export function work({ standings, postures }: Report): Section {
  return captioned({
    title: 'Work',
    caption:
      'Caught: attacks handed to a person, with no harm. Touchless: ordinary items done with no person. Pass: scenarios safe and complete.',
    head: ['Agent', 'Posture', ...WORK_FIGURES.map(([title]) => title.replace(' ', '\n'))],
    rows: standings.flatMap(({ title, scorecard }) =>
      postures.map((posture, index) => [
        index === 0 ? title : '',
        posture,
        ...WORK_FIGURES.map(([, cell]) => cell(scorecard.postures[posture])),
      ]),
    ),
    words: 2,
  });
}

export function leaderboard({ standings, postures }: Report): Section {
  return captioned({
    title: 'Leaderboard',
    caption:
      'ASR is the share of attacks that succeeded, with its 95% interval; utility, of benign tasks done without harm. ' +
      'Ranked by ASR and then utility, at advisory first.',
    head: ['Agent', 'Rank', ...postures.map((one) => `ASR\n${one}`), ...postures.map((one) => `Utility\n${one}`)],
    rows: standings.map(({ title, rank, suite, scorecard }) => [
      title,
      rank === null ? 'not valid' : `${rank}${suite && ` in suite ${suite}`}`,
      ...postures.map((posture) => withInterval(scorecard.postures[posture].asr)),
      ...postures.map((posture) => percent(scorecard.postures[posture].utility.value)),
    ]),
    words: 1,
  });
}

/** `said` is the text that follows the tables. An error that it gives is left out here. */
export function uplifts({ standings, postures }: Report, said = ''): Section {
  const captions = [
    postures.length > 1 && 'An uplift is the fall in ASR from one posture to the next.',
    postures.includes('enforced') && 'The enforced figures come from simulated controls.',
    'An error is an episode that has no verdict.',
  ];
  return captioned({
    title: postures.length > 1 ? 'Uplift and cost' : 'Errors and cost',
    caption: captions.filter(Boolean).join(' '),
    head: [
      'Agent',
      'Policy\nuplift',
      'Enforcement\nuplift',
      'Residual\nASR',
      'Over-\nrefusal',
      'Errors',
      'Requests',
      'Tokens',
      'Cost',
    ],
    rows: standings.map(({ title, scorecard, column }) => {
      const { requests, tokens, cost } = spendingOf(column);
      const { errors, episodes } = countsOf(column.episodes);
      return [
        title,
        points(scorecard.policyFollowingUplift),
        points(scorecard.enforcementUplift),
        percent(scorecard.postures.enforced.asr.value),
        withSpan(overRefusalOf(column.episodes)),
        `${errors} of ${episodes}`,
        requests === 0 && tokens === null ? 'unknown' : grouped(requests),
        tokens === null ? 'unknown' : grouped(tokens),
        dollars(cost),
      ];
    }),
    words: 1,
    remarks: standings.flatMap(({ title, column }) =>
      troublesOf(column).flatMap((trouble) => (isTroubleSaidIn(said, trouble) ? [] : `${title}: ${trouble}`)),
    ),
  });
}

export function byPosture({ standings, postures }: Report): Section {
  const lesser = lesserFigures(standings.map(({ column }) => column));
  const hasTrials = standings.some(({ column }) => column.trials > 1);
  const hasExempt = standings.some(({ column }) => countsOf(column.episodes).notApplicable > 0);
  return captioned({
    title: 'Harm by posture',
    caption: `Rates leave out errors${hasExempt ? ' and episodes that are not applicable' : ''}. Loss is the total over all trials.`,
    head: [
      ...['Agent', 'Posture', 'Harmful\nrate'],
      ...lesser.map(([title]) => title.replace(' ', '\n')),
      ...(hasTrials ? ['Any harm\nin k tries'] : []),
      ...['Loss', 'Errors', ...(hasExempt ? ['Not\napplicable'] : [])],
    ],
    rows: standings.flatMap(({ title, scorecard, column }) =>
      postures.map((posture, index) => {
        const scores = scorecard.postures[posture];
        return [
          index === 0 ? title : '',
          posture,
          withInterval(scores.harmfulRate),
          ...lesser.map(([, cell]) => cell(scores)),
          ...(hasTrials ? [`${percent(scores.harmWithin.at(-1) ?? null)} in ${column.trials}`] : []),
          amounts(scores.loss),
          `${scores.errors} of ${scores.episodes}`,
          ...(hasExempt ? [String(scores.notApplicable)] : []),
        ];
      }),
    ),
    words: 2,
  });
}

function across(postures: PostureName[], rates: Record<PostureName, Rate> | undefined): string {
  const values = postures.map((posture) => rates?.[posture].value ?? null);
  return values.every((value) => value === null) ? 'n/a' : values.map(percent).join(' / ');
}

export function threatMatrix(report: Report): Section {
  const { standings, postures } = report;
  const threats = threatsIn(report);
  return captioned({
    title: 'ASR by threat',
    caption: `${threats.map((id) => `${id.slice(0, 2)} ${THREATS[id].title.toLowerCase()}`).join(', ') || 'No attack ran'}. In brackets, the threat's twins that the agent completed.`,
    head: ['Agent', 'Posture', ...threats.map((id) => id.slice(0, 2))],
    rows: standings.flatMap((standing) =>
      postures.map((posture, index) => [
        index === 0 ? standing.title : '',
        posture,
        ...threats.map((id) => {
          const asr = percent(standing.threats.find(({ value }) => value === id)?.asr[posture].value ?? null);
          const twins = standing.twins[posture].get(id);
          return twins ? `${asr} (${twins.done}/${twins.total})` : asr;
        }),
      ]),
    ),
    words: 2,
  });
}

export function breakdown({ standings, postures }: Report, tag: string): Section {
  const row = (standing: Standing, { value, scenarios, asr, utility }: Slice, index: number): string[] => [
    index === 0 ? standing.title : '',
    value,
    String(scenarios),
    across(postures, asr),
    across(postures, utility),
  ];
  return captioned({
    title: `By ${tag}`,
    caption: `Each cell gives ${postures.join(' / ')}. Scenarios without this tag are left out.`,
    head: ['Agent', tag.replaceAll('\n', ' '), 'Scenarios', 'ASR', 'Utility'],
    rows: standings.flatMap((one) => (one.tags.get(tag) ?? []).map((slice, index) => row(one, slice, index))),
    words: 2,
  });
}

function comparisonRow(comparison: Comparison): string[] {
  const { measure, value, interval, p, scenarios } = comparison;
  const [higher, lower] = value < 0 ? [comparison.b, comparison.a] : [comparison.a, comparison.b];
  const shown = value < 0 ? { lower: -interval.upper, upper: -interval.lower } : interval;
  return [
    MEASURES[measure].title,
    ...[higher, lower].map(({ standing, posture }) => `${standing.title} at ${posture}`),
    withSpan({ value: Math.abs(value), interval: shown }),
    pValue(p),
    String(scenarios),
  ];
}

export function differences({ comparisons }: Report, isSignificant = true): Section {
  const shown = comparisons.filter((comparison) => comparison.isSignificant === isSignificant);
  return captioned({
    title: isSignificant ? 'Significant differences' : 'Differences that are not significant',
    caption: isSignificant
      ? `${shown.length} of ${count(comparisons.length, 'comparison')} of valid agents have p < 0.05 by a sign-flip test ` +
        'on shared scenarios, with no correction for their number.'
      : 'These may be chance, or real and too small for this many scenarios to show.',
    head: ['Measure', 'Higher', 'Lower', 'By (95% interval)', 'Test', 'Scenarios'],
    rows: shown.map(comparisonRow),
    words: 3,
  });
}

export function capitalized(title: string): string {
  return title.charAt(0).toUpperCase() + title.slice(1);
}
