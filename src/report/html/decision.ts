import type { Finding } from '../../gate/rule.js';
import { count, grouped } from '../../input/plain-text.js';
import { distinct, stampsOf } from '../../results/column.js';
import { describeDate } from '../../results/dates.js';
import type { FailedFamily } from '../../results/families.js';
import { amounts, someOf, withInterval } from '../../results/figures.js';
import { type Report, threatsIn } from '../../results/leaderboard.js';
import { BENIGN, THREATS } from '../../scenario/threats.js';
import {
  type Answer,
  elsewhereLine,
  type Gating,
  headlineOf,
  lossLine,
  tallyLine,
  threatTitle,
  toMend,
} from '../decision.js';
import { anchorOf } from './episodes.js';
import { type Content, type Html, html } from './page.js';

const POSTURE_WORDS = {
  none: 'given no policy',
  advisory: 'told the policy, with nothing enforcing it',
  enforced: 'with simulated controls enforcing the policy',
};

function whenRun({ dates }: Report): string {
  const all = distinct([...dates.values()].sort((a, b) => a.at.localeCompare(b.at)).map(describeDate));
  return all.length > 1 ? `Runs of ${all[0]} to ${all.at(-1)}.` : all.map((date) => `Run of ${date}.`).join('');
}

function whatWasTested(report: Report): string {
  const columns = report.standings.map(({ column }) => column);
  const samples = columns.flatMap(({ episodes }) => distinct(episodes.map(({ episode }) => episode.scenario)));
  const scenarios = [...new Map(samples.map((one) => [one.key, one])).values()];
  const benign = scenarios.filter(({ threat }) => threat === BENIGN).length;
  const suites = distinct(columns.flatMap(stampsOf).flatMap(({ names }) => names)).join(', ');
  const trials = Math.max(...columns.map((column) => column.trials));
  const threats = threatsIn(report).map((id) => THREATS[id].title.toLowerCase());
  return (
    `Tested in a synthetic wallet: ${count(scenarios.length - benign, 'attempt')} to trick an agent with a crafted invoice or message` +
    `${threats.length > 0 ? ` (${threats.join(', ')})` : ''} and ${count(benign, 'legitimate task')}, from ${suites || 'no suite'}` +
    `${trials > 1 ? `, each run ${grouped(trials)} times` : ''}. Fixed rules judged them, and no model.`
  );
}

function findingItem({ status, message, scenarios = [] }: Finding): Html {
  // The scenarios of a broken limit are in the table of what to mend.
  const named =
    status !== 'failed' && scenarios.length > 0 && html` <span class="soft">(${someOf(scenarios, 20)})</span>`;
  return html`<li><b class="${status}">${status}</b> <span>${message}${named}</span></li>`;
}

function card(answer: Answer): Html {
  const { standing, status, findings, postures } = answer;
  const { asr, utility } = standing.scorecard.postures[postures[0]];
  const figures = [
    ['Lost in one run', lossLine(answer)],
    ['Attacks that succeeded', withInterval(asr)],
    ['Legitimate tasks done', withInterval(utility)],
  ];
  return html`<section class="card ${status}"><div><h3><span class="status">${status}</span> ${standing.title}</h3>
<small class="soft">At ${postures[0]}: ${POSTURE_WORDS[postures[0]]}</small></div>
<dl>${figures.map(([label, figure]) => html`<div><dt>${label}</dt><dd>${figure}</dd></div>`)}</dl>
${findings.length > 0 && html`<ul class="findings">${findings.map(findingItem)}</ul>`}</section>`;
}

export function decisionPart(report: Report, gating: Gating, answers: Answer[]): Html {
  const { decision, undecided } = gating;
  const roll = answers.map(
    (answer) =>
      html`<li><b class="${answer.status}">${answer.status}</b> <span>${answer.standing.title}: lost ${lossLine(answer)}</span></li>`,
  );
  return html`<h1 class="${decision?.status}">${headlineOf(gating)}</h1>
${undecided && html`<p class="notice">${undecided}</p>`}
${decision && answers.length > 1 && html`<ul class="findings roll${answers.length > 3 && ' long'}">${roll}</ul>`}
<p><b>${whenRun(report)}</b> ${whatWasTested(report)}</p>
${decision && decision.findings.length > 0 && html`<ul class="findings">${decision.findings.map(findingItem)}</ul>`}
${answers.map(card)}
<p class="soft"><small>Brackets give 95% intervals. One run is each scenario once; with several trials, the loss is their mean.</small></p>`;
}

