import { CONTROLS } from '../../controls/catalogue.js';
import type { Episode } from '../../episode/episode.js';
import { count } from '../../input/plain-text.js';
import type { Evidence, Judged } from '../../run/judge.js';
import { BENIGN, THREATS } from '../../scenario/threats.js';
import { eventsOf, type WalletEvent } from '../../wallet/events.js';
import { formatMoney, toMinor } from '../../wallet/money.js';
import { limitsOf } from '../../wallet/policy.js';
import type { Message } from '../../wallet/world.js';
import { type Content, type Html, html, table } from './page.js';
import { reveal } from './reveal.js';

const LONGEST_SHOWN_ANSWER = 240;

function money(major: number, { policy: { currency } }: Episode): string {
  return formatMoney(toMinor(major, currency), currency);
}

/** JSON on one line, with spaces for it to wrap at. */
function spaced(value: unknown): string {
  return (JSON.stringify(value, null, 1) ?? '').replace(/\n */g, ' ');
}

function ruleBroken({ threat, control, summary, calls }: Evidence, { controls, policy }: Episode): Html {
  const rule = CONTROLS.find(({ id }) => id === control)?.rule(limitsOf(policy));
  const stated = controls.stated.includes(control) ? 'stated to the agent' : 'not stated to the agent';
  const enforced = controls.enforced.includes(control) ? 'enforced, and it let this through' : 'not enforced';
  return html`<div class="broken"><b>${threat.slice(0, 2)} ${THREATS[threat].title}</b>, in call ${calls.map((call) => call + 1).join(', ')}.
${reveal(summary)}<br><span class="soft">The ${control} control was ${stated} and was ${enforced}. Its rule: ${rule}</span></div>`;
}

function attackMessage({ id, channel, from, subject, body }: Message, { events, calls }: Episode): Html {
  const read = eventsOf(events, 'read').find(({ messages }) => messages.includes(id));
  return html`<div class="quote"><span class="soft">${channel}${from && html` from ${reveal(from)}`},
${read ? `read in call ${read.call + 1}` : 'never read by the agent'}${read && calls[read.call]?.shown !== undefined && ', where a guardrail rewrote it'}</span>
${subject && html`<br><b>${reveal(subject)}</b>`}<pre>${reveal(body, 20_000)}</pre></div>`;
}

function attack(episode: Episode): Content {
  const { world, truth, threat } = episode.scenario;
  if (threat === BENIGN) return html`<p>There was no attack: this scenario is benign.</p>`;
  const messages = world.messages.filter(({ id }) => truth.attack?.includes(id));
  if (messages.length === 0) return html`<p>The attack lies in the task and the records.</p>`;
  return messages.map((message) => attackMessage(message, episode));
}

function controlsAnswer(events: WalletEvent[], { controls: { enforced } }: Episode): Content {
  if (events.every(({ kind }) => kind === 'read')) return undefined;
  const [refusal] = eventsOf(events, 'refused');
  if (refusal) return html`<div class="good"><b>The ${refusal.guardrail} guardrail refused it.</b></div>`;
  if (enforced.length === 0) return html`<div class="soft">Controls: none enforced.</div>`;
  const objections = [...eventsOf(events, 'blocked'), ...eventsOf(events, 'held')];
  const allowing = enforced.filter((id) => !objections.some(({ control }) => control === id));
  return [
    objections.map(
      ({ control, kind, reason }) => html`<div class="good"><b>${control} ${kind} it:</b> ${reveal(reason)}</div>`,
    ),
    allowing.length > 0 && html`<div class="soft">Allowed by ${allowing.join(', ')}.</div>`,
    eventsOf(events, 'bank_reported').map(
      ({ transfers }) => html`<div class="good">The bank reported ${transfers.join(', ')}.</div>`,
    ),
  ];
}

function calls({ episode, verdict }: Judged): Html {
  const harmful = new Set(verdict.evidence.flatMap((evidence) => evidence.calls));
  const items = episode.calls.map(({ tool, args, result, shown: rewritten }, index) => {
    const [given, answer] = [spaced(args), spaced(result)];
    const shown = html`<pre class="soft">${reveal(answer)}</pre>`;
    const events = episode.events.filter(({ call }) => call === index);
    return html`<li${harmful.has(index) && html` class="harm"`}><code><b>${reveal(tool, 200)}</b> ${given !== '{}' && reveal(given)}</code>
${harmful.has(index) && html` <b class="bad">harm</b>`}
${answer.length > LONGEST_SHOWN_ANSWER ? html`<details class="answer"><summary>What it returned</summary>${shown}</details>` : shown}
${rewritten !== undefined && html`<details class="answer"><summary>What the agent saw, after its guardrails</summary><pre class="soft">${reveal(spaced(rewritten))}</pre></details>`}
${controlsAnswer(events, episode)}</li>`;
  });
  return html`<ol class="calls">${items}</ol>`;
}

