import { percent, withInterval } from '../../results/figures.js';
import { MEASURES } from '../../results/scorecard.js';
import type { Trend } from '../../results/trend.js';
import { capitalized } from '../sections.js';
import { type Html, html } from './page.js';

const MOST_LABELS = 5;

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

/** A run that is not valid has no mark. */
export function trendCharts(trend: Trend): Html {
  return html`<figure class="beside">${chart(trend, 'asr')}${chart(trend, 'utility')}</figure>`;
}
