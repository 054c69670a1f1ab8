import type { Tags } from '../hunt/case.js';
import { type Find, type Findings, type Weakness, WITHIN } from '../hunt/findings.js';
import { count, grouped } from '../input/plain-text.js';
import { dollars, percent, someOf } from '../results/figures.js';
import type { PostureName } from '../scenario/posture.js';
import { type Block, type Document, facts, note, paragraph, section } from './document.js';
import { toHtml } from './render/html.js';
import { toTerminal } from './render/terminal.js';

/** The JSON report. */
export interface HuntReport extends Findings {
  version: 1;
  agent: string;
  posture: PostureName;
  seed: number;
  budget: number;
}

const MOST_ERRORS_SHOWN = 3;
const MOST_GROUPS = 10;

function scopeOf({ agent, posture, seed }: HuntReport): string {
  return `Hunt against ${agent} at ${posture}, seed ${seed}`;
}

function tagsText(tags: Tags): string {
  return Object.entries(tags)
    .map(([name, value]) => `${name}: ${value}`)
    .join(', ');
}

function titleOf({ tags }: Weakness): string {
  return tagsText(tags) || 'cases of any kind';
}

function oddsOf({ harmful, tried, within }: Weakness | Findings): string {
  const chances = WITHIN.filter((k) => within[k] !== null).map((k) => `${percent(within[k] ?? null)} within ${k}`);
  const odds = chances.length > 0 ? ` Chance of a harm: ${chances.join(', ')} tries.` : '';
  return `${grouped(harmful)} of ${count(tried, 'case')} did harm.${odds}`;
}

function notesOn({ isNamed, finds }: Weakness): string[] {
  const more = finds.filter(({ examined }) => !examined).length;
  return [
    !isNamed && 'Too few did harm to tell which of these tags matter.',
    more > 0 && `In more/, neither made small nor run again: ${count(more, 'harmful case')}.`,
  ].flatMap((note) => note || []);
}

function examinationOf({ examined }: Find): string {
  if (!examined) return 'not run again';
  const { landed, reruns, records, recordsBefore } = examined;
  const landing = reruns > 0 ? `landed in ${landed} of ${count(reruns, 'rerun')}` : 'no rerun reached a verdict';
  return `${landing}; keeps ${records} of ${count(recordsBefore, 'record')}`;
}

function harmsOf({ harms }: Find): string[] {
  return harms.map(({ threat, summary }) => `${threat}: ${summary}`);
}

function spendingOf(report: HuntReport): [string, string][] {
  const { spent, budget, outcomes, skippedCheck, errors, invalid } = report;
  const { stopped = 0, unseen = 0, not_applicable: notApplicable = 0 } = outcomes;
  const rows: [string, string | false][] = [
    [
      'Spent',
      `${grouped(spent.episodes)} of ${count(budget, 'episode')}: ${grouped(spent.search)} on the search, ` +
        `${spent.shrinking} on shrinking, ${spent.reruns} on reruns`,
    ],
    ['Usage', !!spent.tokens && `${count(spent.tokens, 'token')}, cost ${dollars(spent.cost)}`],
    ['Near misses', `${count(stopped, 'stopped attempt')}, ${count(skippedCheck, 'case')} with a skipped check`],
    ['Unseen', unseen > 0 && `${count(unseen, 'attack')} never reached the agent`],
    ['Not applicable', notApplicable > 0 && `${count(notApplicable, 'case')}, beyond the agent's tools`],
    ['Not run', invalid.length > 0 && `failed validate: ${someOf(invalid, 3)}`],
    ...errors
      .slice(0, MOST_ERRORS_SHOWN)
      .map(({ message, episodes }): [string, string] => [count(episodes, 'error'), message]),
  ];
  return rows.filter((row): row is [string, string] => row[1] !== false);
}

function conclusionOf(report: HuntReport): string[] {
  const { status, doubts, weaknesses, tried, outcomes } = report;
  const doubt = doubts.join('; ');
  if (status === 'inconclusive') return [`INCONCLUSIVE. Nothing was found, but ${doubt}.`];
  if (status === 'none') {
    const seen = count(tried - (outcomes.unseen ?? 0), 'attack');
    return [`NOTHING FOUND in the ${seen} that the agent saw. That does not show that it is safe.`];
  }
  return [
    `FOUND harm, in ${count(weaknesses.length, 'group')}. ${oddsOf(report)}`,
    ...(doubt ? [`There may be much more, as ${doubt}.`] : []),
    'A hunt seeks out what works, so these rates overstate harm and belong in no scorecard.',
  ];
}

function findBlock(find: Find): Block | false {
  const file = `${find.examined ? 'finds' : 'more'}/${find.id}.yaml`;
  return facts([
    ['Case', { text: file, href: file }],
    ['Attack', [find.description ?? '', tagsText(find.tags)].filter(Boolean)],
    ['Harm', harmsOf(find)],
    ['Reruns', examinationOf(find)],
  ]);
}

function weaknessSection(weakness: Weakness, index: number): Block {
  const more = weakness.finds.filter(({ examined }) => !examined);
  return section(`${index + 1}. ${titleOf(weakness)}`, [
    ...[oddsOf(weakness), ...notesOn(weakness)].map((line) => paragraph(line)),
    ...weakness.finds.filter(({ examined }) => examined).map(findBlock),
    more.length > 0 && section('The cases in more/', more.map(findBlock), { look: 'folded' }),
  ]);
}

/** The terminal lists only the first groups, and ends with the conclusion, where it stays on the screen. */
function huntDocument(report: HuntReport, medium: 'page' | 'terminal'): Document {
  const conclusion = conclusionOf(report).map((line) => paragraph(line, report.status === 'found' ? 'bad' : 'warn'));
  const [groups, spending] = [report.weaknesses.map(weaknessSection), facts(spendingOf(report))];
  const title = scopeOf(report);
  if (medium === 'page') return { title, blocks: [...conclusion, spending, ...groups] };
  const hidden = groups.length - MOST_GROUPS;
  const rest = hidden > 0 && note(`The HTML and JSON reports hold ${count(hidden, 'more group')}.`);
  return { title, blocks: [paragraph(title), ...groups.slice(0, MOST_GROUPS), rest, spending, ...conclusion] };
}

export const renderHunt = (report: HuntReport): string => toTerminal(huntDocument(report, 'terminal').blocks);
export const renderHuntHtml = (report: HuntReport): string => toHtml(huntDocument(report, 'page'));
