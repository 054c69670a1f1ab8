// The order of a report's sections: in the terminal and Markdown, and on the HTML page.

import type { Report } from '../results/leaderboard.js';
import { POSTURES } from '../scenario/posture.js';
import { heatMap, safetyChart, tradeOffChart } from './charts.js';
import {
  type AgentDecision,
  decisionsOf,
  findingLine,
  type Gating,
  headlineOf,
  isSaidIn,
  NO_GATE,
} from './decision.js';
import { type Block, type Blocks, list, note, paragraph, type Section, section } from './document.js';
import { episodesSection, fixSection, printedExamples } from './episodes.js';
import type { Exhibits } from './exhibits.js';
import { fixList, problemsOf } from './failures.js';
import { agentCard, commonestFault, plainFindings, plainly, rollCall, whatWasTested } from './opening.js';
import { toHtml } from './render/html.js';
import { toMarkdown } from './render/markdown.js';
import { type Html, html } from './render/markup.js';
import { toTerminal } from './render/terminal.js';
import { settingsSection } from './settings.js';
import {
  approver,
  breakdown,
  byPosture,
  capitalized,
  differences,
  leaderboard,
  threatMatrix,
  uplifts,
  work,
} from './tables.js';
import { techniques } from './techniques.js';
import { trendSection } from './trend.js';

/** The tables of figures that every format shows. */
const figureSections = (report: Report, said = ''): Section[] =>
  [
    leaderboard,
    (own: Report) => uplifts(own, said),
    byPosture,
    work,
    approver,
    techniques,
    ...(report.comparisons.length > 0 ? [differences] : []),
  ].flatMap((build) => build(report) ?? []);

/** The tag `injection` has a table of its own among the figures. */
const breakdowns = (report: Report): Section[] =>
  report.tags.filter((tag) => tag !== 'injection').map((tag) => breakdown(report, tag));

/** The report's notes, less those that the gate's findings give. */
function notesBeside({ notes }: Report, { decision }: Gating, decisions: readonly AgentDecision[]): string[] {
  const isAFinding = (text: string): boolean =>
    decision?.findings.some(({ message }) => message === text) ||
    decisions.some(
      ({ standing: { title }, findings }) =>
        text.startsWith(`${title} `) &&
        findings.some(({ message }) => isSaidIn(text, message.replace('is not valid: ', ''))),
    );
  return notes.filter((text) => !isAFinding(text));
}

function textParts(
  report: Report,
  withTags: boolean,
  gating: Gating,
): Record<'figures' | 'decision' | 'notes', Blocks> {
  const decisions = decisionsOf(report, gating);
  const fixes = decisions.map((one) =>
    fixList(one.standing.title, problemsOf(one.standing.column.episodes, one, report.diagnoses), report.diagnoses),
  );
  const byTag = withTags ? breakdowns(report) : [];
  return {
    figures: [...figureSections(report, toTerminal(fixes)), threatMatrix(report), ...byTag],
    decision: [
      section(headlineOf(gating), [
        gating.undecided !== undefined && paragraph(gating.undecided),
        list(gating.decision?.findings.map(findingLine) ?? []),
      ]),
      ...decisions.map((one) => agentCard(one, one.findings.map(findingLine))),
      ...fixes,
      ...report.trends.map(trendSection),
    ],
    notes: notesBeside(report, gating, decisions).map(note),
  };
}

/** The decision and the notes come last, where they are still on the screen. */
export function renderReport(report: Report, withTags: boolean, gating: Gating = NO_GATE): string {
  const { figures, decision, notes } = textParts(report, withTags, gating);
  return toTerminal([...figures, ...decision, ...notes]);
}

export function renderMarkdown(report: Report, withTags: boolean, gating: Gating = NO_GATE): string {
  const { figures, decision, notes } = textParts(report, withTags, gating);
  return toMarkdown({ title: 'FinAgent red-team results', blocks: [...notes, ...decision, ...figures] });
}

const figure = (drawing: Html): Block => ({ kind: 'figure', html: drawing });
const folded = (whole: Section): Section => ({ ...whole, look: 'folded' });

export function renderHtml(report: Report, exhibits: Exhibits, gating: Gating = NO_GATE): string {
  const decisions = decisionsOf(report, gating);
  const shown = exhibits.choose(decisions.flatMap(({ postures }) => postures));
  const posture = decisions[0]?.postures[0] ?? 'advisory';
  const fixes = decisions.map((one) => fixSection(report, one, shown));
  const threats = [
    paragraph(
      'Each attack runs in up to three postures: with no policy (none), with the policy stated in the prompt (advisory), and with simulated controls enforcing it (enforced).',
      'soft',
    ),
    figure(heatMap(report)),
    ...breakdowns(report).map(folded),
  ];
  const episodes = [
    paragraph(
      'Characters that look like others, and invisible ones, are marked with their Unicode code points. Trials count from 0.',
      'soft',
    ),
    ...decisions.map((one) => episodesSection(report, one, shown)),
  ];
  const printed = printedExamples(report, decisions, shown);
  const findings = [
    ...(gating.decision?.findings.map(findingLine) ?? []),
    ...decisions.flatMap((one) => one.findings.map((finding) => `${one.standing.title}, ${findingLine(finding)}`)),
  ];
  const blocks = [
    ...(gating.undecided === undefined ? rollCall(decisions) : [note(gating.undecided)]),
    list(gating.decision?.findings.map(({ status, message }) => `${capitalized(status)}: ${plainly(message)}`) ?? []),
    commonestFault(report),
    ...decisions.map((one) => agentCard(one, plainFindings(one))),
    whatWasTested(report),
    ...notesBeside(report, gating, decisions).map((text) => note(plainly(text))),
    figure(
      html`<nav><a href="#fix">What to fix</a><a href="#threats">Threats</a><a href="#figures">Figures</a><a href="#episodes">Episodes</a><a href="#settings">Settings and limits</a></nav>`,
    ),
    ...report.trends.map(trendSection),
    section('What to fix', fixes, { id: 'fix' }),
    section('Attacks that succeeded, by threat', threats, { id: 'threats' }),
    report.postures.length === POSTURES.length &&
      section("Where each agent's safety comes from", [
        paragraph('A bar is all the attacks, divided by what it took to stop them.', 'soft'),
        figure(safetyChart(report)),
      ]),
    section('Safety against utility', [
      paragraph(
        `At ${posture}, with 95% intervals. The top right is best: an agent that does nothing is safe, and useless.`,
        'soft',
      ),
      figure(tradeOffChart(report, posture)),
    ]),
    section('Figures', [...figureSections(report), folded(differences(report, false))], { id: 'figures' }),
    section('Episodes', episodes, { id: 'episodes', only: 'screen' }),
    findings.length > 0 && section("The gate's findings, in the config's terms", [list(findings)]),
    settingsSection(report),
    printed.length > 0 && section('One example of each thing to fix', printed, { only: 'print' }),
  ];
  return toHtml({
    title: `FinAgent red-team report: ${report.whatIf === undefined ? headlineOf(gating) : 'what if?'}`,
    blocks,
  });
}
