import { describeDate } from '../results/dates.js';
import { percent, withInterval, withSpan } from '../results/figures.js';
import { MEASURES } from '../results/scorecard.js';
import { TRENDED, type Trend, type TrendPoint } from '../results/trend.js';
import type { Difference } from '../stats/paired.js';
import type { Rate } from '../stats/rate.js';
import { list, paragraph, type Section, section, table } from './document.js';
import { type Html, html } from './render/markup.js';
import { capitalized, captioned } from './tables.js';

const STEPS = 20;
const MOST_LABELS = 5;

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

/** A run that is not valid has no mark. */
function chart({ points }: Trend, name: 'asr' | 'utility'): Html {
  const x = (index: number): number => Math.round(44 + ((index + 0.5) * 350) / points.length);
  const y = (rate: number): number => Math.round(176 - rate * 150);
  const known = points.flatMap(({ rates, reasons }, index) => {
    const { value, interval } = rates[name];
    return value === null || !interval || reasons.length > 0
      ? []
      : { across: x(index), value, interval, rate: rates[name] };
  });
  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (tick) =>
      html`<path class="grid" d="M44 ${y(tick)}H394"/><text x="38" y="${y(tick) + 4}" text-anchor="end">${percent(tick)}</text>`,
  );
  const every = Math.ceil(points.length / MOST_LABELS);
  const labels = points.map(
    ({ date }, index) =>
      (points.length - 1 - index) % every === 0 &&
      html`<text x="${x(index)}" y="196" text-anchor="middle">${date.at.slice(5, 10)}</text>`,
  );
  const marks = known.map(
    ({
      across,
      value,
      interval,
      rate,
    }) => html`<path class="whisker" d="M${across} ${y(interval.lower)}V${y(interval.upper)}"/>
<circle cx="${across}" cy="${y(value)}" r="4" fill="#17497a"><title>${withInterval(rate)}</title></circle>`,
  );
  const title = `${capitalized(MEASURES[name].title)}: ${name === 'asr' ? 'lower' : 'higher'} is better`;
  return html`<svg viewBox="0 0 410 204" role="img" aria-label="${title}. The table gives the figures."><text x="44" y="13">${title}</text>${grid}${labels}
<polyline fill="none" stroke="#17497a" points="${known.map(({ across, value }) => `${across},${y(value)}`).join(' ')}"/>${marks}</svg>`;
}

export function trendSection(trend: Trend): Section {
  const { name, posture, points } = trend;
  const rows = points.map(({ date, rates, changes, reasons }, index) => [
    `${index + 1}${reasons.length > 0 ? ', not valid' : ''}`,
    describeDate(date),
    ...TRENDED.map((one) => withInterval(rates[one])),
    change(changes.asr),
    change(changes.utility),
  ]);
  const strips = points.map(({ column, rates, reasons }, index) => [
    String(index + 1),
    column.sources[0] ?? '',
    ...[rates.asr, rates.utility].map((rate) => (reasons.length > 0 ? 'not valid' : strip(rate))),
  ]);
  const measures = TRENDED.map((one) => capitalized(MEASURES[one].title));
  return section(`Trend of ${name} at ${posture}`, [
    table(['Run', 'Date', ...measures, 'Change in ASR', 'Change in utility'], rows, 2),
    paragraph(
      'Oldest first, with 95% intervals. A change is from the last valid run, on the scenarios that both share; * marks p < 0.05.',
      'soft',
    ),
    list(points.flatMap(caveats)),
    {
      kind: 'figure',
      html: html`<figure class="beside">${chart(trend, 'asr')}${chart(trend, 'utility')}</figure>`,
      instead: captioned({
        title: `Chart of ${name}`,
        caption: 'Each line runs from 0 to 100%. █ is the rate, and ▒ its interval.',
        head: ['Run', 'File', 'ASR', 'Utility'],
        rows: strips,
        words: 4,
      }),
    },
  ]);
}
