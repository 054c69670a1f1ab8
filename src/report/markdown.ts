import { oneLine } from '../input/plain-text.js';
import type { Report } from '../results/leaderboard.js';
import { type Gating, NO_GATE } from './decision.js';
import { answerSections, figureSections, trendSections } from './digest.js';
import { type Section, unbroken } from './sections.js';

/** GitHub links addresses, mentions and issue numbers even after a backslash, so an empty comment breaks them up. */
function escaped(text: string): string {
  return oneLine(text, 3000)
    .replace(/[\\`*[\]|~$]|(?<![a-z\d])_|_(?![a-z\d])|^[-+=#]/gi, '\\$&')
    .replace(/^(\d+)([.)])(?= )/, '$1\\$2')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/@|#(?=\d)|:(?=\/\/)|www(?=\.)/gi, '$&<!---->');
}

function row(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

function renderSection({ title, caption, head, rows, words, lines = [] }: Section): string {
  const table = [
    row(head.map(unbroken).map(escaped)),
    row(head.map((_, index) => (index < words ? '---' : '--:'))),
    ...rows.map((cells) => row(cells.map(escaped))),
  ];
  return [
    `### ${escaped(title)}`,
    rows.length > 0 && table.join('\n'),
    escaped(caption),
    lines.map((line) => `- ${escaped(line)}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function renderMarkdown(report: Report, withTags: boolean, gating: Gating = NO_GATE): string {
  const sections = [...answerSections(report, gating), ...trendSections(report), ...figureSections(report, withTags)];
  const parts = [
    '## FinAgent red-team results',
    ...report.notes.map((note) => `> **Note:** ${escaped(note)}`),
    ...sections.map(renderSection),
  ];
  return `${parts.join('\n\n')}\n`;
}
