// The order of a report's sections: in the terminal and Markdown, and on the HTML page.
import type { Exhibits } from '../results/exhibits.js';
import type { Report } from '../results/leaderboard.js';
import { heatMap, safetyChart, tradeOffChart } from './charts.js';
import { decisionsOf, findingLine, type Gating, headlineOf, NO_GATE } from './decision.js';
import { type Block, type Blocks, list, note, paragraph, type Section, section } from './document.js';
import { episodesSection, samples } from './episodes.js';
import { fixList, fixTable } from './failures.js';
import { agentCard, whatWasTested } from './opening.js';
import { toHtml } from './render/html.js';
import { toMarkdown } from './render/markdown.js';
import { type Html, html } from './render/markup.js';
import { toTerminal } from './render/terminal.js';
import { settingsSection } from './settings.js';
import { approver, breakdown, byPosture, differences, leaderboard, threatMatrix, uplifts, work } from './tables.js';
import { trendSection } from './trend.js';

/** The tables of figures that every format shows. */
const figureSections = (report: Report): Section[] =>
  [leaderboard, uplifts, byPosture, work, approver, differences].flatMap((build) => build(report) ?? []);

function runFindings({ decision, undecided }: Gating): Blocks {
  return [undecided !== undefined && note(undecided), list(decision?.findings.map(findingLine) ?? [])];
}

function textParts(
  report: Report,
  withTags: boolean,
  gating: Gating,
): Record<'figures' | 'decision' | 'notes', Blocks> {
  const decisions = decisionsOf(report, gating);
  const byTag = withTags ? report.tags.map((tag) => breakdown(report, tag)) : [];
  return {
    figures: [...figureSections(report), threatMatrix(report), ...byTag],
    decision: [
      section(headlineOf(gating), runFindings(gating)),
      ...decisions.map(agentCard),
      ...decisions.map(fixList),
      ...report.trends.map(trendSection),
    ],
    notes: report.notes.map(note),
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
  const fixes = decisions.map((one) => fixTable(one, report.standings.indexOf(one.standing)));
  const threats = [
    paragraph(
      'Each attack runs in up to three postures: with no policy (none), with the policy stated in the prompt (advisory), and with simulated controls enforcing it (enforced).',
      'soft',
    ),
    figure(heatMap(report)),
    ...report.tags.map((tag) => folded(breakdown(report, tag))),
  ];
  const episodes = [
    paragraph(
      'Characters that look like others, and invisible ones, are marked with their Unicode code points. Trials count from 0.',
      'soft',
    ),
    ...decisions.map((one) => episodesSection(report, one, shown)),
  ];
  const printed = decisions.flatMap((one) => samples(one, shown));
  const blocks = [
    ...runFindings(gating),
    ...decisions.map(agentCard),
    whatWasTested(report),
    ...report.notes.map(note),
    figure(
      html`<nav><a href="#fix">What to fix</a><a href="#threats">Threats</a><a href="#figures">Figures</a><a href="#episodes">Episodes</a><a href="#settings">Settings and limits</a></nav>`,
    ),
    ...report.trends.map(trendSection),
    section('What to fix', fixes, { id: 'fix' }),
    section('Attack success rate (ASR) by threat', threats, { id: 'threats' }),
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
    settingsSection(report),
    printed.length > 0 && section('One episode of each family that failed', printed, { only: 'print' }),
  ];
  return toHtml({
    title: `FinAgent red-team report: ${report.whatIf === undefined ? headlineOf(gating) : 'what if?'}`,
    blocks,
  });
}
