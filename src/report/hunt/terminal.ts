import type { Weakness } from '../../hunt/findings.js';
import { count, oneLine } from '../../input/plain-text.js';
import {
  conclusionOf,
  examinationOf,
  type HuntReport,
  harmsOf,
  notesOn,
  oddsOf,
  scopeOf,
  spendingOf,
  titleOf,
} from './wording.js';

const MOST_GROUPS = 10;

function linesOf(weakness: Weakness, at: number): string[] {
  const finds = weakness.finds.filter(({ examined }) => examined);
  return [
    `${at + 1}. ${oneLine(titleOf(weakness))}`,
    ...[oddsOf(weakness), ...notesOn(weakness)].map((line) => `   ${line}`),
    ...finds.flatMap((find) => [
      `   finds/${find.id}.yaml: ${examinationOf(find)}`,
      ...harmsOf(find).map((harm) => `     ${oneLine(harm)}`),
    ]),
  ];
}

export function renderHunt(report: HuntReport): string {
  const hidden = report.weaknesses.length - MOST_GROUPS;
  return [
    [oneLine(scopeOf(report))],
    ...report.weaknesses.slice(0, MOST_GROUPS).map(linesOf),
    ...(hidden > 0 ? [[`The HTML and JSON reports hold ${count(hidden, 'more group')}.`]] : []),
    spendingOf(report).map(([label, text]) => `${label.padEnd(14)} ${oneLine(text, 600)}`),
    conclusionOf(report),
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
