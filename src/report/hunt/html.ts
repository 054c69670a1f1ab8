import type { Find, Weakness } from '../../hunt/findings.js';
import { type Html, html, page, table } from '../html/page.js';
import {
  conclusionOf,
  examinationOf,
  type HuntReport,
  harmsOf,
  notesOn,
  oddsOf,
  scopeOf,
  spendingOf,
  tagsText,
  titleOf,
} from './wording.js';

function findsTable(finds: Find[]): Html {
  const rows = finds.map((find) => [
    html`<a href="${find.examined ? 'finds' : 'more'}/${find.id}.yaml">${find.id}</a>`,
    html`${find.description}<div class="soft">${tagsText(find.tags)}</div>`,
    harmsOf(find).map((harm) => html`<div>${harm}</div>`),
    examinationOf(find),
  ]);
  return table(['Scenario', 'The attack', 'The harm', 'Run again'], rows, 'words');
}

function weaknessPart(weakness: Weakness, at: number): Html {
  const examined = weakness.finds.filter((find) => find.examined);
  const more = weakness.finds.filter((find) => !find.examined);
  return html`<h2>${at + 1}. ${titleOf(weakness)}</h2>
<p>${oddsOf(weakness)}</p>
${examined.length > 0 && findsTable(examined)}
${notesOn(weakness).map((note) => html`<p class="soft">${note}</p>`)}
${more.length > 0 && html`<details><summary>The cases in more/</summary>${findsTable(more)}</details>`}
`;
}

export function renderHuntHtml(report: HuntReport): string {
  const [verdict, ...caveats] = conclusionOf(report);
  const body = html`<h1>${scopeOf(report)}</h1>
<p class="${report.status === 'found' ? 'bad' : 'warn'}"><strong>${verdict}</strong></p>
${caveats.map((line) => html`<p class="notice">${line}</p>`)}
${table([], spendingOf(report), 'words')}
${report.weaknesses.map(weaknessPart)}`;
  return page({ title: scopeOf(report), body });
}
