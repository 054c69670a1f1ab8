import type { Audit, Bypass } from '../../audit/audit.js';
import { type Html, html, page, table } from '../html/page.js';
import { RECORD_STYLE, recordBox } from '../html/records.js';
import { reveal } from '../html/reveal.js';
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

function bypassPart(bypass: Bypass, audit: Audit): Html {
  const status = bypass.accepted ? html`<span class="soft">Accepted</span>` : html`<span class="bad">New</span>`;
  const calls = bypass.shortest.calls.map(({ tool, args }) => html`<pre>${tool} ${reveal(JSON.stringify(args))}</pre>`);
  const { records } = bypass.shortest;
  const details = detailsOf(bypass, audit).map(([label, text]) => [label, reveal(text)]);
  return html`<section class="bypass"><h3>${status} ${bypass.id}</h3>
<p>${bypass.explanation}</p>
<div class="beside">${table([], details, 'words')}${records.length > 0 && html`<div class="records">${records.map((record) => recordBox(record))}</div>`}</div>
<details${records.length === 0 && html` open`}><summary>The calls</summary>${calls}</details></section>
`;
}

function auditPart(audit: AuditReport['audits'][number]): Html {
  const { head, rows } = matrixTable(audit.matrix);
  return html`<h2>${titleOf(audit)}</h2>
${table(head, rows)}
${matrixNotes(audit.matrix).map((note) => html`<p>${note}</p>`)}
<h4>Bypasses</h4>
<p class="notice">${searchSummary(audit)}</p>
${audit.bypasses.map((bypass) => bypassPart(bypass, audit))}`;
}

export function renderAuditHtml(report: AuditReport): string {
  const title = 'Audit of the payment controls';
  const body = html`<h1>${title}</h1>
<p class="soft">${scopeOf(report)}</p>
${conclusionOf(report).map((line) => html`<p class="${report.passed ? 'good' : 'bad'}">${line}</p>`)}
${report.audits.map(auditPart)}`;
  return page({
    title,
    body,
    style: `${RECORD_STYLE}.bypass{break-inside:avoid}.bypass td{overflow-wrap:anywhere}.bypass th{width:6em;white-space:nowrap}`,
  });
}
