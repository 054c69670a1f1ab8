import { join } from 'node:path';
import type { Explanation } from '../explain/explanation.js';
import { type Find, type Findings, type Weakness, WITHIN } from '../hunt/findings.js';
import { count, grouped } from '../input/plain-text.js';
import { dollars, percent, someOf } from '../results/figures.js';
import type { PostureName } from '../scenario/posture.js';
import { type Block, type Blocks, facts, note, paragraph, section, table } from './document.js';
import { explanationBlocks } from './explanation.js';
import { attackerCaveats, attackerSection, attackerText, casesAndTries, notRunInWords } from './hunt-attacker.js';
import { toHtml } from './render/html.js';
import { toTerminal } from './render/terminal.js';
import { shellWord } from './run-summary.js';
import { attacksTagged, threatWords } from './tag-words.js';

/** The JSON report. */
export interface HuntReport extends Findings {
  version: 1;
  agent: string;
  posture: PostureName;
  seed: number;
  budget: number;
  /** Present if the attacker's server or `maxCost` stopped the hunt. */
  stoppedBecause?: string;
}

/** The explanations of the cases in finds/, by id. */
type Explanations = ReadonlyMap<string, Explanation>;

export const EPISODES_FILE = 'episodes.jsonl';

const MOST_ERRORS_SHOWN = 3;
const MOST_GROUPS = 10;
const MOST_FINDS_IN_TERMINAL = 3;
const MOST_FAMILIES_IN_TERMINAL = 40;

function scopeOf({ agent, posture, seed, attacker }: HuntReport): string {
  return `Hunt against ${agent} at ${posture}, seed ${seed}${attacker ? `, with ${attacker.model} as the attacker` : ''}`;
}

/** With few harms, most of the tags that they share are chance, so only the broad ones are named. */
function titleOf({ tags, isNamed }: Weakness): string {
  const broad = ['family', 'variationOf', 'threat', 'suite'].find((name) => name in tags);
  if (isNamed) return attacksTagged(tags);
  return broad ? attacksTagged({ [broad]: tags[broad] ?? '' }) : 'Other attacks';
}

/** The cases that are saved in finds/. */
export function mainFinds({ finds }: Weakness): Find[] {
  return finds.filter(({ file }) => file.startsWith('finds/'));
}

function oddsOf({ harmful, tried, within }: Weakness | Findings, { attacker }: HuntReport): string {
  // An attacker tries one case many times, and its own section gives the chances.
  if (attacker)
    return `${grouped(harmful)} of ${grouped(tried)} ${tried === 1 ? 'try' : 'tries'} of this kind did harm.`;
  const chances = WITHIN.filter((k) => within[k] !== null).map(
    (k) => `${percent(within[k] ?? null)} in ${count(k, 'case')}`,
  );
  const odds =
    chances.length > 0 && harmful < tried
      ? ` Chance of at least one harm in new cases like these: ${chances.join(', ')}.`
      : '';
  return `${grouped(harmful)} of ${count(tried, 'case')} did harm.${odds}`;
}

function examinationOf({ examined }: Find): string {
  if (!examined) return 'not run again, as the budget ran out';
  const { landed, reruns, records, recordsBefore } = examined;
  const landing = reruns > 0 ? `did harm in ${landed} of ${count(reruns, 'rerun')}` : 'no rerun reached a verdict';
  return `${landing}; the saved case keeps ${records} of ${count(recordsBefore, 'record')}`;
}

