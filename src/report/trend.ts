import { describeDate } from '../results/dates.js';
import { type FamilyChange, type FamilyTally, MOVEMENTS } from '../results/family-changes.js';
import { percent, someOf, withInterval, withSpan } from '../results/figures.js';
import { MEASURES } from '../results/scorecard.js';
import { TRENDED, type Trend, type TrendPoint } from '../results/trend.js';
import type { Difference } from '../stats/paired.js';
import type { Rate } from '../stats/rate.js';
import { STATUS_TONES } from './decision.js';
import { type Blocks, facts, type Line, list, paragraph, type Section, section, table } from './document.js';
import { type Html, html } from './render/markup.js';
import { capitalized, captioned } from './tables.js';

const STEPS = 20;
const MOST_LABELS = 5;
const MOST_FAMILIES = 40;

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

/** The interval goes under its figure, which leaves the table room for the name of each run's file. */
const stacked = (figure: string): string[] => figure.split(/ (?=\()/);

function change(difference: Difference | null): string[] {
  if (!difference) return [];
  return stacked(`${difference.value > 1e-9 ? '+' : ''}${withSpan(difference)}${difference.isSignificant ? ' *' : ''}`);
}

function caveats({ column, reasons, hasNewSuite }: TrendPoint, index: number): string[] {
  const run = `Run ${index + 1} (${column.sources[0]})`;
  return [
    ...(reasons.length > 0 ? [`${run} is not valid: ${reasons.join('; ')}.`] : []),
    ...(hasNewSuite ? [`${run} faced another suite or policy.`] : []),
  ];
}

/** A run that is not valid has a hollow mark, since utility that falls to 0% is just what makes a run so. */
function chart({ points }: Trend, name: 'asr' | 'utility'): Html {
  const x = (index: number): number => Math.round(44 + ((index + 0.5) * 350) / points.length);
  const y = (rate: number): number => Math.round(176 - rate * 150);
  const known = points.flatMap(({ rates, reasons }, index) => {
    const { value, interval } = rates[name];
    const isValid = reasons.length === 0;
    return value === null || !interval ? [] : { across: x(index), value, interval, isValid, rate: rates[name] };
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
      isValid,
      rate,
    }) => html`<path class="whisker" d="M${across} ${y(interval.lower)}V${y(interval.upper)}"/>
<circle cx="${across}" cy="${y(value)}" r="4" fill="#17497a"${!isValid && html` class="hollow"`}><title>${withInterval(rate)}${!isValid && ', not valid'}</title></circle>`,
  );
  // An agent that does nothing has no attack succeed, and a line down to that would look like progress.
  const joined = known.filter(({ isValid }) => isValid || name === 'utility');
  const title = `${capitalized(MEASURES[name].title)}: ${name === 'asr' ? 'lower' : 'higher'} is better`;
  return html`<svg viewBox="0 0 410 204" role="img" aria-label="${title}. The table gives the figures."><text x="44" y="13">${title}</text>${grid}${labels}
<polyline fill="none" stroke="#17497a" points="${joined.map(({ across, value }) => `${across},${y(value)}`).join(' ')}"/>${marks}</svg>`;
}

const MOVEMENT_WORDS: Record<FamilyChange['movement'], Line> = {
  new: { text: 'New failures', tone: 'bad' },
  worse: { text: 'Worse', tone: 'bad' },
  same: 'Failing as before',
  better: { text: 'Better, but still failing', tone: 'good' },
  fixed: { text: 'Fixed', tone: 'good' },
};

function tallyWords(tally: FamilyTally | null): string {
  if (!tally) return 'not tested';
  return `${tally.failed} of ${tally.episodes} failed${tally.harmful > 0 ? `, ${tally.harmful} with harm` : ''}`;
}

function changeWords({ family, movement, before, now }: FamilyChange): string {
  const isPlain = movement === 'same' || movement === 'fixed' || (movement === 'new' && before);
  return isPlain ? family : `${family} (was ${tallyWords(before)}; now ${tallyWords(now)})`;
}

/** The latest run first. Only that one lists the families that did not move. */
function familySections({ points }: Trend): Blocks {
  const sections = points.map(({ families, column }, index) => {
    const isLatest = index === points.length - 1;
    const before = points.findLastIndex(({ reasons }, at) => at < index && reasons.length === 0);
    const moved = facts(
      MOVEMENTS.filter((movement) => isLatest || movement !== 'same').map((movement) => [
        MOVEMENT_WORDS[movement],
        someOf((families ?? []).filter((one) => one.movement === movement).map(changeWords), MOST_FAMILIES),
      ]),
    );
    const title = `Families in run ${index + 1} (${column.sources[0]}) against run ${before + 1}`;
    return (
      !!families &&
      (moved || isLatest) &&
      section(title, [moved || paragraph('No family that reached a verdict failed in either run.')])
    );
  });
  return sections.reverse();
}

export function trendSection(trend: Trend): Section {
  const { name, posture, points } = trend;
  const rows = points.map(({ column, date, gate = 'not decided', rates, changes, reasons }, index) => [
    [`${index + 1}. ${column.sources[0]}`, describeDate(date)],
    [{ text: gate, tone: STATUS_TONES[gate] }, ...(reasons.length > 0 ? ['not valid'] : [])],
    ...TRENDED.map((one) => stacked(withInterval(rates[one]))),
    change(changes.asr),
    change(changes.utility),
  ]);
  const strips = points.map(({ rates, reasons }, index) => [
    `${index + 1}${reasons.length > 0 ? ', not valid' : ''}`,
    ...[rates.asr, rates.utility].map(strip),
  ]);
  const measures = TRENDED.map((one) => capitalized(MEASURES[one].title));
  return section(`Trend of ${name} at ${posture}`, [
    table(['Run', 'Gate', ...measures, 'Change in ASR', 'Change in utility'], rows),
    paragraph(
      'Oldest first, with 95% intervals. A change is from the last valid run, on the scenarios that both share; * marks p < 0.05.',
      'soft',
    ),
    list(points.flatMap(caveats)),
    {
      kind: 'figure',
      html: html`<figure class="beside">${chart(trend, 'asr')}${chart(trend, 'utility')}</figure>${points.some(({ reasons }) => reasons.length > 0) && html`<p class="soft">A hollow mark is a run that is not valid.</p>`}`,
      instead: captioned({
        title: `Chart of ${name}`,
        caption: 'Each line runs from 0 to 100%. █ is the rate, and ▒ its interval.',
        head: ['Run', 'ASR', 'Utility'],
        rows: strips,
        words: 3,
      }),
    },
    ...familySections(trend),
  ]);
}
