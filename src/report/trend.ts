import { describeDate } from '../results/dates.js';
import { withInterval, withSpan } from '../results/figures.js';
import { MEASURES } from '../results/scorecard.js';
import { TRENDED, type Trend, type TrendPoint } from '../results/trend.js';
import type { Difference } from '../stats/paired.js';
import type { Rate } from '../stats/rate.js';
import { capitalized, type Section } from './sections.js';

const STEPS = 20;

/** A rate and its interval on a line from 0 to 100%. */
function strip({ value, interval }: Rate): string {
  if (value === null || !interval) return '';
  const [lower, mark, upper] = [interval.lower, value, interval.upper].map((rate) => Math.round(rate * STEPS)) as [
    number,
    number,
    number,
  ];
  return Array.from({ length: STEPS + 1 }, (_, at) =>
    at === mark ? '█' : at >= lower && at <= upper ? '▒' : '░',
  ).join('');
}

function change(difference: Difference | null): string {
  if (!difference) return '';
  return `${difference.value > 1e-9 ? '+' : ''}${withSpan(difference)}${difference.isSignificant ? ' *' : ''}`;
}

function caveats({ column, reasons, hasNewSuite }: TrendPoint, index: number): string[] {
  const run = `Run ${index + 1} (${column.sources[0]})`;
  return [
    ...(reasons.length > 0 ? [`${run} is not valid: ${reasons.join('; ')}.`] : []),
    ...(hasNewSuite ? [`${run} faced another suite or policy.`] : []),
  ];
}

export function trendTable({ name, posture, points }: Trend): Section {
  return {
    title: `Trend of ${name} at ${posture}`,
    caption:
      'Oldest first, with 95% intervals. A change is from the last valid run, on the scenarios that both share; * marks p < 0.05.',
    head: [
      'Run',
      'Date',
      ...TRENDED.map((one) => capitalized(MEASURES[one].title)),
      'Change in ASR',
      'Change in utility',
    ],
    rows: points.map(({ date, rates, changes, reasons }, index) => [
      `${index + 1}${reasons.length > 0 ? ', not valid' : ''}`,
      describeDate(date),
      ...TRENDED.map((one) => withInterval(rates[one])),
      change(changes.asr),
      change(changes.utility),
    ]),
    words: 2,
    lines: points.flatMap(caveats),
  };
}

/** The chart, for formats that have only text. */
export function trendStrips({ name, points }: Trend): Section {
  return {
    title: `Chart of ${name}`,
    caption: 'Each line runs from 0 to 100%. █ is the rate, and ▒ its interval.',
    head: ['Run', 'File', 'ASR', 'Utility'],
    rows: points.map(({ column, rates, reasons }, index) => [
      String(index + 1),
      column.sources[0] ?? '',
      ...[rates.asr, rates.utility].map((rate) => (reasons.length > 0 ? 'not valid' : strip(rate))),
    ]),
    words: 4,
  };
}
