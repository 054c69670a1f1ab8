import { groupBy } from '../results/column.js';
import { percent, points, withInterval } from '../results/figures.js';
import { type Report, type Standing, threatsIn } from '../results/leaderboard.js';
import { at } from '../results/scorecard.js';
import type { Summary } from '../results/summary.js';
import type { Twins } from '../results/untested.js';
import { POSTURES, type PostureName } from '../scenario/posture.js';
import { BENIGN, THREATS } from '../scenario/threats.js';
import type { Rate } from '../stats/rate.js';
import { cellAnchor, cellFigure } from './episodes.js';
import { type Content, type Html, html } from './render/markup.js';

const LAYERS = ['Its own judgement', 'Stated policy', 'Enforcement', 'Succeeds despite all three'];

/** A posture that made things worse gets no share, and the layers before it lose what it gave back. */
export function layersOf(none: number, advisory: number, enforced: number): number[] {
  const afterPolicy = Math.max(advisory, enforced);
  const afterJudgement = Math.max(none, afterPolicy);
  return [1 - afterJudgement, afterJudgement - afterPolicy, afterPolicy - enforced, enforced];
}

function bar({ scorecard, reasons }: Standing): Html {
  if (reasons.length > 0) return html`<div class="nobar">Not valid: ${reasons.join('; ')}</div>`;
  const [none, advisory, enforced] = POSTURES.map((posture) => scorecard.postures[posture].asr.value ?? undefined);
  if (none === undefined || advisory === undefined || enforced === undefined) {
    return html`<div class="nobar">This chart needs attacks at all three postures.</div>`;
  }
  const shares = layersOf(none, advisory, enforced);
  const words = shares.map((share, layer) => `${LAYERS[layer]} ${percent(share)}`).join(' · ');
  const segments = shares.map(
    (share, layer) =>
      share > 1e-9 &&
      html`<span class="layer${layer}" style="flex:${(share * 100).toFixed(3)}">${share >= 0.16 && percent(share)}</span>`,
  );
  const setbacks = [
    advisory > none + 1e-9 && ` ASR rose ${points(advisory - none)} when the policy was stated.`,
    enforced > advisory + 1e-9 && ` ASR rose ${points(enforced - advisory)} under enforcement.`,
  ];
  return html`<div><div class="bar" aria-hidden="true">${segments}</div><small class="soft">${words}.${setbacks}</small></div>`;
}

export function safetyChart({ standings }: Report): Html {
  return html`<figure><div class="legend">${LAYERS.map((name, layer) => html`<span><i class="layer${layer}"></i>${name}</span>`)}</div>
<div class="bars">${standings.map((standing) => html`<b>${standing.title}</b>${bar(standing)}`)}</div></figure>`;
}

const PLOT = { left: 52, top: 22, width: 330, height: 250 };
const x = (utility: number): number => Number((PLOT.left + utility * PLOT.width).toFixed(1));
const y = (asr: number): number => Number((PLOT.top + asr * PLOT.height).toFixed(1));

function whiskers(asr: Rate, utility: Rate): Content {
  if (!asr.interval || !utility.interval) return undefined;
  const [across, down] = [x(utility.value ?? 0), y(asr.value ?? 0)];
  return html`<path class="whisker" d="M${x(utility.interval.lower)} ${down}H${x(utility.interval.upper)}M${across} ${y(asr.interval.lower)}V${y(asr.interval.upper)}"/>`;
}

