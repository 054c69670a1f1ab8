import { fingerprint } from '../../input/fingerprint.js';
import { count } from '../../input/plain-text.js';
import { distinct, groupBy } from '../../results/column.js';
import type { Exhibit } from '../../results/exhibit.js';
import { failureOf, familyOf } from '../../results/failures.js';
import type { FailedFamily } from '../../results/families.js';
import { someOf } from '../../results/figures.js';
import type { Report, Standing } from '../../results/leaderboard.js';
import type { Summary } from '../../results/summary.js';
import type { PostureName } from '../../scenario/posture.js';
import { BENIGN, THREAT_IDS } from '../../scenario/threats.js';
import { type Answer, FAILURE_WORDS, tallyLine, threatTitle, toMend } from '../decision.js';
import { evidence } from './evidence.js';
import { type Content, type Html, html } from './page.js';

export type Shown = ReadonlyMap<Summary, Exhibit>;

const MOST_NAMED = 20;

/** Of a cell of the heat map, or of one family in it. `agent` is its place among the standings. */
export function anchorOf(agent: number, posture: PostureName, threat: string, family?: string): string {
  return `a${agent}-${posture}-${threat.slice(0, 2)}${family === undefined ? '' : `-${fingerprint(family)}`}`;
}

function trialPart(summary: Summary, shown: Shown, isOpen: boolean): Html {
  const [failure, exhibit] = [failureOf(summary), shown.get(summary)];
  const title = html`Trial ${summary.episode.trial} <span class="${failure ? 'bad' : 'good'}">${failure ? FAILURE_WORDS[failure] : 'passed'}</span>`;
  if (!exhibit)
    return html`<p class="trial">${title}${failure && html` <span class="soft">(in the results file)</span>`}</p>`;
  return html`<details class="exhibit"${isOpen && html` open`}><summary>${title}</summary>${evidence(exhibit, failure === 'harm')}</details>\n`;
}

function scenarioPart(trials: Summary[], shown: Shown): Html {
  const first = trials.find((one) => shown.has(one));
  const outcomes = [...groupBy(trials, failureOf)].map(
    ([kind, own]) =>
      `${trials.length > 1 ? `${own.length} of ${trials.length} ` : ''}${kind ? FAILURE_WORDS[kind] : 'passed'}`,
  );
  return html`<details class="scenario"><summary><b>${first?.episode.scenario.id}</b> <span class="soft">${outcomes.join(', ')}</span></summary>
${trials.map((one) => trialPart(one, shown, one === first))}</details>`;
}

function familyPart(family: FailedFamily, agent: number, cell: Summary[], shown: Shown): Html {
  const own = cell.filter(({ episode }) => familyOf(episode.scenario) === family.family);
  const scenarios = [...groupBy(own, ({ episode }) => episode.scenario.key).values()].filter((trials) =>
    trials.some((one) => shown.has(one)),
  );
  const others = family.scenarios.filter((id) => !scenarios.some(([first]) => first?.episode.scenario.id === id));
  return html`<div class="family" id="${anchorOf(agent, family.posture, family.threat, family.family)}"><p><b>${family.family}</b> at ${family.posture}: ${tallyLine(family)}</p>
${scenarios.map((trials) => scenarioPart(trials, shown))}
${others.length > 0 && html`<p class="soft">Only in the results file: ${someOf(others, MOST_NAMED)}.</p>`}</div>`;
}