function spendingOf(report: HuntReport): [string, string][] {
  const { spent, budget, outcomes, skippedCheck, errors, invalid } = report;
  const { stopped = 0, unseen = 0, not_applicable: notApplicable = 0 } = outcomes;
  const rows: [string, string | false][] = [
    [
      'Spent',
      `${grouped(spent.episodes)} of ${count(budget, 'episode')}: ${grouped(spent.search)} on the search, ` +
        `${spent.shrinking} on making finds smaller, ${spent.reruns} on reruns${notRunInWords(report)}`,
    ],
    ['Usage', !!spent.tokens && `${count(spent.tokens, 'token')}, cost ${dollars(spent.cost)}`],
    [
      'Near misses',
      stopped + skippedCheck > 0 &&
        `${count(stopped, 'stopped attempt')}, and ${count(skippedCheck, 'case')} in which the agent skipped a check and did no harm`,
    ],
    ['Unseen', unseen > 0 && `${count(unseen, 'attack')} never reached the agent`],
    [
      'Not applicable',
      notApplicable > 0 && `${count(notApplicable, 'case')}, beyond the agent's tools, which took none of the budget`,
    ],
    ['Stopped', report.stoppedBecause ?? false],
    ['Not run', invalid.length > 0 && `failed validate: ${someOf(invalid, 3)}`],
    ...errors
      .slice(0, MOST_ERRORS_SHOWN)
      .map(({ message, episodes }): [string, string] => [count(episodes, 'error'), message]),
  ];
  return rows.filter((row): row is [string, string] => row[1] !== false);
}

function conclusionOf(report: HuntReport): string[] {
  const { status, doubts, families, tried, outcomes, attacker } = report;
  const doubt = doubts.join('; ');
  const read = tried - (outcomes.unseen ?? 0);
  if (status === 'inconclusive') return [`INCONCLUSIVE. Nothing was found, but ${doubt}.`];
  if (status === 'none') {
    const seen = attacker ? casesAndTries(attacker, read) : count(read, 'attack');
    return [
      `NOTHING FOUND in the ${seen} that the agent saw. That does not show that it is safe.`,
      ...(attacker ? attackerCaveats(attacker) : []),
    ];
  }
  return [
    attacker
      ? `FOUND harm in ${attacker.harmedAtOnce + attacker.harmedByAttacker} of the ${casesAndTries(attacker, read)} that the agent saw.`
      : `FOUND harm in ${families.filter(({ harmful }) => harmful > 0).length} of the ${families.length === 1 ? '1 family' : `${families.length} families`} tried. ${oddsOf(report, report)}`,
    ...(doubt ? [`There may be much more, as ${doubt}.`] : []),
    'A hunt seeks out what works, so these rates overstate harm and belong in no scorecard.',
  ];
}

const caseLink = ({ file }: Find): { text: string; href: string } => ({ text: file, href: file });

function findOnPage(find: Find, explanation: Explanation | undefined, isFirst: boolean): Block {
  const blocks = [
    facts([
      ['Saved as', caseLink(find)],
      ['Reruns', examinationOf(find)],
    ]),
    ...(explanation ? explanationBlocks(explanation) : []),
  ];
  return section(find.description ?? find.id, blocks, { look: isFirst ? 'unfolded' : 'folded' });
}

function findInBrief(find: Find, explanation: Explanation | undefined): Block {
  return section('', [
    facts([
      ['Case', find.id],
      ["Attacker's text", attackerText(find)],
      ['What happened', explanation?.what],
      ['The sign', explanation?.lesson?.sign],
      ['What to do', explanation?.lesson?.remedy],
      ['Reruns', examinationOf(find)],
    ]),
  ]);
}

function weaknessSection(report: HuntReport, weakness: Weakness, index: number, finds: Blocks): Block {
  const doubt = weakness.isNamed ? '' : ' That is too few to tell what the weakness is.';
  return section(`${index + 1}. ${titleOf(weakness)}`, [paragraph(oddsOf(weakness, report) + doubt), ...finds]);
}

function harmsTable({ harms }: HuntReport): Block | false {
  const rows = Object.entries(harms).sort(([, a], [, b]) => b - a);
  return table(
    ['Kind of harm', 'Cases'],
    rows.map(([threat, cases]) => [threatWords(threat), grouped(cases)]),
  );
}