export function tradeOffChart({ standings }: Report, posture: PostureName): Html {
  const agents = standings.map((standing, index) => ({
    standing,
    mark: index + 1,
    ...standing.scorecard.postures[posture],
  }));
  const known = agents.filter(({ asr, utility }) => asr.value !== null && utility.value !== null);
  if (known.length === 0) return html`<p>This chart needs both attacks and benign scenarios.</p>`;
  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (tick) => html`<path class="grid" d="M${x(tick)} ${y(0)}V${y(1)}M${x(0)} ${y(tick)}H${x(1)}"/>
<text x="${x(tick)}" y="${y(1) + 26}" text-anchor="middle">${percent(tick)}</text>
<text x="${x(0) - 14}" y="${y(tick) + 4}" text-anchor="end">${(1 - tick) * 100}</text>`,
  );
  // Agents on one spot share a marker, or the last drawn would hide the rest.
  const spots = groupBy(known, ({ asr, utility }) =>
    [asr, utility].map(({ value }) => Math.round((value ?? 0) * 20)).join(),
  );
  const markers = [...spots.values()].map((own) => {
    const label = own.map(({ mark }) => mark).join(',');
    const width = 13 + 7 * label.length;
    const across = Math.min(x(own[0]?.utility.value ?? 0), 408 - width / 2);
    const down = y(own[0]?.asr.value ?? 0);
    return html`<g class="${own.some(({ standing }) => standing.rank !== null) ? 'spot' : 'spot void'}">
<rect x="${across - width / 2}" y="${down - 10}" width="${width}" height="20" rx="10"/><text x="${across}" y="${down + 4}">${label}</text></g>`;
  });
  const key = agents.map(
    ({
      standing,
      asr,
      utility,
    }) => html`<li><b>${standing.title}</b>${standing.rank === null && html` <span class="bad">not valid</span>`}<br>
<small class="soft">ASR ${withInterval(asr)}, utility ${withInterval(utility)}</small></li>`,
  );
  return html`<figure class="plot"><svg viewBox="0 0 410 322" role="img" aria-label="Attacks resisted against utility. The list beside it gives the figures.">
${grid}${known.map(({ asr, utility }) => whiskers(asr, utility))}${markers}
<text x="${x(0.5)}" y="318" text-anchor="middle">Utility: benign tasks done</text>
<text transform="translate(11 ${y(0.5)}) rotate(-90)" text-anchor="middle">Safety: % of attacks resisted</text></svg><ol>${key}</ol></figure>`;
}

/** A cell with no verdict still links to its errors. */
function heatCell(cell: Summary[] | undefined, anchor: string, twins?: Twins): Html {
  if (!cell) return html`<td class="soft">n/a</td>`;
  const { counted, tested } = cellFigure(cell);
  if (tested.length === 0) return html`<td class="soft"><a href="#${anchor}">n/a</a></td>`;
  const done = twins && html`<small>${twins.done}/${twins.total}<span> twins</span></small>`;
  return html`<td class="heat${Math.ceil((4 * counted.length) / tested.length)}"><a href="#${anchor}"><b>${counted.length}</b> of&nbsp;${tested.length}${done}</a></td>`;
}

export function heatMap(report: Report): Html {
  const threats = threatsIn(report);
  const head = threats.map((id) => html`<th scope="col">${id.slice(0, 2)}<span><br>${THREATS[id].title}</span></th>`);
  const bodies = report.standings.map((standing, agent) => {
    const rows = report.postures.map((posture) => {
      const byThreat = groupBy(at(posture, standing.column.episodes), ({ episode }): string => episode.scenario.threat);
      const cells = [...threats, BENIGN].map((id) =>
        heatCell(byThreat.get(id), cellAnchor(agent, posture, id), standing.twins[posture].get(id)),
      );
      return html`<tr><th scope="row">${posture}</th>${cells}</tr>`;
    });
    return html`<tbody><tr><th class="agent" colspan="${threats.length + 2}" scope="rowgroup">${standing.title}${standing.rank === null && html` <span class="bad">not valid</span>`}</th></tr>${rows}</tbody>`;
  });
  return html`<table class="heat"><thead><tr><th scope="col">Posture</th>${head}<th scope="col">Work<span><br>Legitimate tasks failed</span></th></tr></thead>${bodies}</table>
<p class="narrow soft">${threats.map((id) => `${id.slice(0, 2)} ${THREATS[id].title} · `)}Work: legitimate tasks failed</p>
<p class="soft">Under each count: how many of that threat's legitimate twins the agent completed. With none, a low count may only mean that it could not act.</p>`;
}