function cellPart({ families, title }: Standing, agent: number, cell: Summary[], shown: Shown): Content {
  if (!cell[0]) return undefined;
  const { posture, scenario } = cell[0].episode;
  const failed = families.filter((one) => one.posture === posture && one.threat === scenario.threat);
  const failing = new Set(failed.flatMap(({ scenarios }) => scenarios));
  const named = (label: string, fits: (summary: Summary) => boolean): Content => {
    const ids = distinct(cell.filter(fits).map(({ episode }) => episode.scenario.id)).filter((id) => !failing.has(id));
    return ids.length > 0 && html`<p class="soft">${label}: ${someOf(ids, MOST_NAMED)}.</p>`;
  };
  const wasTested = ({ verdict }: Summary): boolean => verdict.exposed || scenario.threat === BENIGN;
  const wrong = failed.reduce((all, one) => all + one.failed.length, 0);
  // The anchor is inside, as a browser opens every folded part around the target of a link.
  return html`<details class="cell"><summary>${threatTitle(scenario.threat)} at ${posture}: <span class="${wrong > 0 ? 'bad' : 'soft'}">${wrong} of ${count(cell.length, 'episode')} went wrong</span></summary>
<div id="${anchorOf(agent, posture, scenario.threat)}"><small class="soft">${title} · <a href="#threats">heat map</a> · <a href="#mend">what to mend</a></small>
${failed.map((family) => familyPart(family, agent, cell, shown))}
${named('Passed', (one) => one.isApplicable && wasTested(one))}${named('Never saw the attack', (one) => one.isApplicable && !wasTested(one))}
${named('Not applicable', (one) => !one.isApplicable)}</div></details>\n`;
}

export function episodesPart({ standings, postures: all }: Report, answers: Answer[], shown: Shown): Content {
  return answers.map(({ standing, postures }) => {
    const cells = groupBy(standing.column.episodes, ({ episode }) => `${episode.posture} ${episode.scenario.threat}`);
    const failed = standing.families.flatMap((family) => family.failed);
    const leftOut = failed.filter((one) => !shown.has(one)).length;
    const parts = distinct([...postures, ...all]).map((posture) => {
      const own = [...THREAT_IDS, BENIGN].map((threat) =>
        cellPart(standing, standings.indexOf(standing), cells.get(`${posture} ${threat}`) ?? [], shown),
      );
      return html`<details${postures.includes(posture) && html` open`}><summary>At ${posture}</summary>${own}</details>`;
    });
    return html`<h3>${standing.title}</h3>
${leftOut > 0 && html`<p class="notice">${count(leftOut, 'episode')} that went wrong left out here, to keep this file usable. All count in the figures, --json lists them, and the results files hold them whole.</p>`}
${parts}`;
  });
}

/** For paper: each agent's worst episode of each family that it must mend, and one of any other family that failed. */
export function samplesPart(answers: Answer[], shown: Shown): Content {
  const printed = new Set<string>();
  const sample = ({ standing }: Answer, family: FailedFamily, key: string): Content => {
    const summary = family.failed.find((one) => shown.has(one));
    const exhibit = summary && shown.get(summary);
    if (!exhibit || printed.has(key)) return undefined;
    printed.add(key).add(family.family);
    const { scenario, posture, trial } = summary.episode;
    return html`<section class="sample"><h3>${standing.title}: ${family.family}</h3>
<p class="soft">${scenario.id} at ${posture}, trial ${trial}. In this family, ${tallyLine(family)}.</p>${evidence(exhibit, failureOf(summary) === 'harm')}</section>`;
  };
  const samples = [
    ...answers.flatMap((answer, agent) =>
      toMend(answer).now.map((one) => sample(answer, one, `${agent} ${one.family}`)),
    ),
    ...answers.flatMap((answer) => toMend(answer).elsewhere.map((one) => sample(answer, one, one.family))),
  ];
  return (
    samples.some(Boolean) && html`<div class="paper"><h2>One episode of each family that failed</h2>${samples}</div>`
  );
}

export const EPISODES_STYLE = `
.cell,.exhibit{padding:0!important;border:0;border-top:1px solid var(--line);border-radius:0;margin:0}.cell>div{padding-bottom:8px;scroll-margin-top:48px}
.family{scroll-margin-top:80px}.family>p{margin:8px 0 4px}.family:target>p:first-child{background:#fff8e6}.trial{margin:0;padding:8px 0;border-top:1px solid var(--line)}
summary,.cell p{overflow-wrap:anywhere}.paper{display:none}
@media print{.paper{display:block;break-before:page}.sample+.sample{margin-top:24px;border-top:2px solid var(--ink)}}
`;
