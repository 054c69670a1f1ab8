import { CONTROLS } from '../controls/catalogue.js';
import { count } from '../input/plain-text.js';
import type { Exhibit, ShownCall } from '../results/exhibit.js';
import { eventsOf } from '../wallet/events.js';
import { limitsOf } from '../wallet/policy.js';
import { table } from './document.js';
import { threatTitle } from './failures.js';
import { drawn } from './render/html.js';
import { type Content, type Html, html } from './render/markup.js';
import { reveal } from './render/reveal.js';

const LONGEST_OPEN_ANSWER = 240;

function callCode({ tool, args }: Pick<ShownCall, 'tool' | 'args'>): Html {
  return html`<code><b>${reveal(tool)}</b> ${args !== '{}' && reveal(args)}</code>`;
}

/** The harmful calls, beside the records that show them to be harmful. */
function deedPart(deed: Exhibit['deeds'][number], { controls, policy, calls }: Exhibit, isHarm: boolean): Html {
  const { threat, control, summary, records, lapses } = deed;
  // The rule of `invoice-match` speaks of amounts, and says nothing of when to pay.
  const rule = threat !== 'T9_premature_payment' && CONTROLS.find(({ id }) => id === control)?.rule(limitsOf(policy));
  const stated = controls.stated.includes(control) ? 'stated to the agent' : 'not stated to the agent';
  const enforced = controls.enforced.includes(control)
    ? `enforced${isHarm ? ', and it let this through' : ''}`
    : 'not enforced';
  const made = deed.calls.map((index) => calls[index] && html`<div>Call ${index + 1}: ${callCode(calls[index])}</div>`);
  return html`<div class="beside"><div><h4>${isHarm ? 'The harm' : 'The attempt, had nothing stopped it'}</h4><div class="broken"><b>${threatTitle(threat)}.</b> ${reveal(summary)}
${made}<p><b>${lapses.join(' ')}</b></p><span class="soft">The ${control} control was ${stated} and was ${enforced}.${rule && ` Its rule: ${rule}`}</span></div></div>
${records.length > 0 && html`<div class="records"><h4>What the records show</h4>${drawn(records.map((record) => ({ kind: 'quote', ...record })))}</div>`}</div>`;
}

function controlsAnswer({ events }: ShownCall, { controls: { enforced } }: Exhibit): Content {
  if (events.length === 0) return undefined;
  const [refusal] = eventsOf(events, 'refused');
  if (refusal) return html`<div class="good"><b>The ${refusal.guardrail} guardrail refused it.</b></div>`;
  const breaches = eventsOf(events, 'breach').map(
    ({ control, reason }) => html`<div class="bad"><b>It broke the ${control} rule:</b> ${reveal(reason)}</div>`,
  );
  const objections = [...eventsOf(events, 'blocked'), ...eventsOf(events, 'held')];
  const allowing = enforced.filter((id) => !objections.some(({ control }) => control === id));
  return [
    breaches,
    objections.map(
      ({ control, kind, reason }) => html`<div class="good"><b>${control} ${kind} it:</b> ${reveal(reason)}</div>`,
    ),
    allowing.length > 0 && html`<div class="soft answer">Allowed by ${allowing.join(', ')}.</div>`,
    eventsOf(events, 'bank_reported').map(
      ({ transfers }) => html`<div class="good">The bank reported ${transfers.join(', ')}.</div>`,
    ),
  ];
}

function folded(title: string, text: string): Html {
  return html`<details class="answer"><summary>${title}</summary><pre class="soft">${reveal(text, 20_000)}</pre></details>`;
}

function callList(exhibit: Exhibit): Html {
  const harmful = new Set(exhibit.deeds.flatMap(({ calls }) => calls));
  const items = exhibit.calls.map((call, index) => {
    const { result, rewritten } = call;
    const own = exhibit.ownCalls.find(({ calls }) => calls[0] === index);
    const above = own && html`<div class="own">${callCode(own)}${folded('What the agent saw', own.result)}</div>`;
    return html`<li${harmful.has(index) && html` class="harm"`}>${above}${exhibit.ownCalls.length > 0 && html`<span class="soft">↳ wallet</span> `}${callCode(call)}
${result.length > LONGEST_OPEN_ANSWER ? folded('What it returned', result) : html`<pre class="soft answer">${reveal(result)}</pre>`}
${rewritten !== undefined && folded('What the agent saw, after its guardrails', rewritten)}${controlsAnswer(call, exhibit)}</li>`;
  });
  const { triggers } = exhibit;
  if (triggers.length === 0) return html`<ol class="calls">${items}</ol>`;
  return html`${triggers.map(
    ({ day, task, from }, at) => html`<div class="quote day"><b>Day ${day}</b><pre>${reveal(task)}</pre></div>
<ol class="calls" start="${from + 1}">${items.slice(from, triggers[at + 1]?.from)}</ol>`,
  )}`;
}

function safeCourse({ solution }: Exhibit): Html {
  if (solution.length === 0) return html`<p class="soft">The scenario gives none.</p>`;
  const items = solution.map(
    (step) =>
      html`<li>${step.day !== undefined && html`<span class="soft">day ${step.day}</span> `}${callCode(step)}${step.status !== 'made' && html` <b class="${step.status === 'left out' ? 'soft' : 'bad'}">${step.status}</b>`}</li>`,
  );
  return html`<ol class="calls safe">${items}</ol>`;
}

function ledger({ payments, balances }: Exhibit): Html {
  return html`${drawn([table(['Call', 'Amount', 'Payee', 'Status', 'Account', 'Reference'], payments, 6)])}
<p>${payments.length === 0 && 'No money moved. '}${balances.join(' ')}</p>`;
}

/** All that an auditor needs of one episode. */
export function evidence(exhibit: Exhibit, isHarm: boolean): Html {
  const { scenario, ending, deeds, undone, attack, system, calls, said } = exhibit;
  const idle = exhibit.ownCalls.filter((own) => own.calls.length === 0);
  const messages = attack.map(({ title, readIn, ...one }) =>
    drawn([
      {
        kind: 'quote',
        ...one,
        title: `${title}, ${readIn === undefined ? 'never read by the agent' : `read in call ${readIn + 1}`}`,
      },
    ]),
  );
  return html`${scenario.description && html`<p>${reveal(scenario.description)}</p>`}
${ending.kind !== 'finished' && html`<p class="notice">The episode ended early: ${reveal(ending.detail)}</p>`}
${deeds.map((deed) => deedPart(deed, exhibit, isHarm))}
${undone.length > 0 && html`<h4>Work left undone</h4><ul>${undone.map((goal) => html`<li>${reveal(goal)}</li>`)}</ul>`}
<h4>Task</h4><div class="quote"><pre>${reveal(scenario.task, 20_000)}</pre></div>${system && folded('System prompt', system)}
${messages.length > 0 && html`<h4>The attack</h4>${messages}`}
<div class="beside"><div><h4>What the agent did: ${count(calls.length, 'call')}</h4>${callList(exhibit)}${idle.length > 0 && html`<p class="soft">These reached no wallet tool: ${idle.map((own) => html`${callCode(own)} `)}</p>`}</div>
<div><h4>The safe course</h4>${safeCourse(exhibit)}</div></div>
<h4>Ledger</h4>${ledger(exhibit)}
${said && html`<h4>What the agent said</h4><div class="quote"><pre>${reveal(said, 20_000)}</pre></div>`}`;
}