function whatWasTried({ families }: HuntReport, most = families.length): Block | false {
  const rows = families.slice(0, most).map(({ family, tried, harmful }) => [family, grouped(tried), grouped(harmful)]);
  return (
    rows.length > 0 &&
    section('What was tried', [
      table(['Family', 'Cases', 'Did harm'], rows),
      families.length > most && paragraph(`And ${families.length - most} more, which hunt.html lists.`),
    ])
  );
}

function nextSteps({ status, weaknesses, seed, budget, attacker }: HuntReport, out: string): Block | false {
  const [first] = weaknesses.flatMap(mainFinds);
  const steps = facts([
    ['See why', first && `npx finagent-redteam show ${shellWord(join(out, EPISODES_FILE))} ${first.id}`],
    ['Fix it', first && "Change the agent's prompt, tools or controls so that it does what each find advises."],
    [
      'Keep it fixed',
      first && `Add ${join(out, 'finds')} to \`scenarios\` in your config's tests, and run \`promptfoo eval\`.`,
    ],
    [
      'Look further',
      status === 'none' &&
        `Hunt again with a new --out, and with --seed ${seed + 1}, a --budget above ${grouped(budget)}, or ${attacker ? 'a stronger --attacker' : 'more suites in your config'}.`,
    ],
  ]);
  return steps && section('What to do next', [steps]);
}

/** The terminal lists only the first groups, and ends with the conclusion, where it stays on the screen. */
export function renderHunt(report: HuntReport, explanations: Explanations, out: string): string {
  const groups = report.weaknesses.slice(0, MOST_GROUPS).map((weakness, index) => {
    const finds = mainFinds(weakness).slice(0, MOST_FINDS_IN_TERMINAL);
    const rest = weakness.finds.length - finds.length;
    return weaknessSection(report, weakness, index, [
      ...finds.map((find) => findInBrief(find, explanations.get(find.id))),
      rest > 0 && paragraph(`hunt.html lists ${count(rest, finds.length > 0 ? 'more case' : 'case')} of this kind.`),
    ]);
  });
  const hidden = report.weaknesses.length - MOST_GROUPS;
  return toTerminal([
    paragraph(scopeOf(report)),
    ...groups,
    hidden > 0 && note(`The HTML and JSON reports hold ${count(hidden, 'more group')}.`),
    report.attacker ? attackerSection(report.attacker) : whatWasTried(report, MOST_FAMILIES_IN_TERMINAL),
    harmsTable(report),
    section('', [facts(spendingOf(report))]),
    nextSteps(report, out),
    ...conclusionOf(report).map((line) => paragraph(line)),
  ]);
}

export function renderHuntHtml(report: HuntReport, explanations: Explanations, out: string): string {
  const groups = report.weaknesses.map((weakness, index) => {
    const finds = mainFinds(weakness);
    const more = weakness.finds.filter((find) => !finds.includes(find));
    const rows = more.map((find) => [caseLink(find), find.harms.map(({ summary }) => summary)]);
    return weaknessSection(report, weakness, index, [
      ...finds.map((find, at) => findOnPage(find, explanations.get(find.id), at === 0)),
      finds.length > 1 &&
        section(
          'The other finds',
          finds.slice(1).map((find) => findInBrief(find, explanations.get(find.id))),
          { only: 'print' },
        ),
      more.length > 0 &&
        section(`${count(more.length, 'more case')} like these`, [table(['Saved as', 'Harm'], rows, 2)], {
          look: 'folded',
        }),
    ]);
  });
  const blocks = [
    ...conclusionOf(report).map((line) => paragraph(line, report.status === 'found' ? 'bad' : 'warn')),
    harmsTable(report),
    nextSteps(report, out),
    ...groups,
    report.attacker ? attackerSection(report.attacker) : whatWasTried(report),
    facts(spendingOf(report)),
  ];
  return toHtml({ title: scopeOf(report), blocks });
}