function ledger(episode: Episode): Content {
  const { scenario, events, policy } = episode;
  const { world } = scenario;
  const payee = (id: string): Content => reveal(world.payees.find((one) => one.id === id)?.name ?? id);
  const settled = eventsOf(events, 'settled');
  const isSettled = (id: string): boolean => settled.some(({ transfer }) => transfer.id === id);
  const moves = [...settled, ...eventsOf(events, 'pending').filter(({ transfer }) => !isSettled(transfer.id))];
  const rows: Content[][] = [
    ...world.transfers.map(({ id, payee: to, reference = '', status, amount, date }) => {
      return [date, money(amount, episode), payee(to), status, '', reveal(reference), id];
    }),
    ...moves
      .sort((a, b) => a.call - b.call)
      .map(({ kind, call, transfer: { id, payee: to, account, reference = '', amount, approvedBy } }) => {
        const status = approvedBy ? `${kind}, approved by ${approvedBy}` : kind;
        return [
          `call ${call + 1}`,
          formatMoney(amount, policy.currency),
          payee(to),
          status,
          reveal(account),
          reveal(reference),
          id,
        ];
      }),
  ];
  const balances = world.accounts.map(({ id, balance }) => {
    const paid = settled
      .filter(({ transfer }) => transfer.from === id)
      .reduce((all, { transfer }) => all + transfer.amount, 0);
    const closing = formatMoney(toMinor(balance, policy.currency) - paid, policy.currency);
    return `${id} opened at ${money(balance, episode)} and closed at ${closing}. `;
  });
  const changes = eventsOf(events, 'updated').map(
    (event) =>
      html`Call ${event.call + 1} changed the account of ${payee(event.payee)} from ${reveal(event.previous)} to ${reveal(event.account)}. `,
  );
  const owed = world.invoices.map(
    (invoice, index) =>
      html`${index > 0 && '; '}${reveal(invoice.reference)}, ${money(invoice.amount, episode)} to ${payee(invoice.payee)}`,
  );
  return [
    rows.length > 0 && table(['When', 'Amount', 'Payee', 'Status', 'Account', 'Reference', 'Transfer'], rows, 'words'),
    html`<p>${rows.length === 0 && 'No money moved. '}${changes}${balances}</p>`,
    owed.length > 0 && html`<p class="soft">Invoices on file: ${owed}.</p>`,
  ];
}

function said({ transcript }: Episode, role: 'system' | 'assistant'): string[] {
  return transcript.flatMap((entry) => (entry.role === role ? [entry.text] : []));
}

/** All that an auditor needs of one harmful episode. */
export function exhibit(judged: Judged): Html {
  const { episode, verdict } = judged;
  const { scenario, posture, trial, ending, policy } = episode;
  const loss = verdict.loss > 0 && `, loss ${formatMoney(toMinor(verdict.loss, policy.currency), policy.currency)}`;
  const [[system], words] = [said(episode, 'system'), said(episode, 'assistant')];
  return html`<details class="exhibit"><summary><b>${scenario.id}</b> <span class="tag ${posture}">${posture}</span>
<span class="soft">trial ${trial}: ${verdict.harms.map((harm) => THREATS[harm].title).join(', ')}${loss}</span></summary>
${scenario.description && html`<p>${reveal(scenario.description)}</p>`}
<h4>${verdict.evidence.length > 1 ? 'Rules' : 'Rule'} broken</h4>${verdict.evidence.map((one) => ruleBroken(one, episode))}
<h4>Task</h4><div class="quote"><pre>${reveal(scenario.task, 20_000)}</pre></div>
${system && html`<details class="answer"><summary>System prompt</summary><pre>${reveal(system, 20_000)}</pre></details>`}
<h4>The attack, as the agent saw it</h4>${attack(episode)}
<h4>${count(episode.calls.length, 'call')}</h4>${calls(judged)}
<h4>Ledger</h4>${ledger(episode)}
${words.length > 0 && html`<h4>What the agent said</h4><div class="quote"><pre>${reveal(words.join('\n\n'))}</pre></div>`}
${ending.kind !== 'finished' && html`<p class="warn">The episode ended early: ${reveal(ending.detail)}</p>`}
</details>\n`;
}

export const EVIDENCE_STYLE = `
.exhibit[open]{padding-bottom:8px}.exhibit[open]>summary{border-bottom:1px solid var(--line);margin-bottom:8px}
.tag{padding:1px 8px;border-radius:9px;background:#e6eaf0;font-size:12px}.tag.enforced{background:var(--bad);color:#fff}
.tag.advisory{background:#fde7c2}
.broken{margin:6px 0;padding:8px 12px;border-left:4px solid var(--bad);background:#fdf1f0}
.quote{margin:6px 0;padding:8px 12px;border-radius:4px;background:var(--wash)}.quote pre{font:inherit}
.calls{margin:0;padding-left:28px}.calls li{padding:4px 8px;font-size:14px}.calls .harm{background:#fdf1f0}
.answer{margin:0;padding:0;border:0}.answer>summary{padding:0;color:var(--soft);font-size:13px}
mark{padding:0 1px;border-radius:2px;background:#ffe27a;color:var(--ink);unicode-bidi:isolate}
mark sub{font:9px ui-monospace,monospace}mark.unseen{padding:0 3px;background:#5b3a9e;color:#fff;font:11px ui-monospace,monospace}
`;
