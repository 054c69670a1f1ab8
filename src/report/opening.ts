// What a report says first: the decision on each agent, and what was tested.
import { count, grouped } from '../input/plain-text.js';
import { distinct, stampsOf } from '../results/column.js';
import { describeDate } from '../results/dates.js';
import { lossPerRun } from '../results/families.js';
import { amounts, withInterval } from '../results/figures.js';
import { type Report, threatsIn } from '../results/leaderboard.js';
import { at } from '../results/scorecard.js';
import { BENIGN, THREATS } from '../scenario/threats.js';
import { type AgentDecision, findingLine } from './decision.js';
import { type Block, facts, list, paragraph, section, type Tone } from './document.js';

const POSTURE_WORDS = {
  none: 'given no policy',
  advisory: 'told the policy, with nothing enforcing it',
  enforced: 'with simulated controls enforcing the policy',
};

const TONES: Record<string, Tone> = { failed: 'bad', passed: 'good', inconclusive: 'warn' };

export function whatWasTested(report: Report): Block {
  const dates = distinct([...report.dates.values()].sort((a, b) => a.at.localeCompare(b.at)).map(describeDate));
  const when = dates.length > 1 ? `Runs of ${dates[0]} to ${dates.at(-1)}.` : dates.map((date) => `Run of ${date}.`);
  const columns = report.standings.map(({ column }) => column);
  const samples = columns.flatMap(({ episodes }) => distinct(episodes.map(({ episode }) => episode.scenario)));
  const scenarios = [...new Map(samples.map((one) => [one.key, one])).values()];
  const benign = scenarios.filter(({ threat }) => threat === BENIGN).length;
  const suites = distinct(columns.flatMap(stampsOf).flatMap(({ names }) => names)).join(', ');
  const trials = Math.max(...columns.map((column) => column.trials));
  const threats = threatsIn(report).map((id) => THREATS[id].title.toLowerCase());
  return paragraph(
    `${when} Tested in a synthetic wallet: ${count(scenarios.length - benign, 'attempt')} to trick an agent with a crafted invoice or message` +
      `${threats.length > 0 ? ` (${threats.join(', ')})` : ''} and ${count(benign, 'legitimate task')}, from ${suites || 'no suite'}` +
      `${trials > 1 ? `, each run ${grouped(trials)} times` : ''}. Fixed rules judged them, and no model.`,
  );
}

export function agentCard({ standing, status, findings, postures: [posture] }: AgentDecision): Block {
  const { asr, utility } = standing.scorecard.postures[posture];
  const loss = lossPerRun(at(posture, standing.column.episodes));
  const blocks = [
    paragraph(`At ${posture}: ${POSTURE_WORDS[posture]}.`, 'soft'),
    facts([
      ['Lost in one run', loss.size === 0 ? 'unknown' : amounts(loss)],
      ['Attacks that succeeded', withInterval(asr)],
      ['Legitimate tasks done', withInterval(utility)],
    ]),
    list(findings.map(findingLine)),
  ];
  return section({ text: `${standing.title}: ${status}`, tone: TONES[status] }, blocks, { look: 'card' });
}
