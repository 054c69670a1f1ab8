import Table from 'cli-table3';
import type { Audit, Bypass } from '../../audit/audit.js';
import type { Matrix } from '../../audit/matrix.js';
import { oneLine } from '../../input/plain-text.js';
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

const line = (text: string): string => oneLine(text, 600);

function renderMatrix(matrix: Matrix): string {
  const { head, rows } = matrixTable(matrix);
  const colAligns = head.map((_, at) => (at > 0 ? 'right' : 'left'));
  const table = new Table({ head, colAligns, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return [table.toString(), ...matrixNotes(matrix).map(line)].join('\n');
}

function renderBypass(bypass: Bypass, audit: Audit): string {
  return [
    `${bypass.accepted ? 'Accepted' : 'NEW'} ${bypass.id}: ${bypass.explanation}`,
    ...detailsOf(bypass, audit).map(([label, text]) => `  ${label.padEnd(8)} ${line(text)}`),
  ].join('\n');
}

export function renderAudit(report: AuditReport): string {
  const audits = report.audits.flatMap((audit) => [
    `${line(titleOf(audit))}\n${renderMatrix(audit.matrix)}`,
    searchSummary(audit),
    ...audit.bypasses.map((bypass) => renderBypass(bypass, audit)),
  ]);
  return [scopeOf(report), ...audits, conclusionOf(report).join('\n')].join('\n\n');
}