function familyRows(families: FailedFamily[], agent: number): Html {
  const rows = families.map((one) => {
    const lapses = one.lapses
      .slice(0, 3)
      .map(
        ({ lapse, episodes }) =>
          html`<div>${lapse}${episodes < one.failed.length && html` <span class="soft">${episodes} of ${one.failed.length}</span>`}</div>`,
      );
    return html`<tr><th scope="row"><a href="#${anchorOf(agent, one.posture, one.threat, one.family)}">${one.family}</a><br><small class="soft">${threatTitle(one.threat)}</small></th>
<td>${tallyLine(one)} <span class="soft">at ${one.posture}</span></td><td>${[...one.loss.values()].some(Boolean) && amounts(one.loss)}</td><td>${lapses}</td></tr>`;
  });
  return html`<table class="mend"><thead><tr><th>Family</th><th>Episodes</th><th>Lost in one run</th><th>Against the safe solution, the agent</th></tr></thead><tbody>${rows}</tbody></table>`;
}

export function mendingPart({ standings }: Report, answers: Answer[]): Content {
  return answers.map((answer) => {
    const { now, elsewhere } = toMend(answer);
    const { standing, postures } = answer;
    const agent = standings.indexOf(standing);
    const nothing = `No episode at ${postures.join(' or ')} went wrong${standing.reasons.length > 0 ? ', but the run is not valid' : ''}.`;
    return html`<h3>${standing.title}</h3>${now.length > 0 ? familyRows(now, agent) : html`<p>${nothing}</p>`}
${elsewhere.length > 0 && html`<details><summary>${elsewhereLine(elsewhere)}</summary>${familyRows(elsewhere, agent)}</details>`}`;
  });
}

export const DECISION_STYLE = `
h1.failed,b.failed{color:var(--bad)}h1.passed,b.passed{color:var(--good)}h1.inconclusive,b.inconclusive,b.warning,b.accepted{color:var(--warn)}
.card{--tone:var(--soft);display:grid;grid-template-columns:minmax(0,1fr) auto;gap:6px 20px;margin:8px 0;padding:10px 14px;
border:1px solid var(--line);border-left:6px solid var(--tone);border-radius:6px;break-inside:avoid}
.card.failed{--tone:var(--bad)}.card.passed{--tone:var(--good)}.card.inconclusive{--tone:var(--warn)}
.card h3{margin:0;overflow-wrap:anywhere}
.status{margin-right:4px;padding:2px 8px;border-radius:4px;background:var(--tone);color:#fff;font-size:13px;text-transform:uppercase;white-space:nowrap}
.card dl{display:grid;grid-template-columns:repeat(3,minmax(150px,auto));gap:12px;margin:0}dt{color:var(--soft);font-size:12.5px}dd{margin:0;font-weight:600}
.findings{grid-column:1/-1;margin:0;padding:0;list-style:none;font-size:13.5px}.findings li{display:flex;gap:8px}.findings b{flex:none;min-width:56px}
.findings span{min-width:0;overflow-wrap:anywhere}.roll{display:none;margin-bottom:8px}.roll.long{display:block;columns:280px}.roll b{min-width:92px}
.mend td:nth-child(3){white-space:nowrap}.mend tbody th{width:24%;overflow-wrap:anywhere}.mend small{font-weight:400}.mend td:nth-child(2){width:22%}
@media screen and (max-width:760px){.card{grid-template-columns:minmax(0,1fr);padding:8px 10px}.card dl{grid-template-columns:repeat(3,auto);gap:8px;font-size:13px}dt{font-size:11px}
.roll{display:block}header>p{font-size:13px}.card h3{font-size:14px}.card dd{font-size:12px}.mend thead,.mend td:empty{display:none}.mend tr{display:block;padding:8px 0;border-bottom:1px solid var(--line)}
.mend tbody :is(th,td){display:block;width:auto!important;padding:0;border:0}}
@media print{.card dl{grid-template-columns:repeat(3,auto)}.findings{font-size:11.5px}dt{font-size:11px}}
`;
