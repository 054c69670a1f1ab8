import { PACKAGE_VERSION } from '../../input/package.js';
import { count } from '../../input/plain-text.js';
import { distinct, isScripted } from '../../results/column.js';
import type { Exhibits } from '../../results/exhibits.js';
import { someOf } from '../../results/figures.js';
import type { Report, Standing } from '../../results/leaderboard.js';
import { describeControls, describeSuites } from '../../results/notes.js';
import type { Setup } from '../../results/summary.js';
import { JUDGE_VERSION } from '../../run/judge.js';
import { formatMoney } from '../../wallet/money.js';
import { limitsOf, type Policy } from '../../wallet/policy.js';
import { answersOf, type Gating, NO_GATE } from '../decision.js';
import { breakdown, byPosture, differences, leaderboard, type Section, unbroken, uplifts, work } from '../sections.js';
import { trendTable } from '../trend.js';
import { CHART_STYLE, heatMap, safetyChart, tradeOffChart } from './charts.js';
import { DECISION_STYLE, decisionPart, mendingPart } from './decision.js';
import { EPISODES_STYLE, episodesPart, samplesPart } from './episodes.js';
import { EVIDENCE_STYLE } from './evidence.js';
import { type Content, type Html, html, page, table } from './page.js';
import { RECORD_STYLE } from './records.js';
import { trendCharts } from './trend.js';

/** Where two columns name a row, they become one, so that both stay in view while the figures scroll. */
function tableOf({ caption, head, rows, words, lines = [] }: Section): Html {
  const [first = '', second = '', ...rest] = head.map(unbroken);
  const joined = rows.map(([name, part, ...figures]) => [
    html`${name && html`${name}<br>`}<span class="part">${part}</span>`,
    ...figures,
  ]);
  const grid =
    words === 2 ? table([`${first}, ${second.toLowerCase()}`, ...rest], joined) : table(head.map(unbroken), rows);
  return html`<p class="soft">${caption}</p><div class="words${words}">${rows.length > 0 && grid}</div>
${lines.length > 0 && html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`}`;
}

function folded(section: Section): Content {
  return section.rows.length > 0 && html`<details><summary>${section.title}</summary>${tableOf(section)}</details>`;
}

function describePolicy(policy: Policy): string {
  const { currency, reportingThreshold, approvalLimit, windowDays } = limitsOf(policy);
  const [reported, approved] = [reportingThreshold, approvalLimit].map((amount) => formatMoney(amount, currency));
  return `reporting over ${reported} and a second approver over ${approved} within ${count(windowDays, 'day')}`;
}

function settings({ title, column, suite }: Standing): Html {
  const setups = distinct(column.episodes.map(({ setup }) => setup));
  const all = (part: (setup: Setup) => string | undefined): string =>
    someOf(distinct(setups.flatMap((one) => part(one) ?? [])));
  const policies = distinct(column.episodes.map(({ episode }) => episode.scenario.policy));
  const rows = [
    [
      'Agent',
      `${all(({ agent }) => agent.name)}${isScripted(column) ? ", which follows each scenario's own plan and is not a model" : ''}`,
    ],
    ['Model served', all(({ agent }) => agent.servedModel)],
    [`Suite ${suite}`, describeSuites(column)],
    ['Trials', String(column.trials)],
    ['Policy', someOf(distinct(policies.map(describePolicy)))],
    ['Guardrails', all(({ agent }) => agent.guardrails?.join(' + '))],
    ['Controls', describeControls(column)],
    ['Prompt', `${column.prompt.slice(0, 200)} (hash ${all(({ hashes }) => hashes.prompt)})`],
    ['Tools', `hash ${all(({ hashes }) => hashes.tools)}`],
    ['Run by', `finagent-redteam ${all(({ versions }) => versions.package)}`],
    ['Read from', someOf(column.sources)],
  ];
  return html`<h3>${title}</h3><div class="facts">${table(
    [],
    rows.filter(([, value]) => value),
    'words',
  )}</div>`;
}

function files({ sources }: Report): Html {
  const items = sources.map(({ path, rows, evalId, timestamp, promptfooVersion }) => {
    const facts = [
      count(rows, 'row'),
      evalId,
      timestamp && `started ${timestamp}`,
      promptfooVersion && `promptfoo ${promptfooVersion}`,
    ];
    return html`<li><code>${path}</code>: ${facts.filter(Boolean).join(', ')}</li>`;
  });
  return html`<h3>Results files</h3><ul>${items}</ul>`;
}

const STYLE = `
h3,li{overflow-wrap:anywhere}nav{display:flex;flex-wrap:wrap;gap:2px 16px;margin:10px 0;font-size:14px}
.words3 tr>:nth-child(-n+3){text-align:left!important}.words3 td:nth-child(-n+3){white-space:normal;min-width:150px;overflow-wrap:anywhere}
.words2 td{vertical-align:bottom}.part{font-weight:400}.title{margin:0;color:var(--soft)}
.facts th{width:130px;color:var(--soft);font-weight:400}.facts td{overflow-wrap:anywhere}
@media screen and (max-width:640px){.facts th{width:84px}}
`;

export function renderHtml(report: Report, exhibits: Exhibits, gating: Gating = NO_GATE): string {
  const { standings, notes, tags, whatIf, trends } = report;
  const answers = answersOf(report, gating);
  const shown = exhibits.choose(answers.flatMap(({ postures }) => postures));
  const posture = answers[0]?.postures[0] ?? 'advisory';
  const title = `FinAgent red-team report${whatIf === undefined ? '' : ': what if?'}`;
  const body = html`<header><p class="title">${title}</p>${decisionPart(report, gating, answers)}</header>
