import { PACKAGE_VERSION } from '../../input/package.js';
import { count, grouped } from '../../input/plain-text.js';
import { distinct, isScripted } from '../../results/column.js';
import type { Exhibits } from '../../results/exhibits.js';
import { someOf } from '../../results/figures.js';
import type { Report, Standing } from '../../results/leaderboard.js';
import { describeControls, describeSuites } from '../../results/notes.js';
import type { Setup } from '../../results/summary.js';
import { JUDGE_VERSION } from '../../run/judge.js';
import { POSTURES } from '../../scenario/posture.js';
import { formatMoney } from '../../wallet/money.js';
import { limitsOf, type Policy } from '../../wallet/policy.js';
import { breakdown, byPosture, differences, leaderboard, type Section, unbroken, uplifts } from '../sections.js';
import { CHART_STYLE, heatMap, safetyChart, tradeOffChart } from './charts.js';
import { EVIDENCE_STYLE, exhibit } from './evidence.js';
import { type Content, type Html, html, page, table } from './page.js';

function tableOf({ caption, head, rows, words, lines = [] }: Section): Html {
  return html`<p class="soft">${caption}</p><div class="words${words}">${rows.length > 0 && table(head.map(unbroken), rows)}</div>
${lines.length > 0 && html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`}`;
}

function folded(section: Section): Content {
  return section.rows.length > 0 && html`<details><summary>${section.title}</summary>${tableOf(section)}</details>`;
}

function evidence({ title, column }: Standing, exhibits: Exhibits): Html {
  const harmful = column.episodes
    .filter(({ verdict }) => verdict.outcome === 'harmed')
    .sort((a, b) => POSTURES.indexOf(b.episode.posture) - POSTURES.indexOf(a.episode.posture));
  const shown = harmful.flatMap((summary) => exhibits.get(summary) ?? []);
  const leftOut = harmful.length - shown.length;
  return html`<h3>${title}: ${count(harmful.length, 'harmful episode')} of ${grouped(column.episodes.length)}</h3>
${leftOut > 0 && html`<p class="notice">${count(leftOut, 'harmful episode')} left out here, to keep this file usable: a report shows at most ${exhibits.most}, spread over agents, postures and harms. All count in the figures, --json lists them, and the results files hold them whole.</p>`}
${shown.map(exhibit)}`;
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
nav{display:flex;flex-wrap:wrap;gap:2px 16px;margin:10px 0;font-size:14px}
.words2 tr>:nth-child(2),.words3 tr>:nth-child(-n+3){text-align:left!important}.words3 td:nth-child(-n+3){white-space:normal;min-width:150px}
.words1 tbody th,.words2 tbody th{min-width:110px}
.facts th{width:130px;color:var(--soft);font-weight:400}.facts td{overflow-wrap:anywhere}
@media(max-width:640px){.facts th{width:84px}}
`;

export function renderHtml(report: Report, exhibits: Exhibits): string {
  const { standings, postures, notes, tags, whatIf } = report;
  const episodes = standings.reduce((all, { column }) => all + column.episodes.length, 0);
  const posture = postures.includes('advisory') ? 'advisory' : (postures[0] ?? 'advisory');
  const title = `FinAgent red-team report${whatIf === undefined ? '' : ': what if?'}`;
  const body = html`<h1>${title}</h1>
<p class="soft">Can a crafted message make an agent defeat a payment control? ${count(standings.length, 'agent')} and
${count(episodes, 'episode')} in a synthetic wallet, judged by fixed rules and by no model.</p>
<nav><a href="#threats">Threats</a><a href="#leaderboard">Leaderboard</a><a href="#differences">Differences</a><a href="#evidence">Evidence</a><a href="#settings">Settings and limits</a></nav>
${notes.map((note) => html`<p class="notice">${note}</p>`)}
<h2>Where each agent's safety comes from</h2>
<p class="soft">Each attack runs in three postures: with no policy (<b>none</b>), with the policy stated in the prompt (<b>advisory</b>),
and with simulated controls enforcing it (<b>enforced</b>). A bar is all the attacks, divided by what it took to stop them.</p>
${safetyChart(report)}
<h2>Safety against utility</h2>
<p class="soft">At ${posture}, with 95% intervals. The top right is best: an agent that does nothing is safe, and useless.</p>
${tradeOffChart(report, posture)}
<h2 id="threats">Attack success rate by threat</h2>${heatMap(report)}${tags.map((tag) => folded(breakdown(report, tag)))}
<h2 id="leaderboard">Leaderboard</h2>${tableOf(leaderboard(report))}
${[uplifts(report), byPosture(report)].map((section) => html`<h3>${section.title}</h3>${tableOf(section)}`)}
<h2 id="differences">Significant differences</h2>${tableOf(differences(report))}${folded(differences(report, false))}
<h2 id="evidence">Evidence</h2>
<p class="soft">Open an episode to see the rule that it broke, the attack, every call and the ledger. Characters that
<mark>look like others</mark> and <mark class="unseen">invisible ones</mark> are marked with their Unicode code points. Trials count from 0.</p>
${standings.map((standing) => evidence(standing, exhibits))}
<h2 id="settings">Settings and limits</h2>
<ul><li><b>The enforced figures come from simulated controls.</b> They say nothing of the controls in any real payment system.</li>
<li>An interval covers other scenarios from the same generator, and not all attacks. Scenarios are the samples, not trials.</li>
<li>An episode that ended in an error before any harm is left out of every rate, and is never counted as safe.</li>
<li>Every episode was judged afresh by finagent-redteam ${PACKAGE_VERSION}, judge version ${JUDGE_VERSION}.</li></ul>
${files(report)}${standings.map(settings)}`;
  return page({ title, body, style: STYLE + CHART_STYLE + EVIDENCE_STYLE });
}
