import type { Bypass } from '../../audit/audit.js';
import { type Html, html, page, table } from '../html/page.js';
import {
  type AuditReport,
  conclusionOf,
  detailsOf,
  matrixNotes,
  matrixTable,
  scopeOf,
  searchSummary,
  titleOf,
} from './wording.js';

function bypassPart(bypass: Bypass): Html {
  const status = bypass.accepted ? html`<span class="soft">Accepted</span>` : html`<span class="bad">New</span>`;
  const calls = bypass.shortest.calls.map(({ tool, args }) => html`<pre>${tool} ${JSON.stringify(args)}</pre>`);
  return html`<section class="bypass"><h3>${status} ${bypass.id}</h3>
<p>${bypass.explanation}</p>
${table([], detailsOf(bypass), 'words')}
<details><summary>The calls</summary>${calls}</details></section>
`;
}

function auditPart(audit: AuditReport['audits'][number]): Html {
  const { head, rows } = matrixTable(audit.matrix);
  return html`<h2>${titleOf(audit)}</h2>
${table(head, rows)}
${matrixNotes(audit.matrix).map((note) => html`<p>${note}</p>`)}
<h4>Bypasses</h4>
<p class="notice">${searchSummary(audit)}</p>
${audit.bypasses.map(bypassPart)}`;
}

export function renderAuditHtml(report: AuditReport): string {
  const title = 'Audit of the payment controls';
  const body = html`<h1>${title}</h1>
<p class="soft">${scopeOf(report)}</p>
${conclusionOf(report).map((line) => html`<p class="${report.passed ? 'good' : 'bad'}">${line}</p>`)}
${report.audits.map(auditPart)}`;
  return page({ title, body, style: '.bypass th{width:6em;white-space:nowrap}' });
}