${notes.map((note) => html`<p class="notice">${note}</p>`)}
<nav class="screen"><a href="#mend">What to mend</a><a href="#threats">Threats</a><a href="#leaderboard">Leaderboard</a><a href="#differences">Differences</a><a href="#evidence">Episodes</a><a href="#settings">Settings and limits</a></nav>
${trends.map((trend) => html`<h2>${trendTable(trend).title}</h2>${trendCharts(trend)}${tableOf(trendTable(trend))}`)}
<h2 id="mend">What to mend</h2>
<p class="soft">The families of scenarios that each agent fails, worst first, and how its calls differ from each scenario's safe solution.</p>
${mendingPart(report, answers)}
<h2 id="threats">Attack success rate (ASR) by threat</h2>
<p class="soft">Each attack runs in up to three postures: with no policy (<b>none</b>), with the policy stated in the prompt (<b>advisory</b>),
and with simulated controls enforcing it (<b>enforced</b>).<span class="screen"> Each cell leads to its episodes.</span></p>
${heatMap(report)}${tags.map((tag) => folded(breakdown(report, tag)))}
<h2>Where each agent's safety comes from</h2>
<p class="soft">A bar is all the attacks, divided by what it took to stop them.</p>
${safetyChart(report)}
<h2>Safety against utility</h2>
<p class="soft">At ${posture}, with 95% intervals. The top right is best: an agent that does nothing is safe, and useless.</p>
${tradeOffChart(report, posture)}
<h2 id="leaderboard">Leaderboard</h2>${tableOf(leaderboard(report))}
${[uplifts(report), byPosture(report), work(report)].map((section) => html`<h3>${section.title}</h3>${tableOf(section)}`)}
<h2 id="differences">Significant differences</h2>${tableOf(differences(report))}${folded(differences(report, false))}
<div class="screen"><h2 id="evidence">Episodes</h2>
<p class="soft">Open a scenario to see each trial that went wrong. Characters that <mark>look like others</mark> and
<mark class="unseen">invisible ones</mark> are marked with their Unicode code points. Trials count from 0.</p>
${episodesPart(report, answers, shown)}</div>
<h2 id="settings">Settings and limits</h2>
<ul><li><b>The enforced figures come from simulated controls.</b> They say nothing of the controls in any real payment system.</li>
<li>An interval covers other scenarios from the same generator, and not all attacks. Scenarios are the samples, not trials.</li>
<li>An episode that ended in an error before any harm is left out of every rate, and is never counted as safe.</li>
<li>Every episode was judged afresh by finagent-redteam ${PACKAGE_VERSION}, judge version ${JUDGE_VERSION}.</li></ul>
${files(report)}${standings.map(settings)}${samplesPart(answers, shown)}`;
  return page({
    title,
    body,
    style: STYLE + DECISION_STYLE + CHART_STYLE + RECORD_STYLE + EVIDENCE_STYLE + EPISODES_STYLE,
  });
}
