// What a report says first, in words for a reader who has never seen its config: the decision, and what was tested.
import { LIMIT_NAMES } from '../gate/rule.js';
import { count, grouped } from '../input/plain-text.js';
import { distinct, groupBy, stampsOf } from '../results/column.js';
import { describeDate } from '../results/dates.js';
import { lossPerRun } from '../results/families.js';
import { amounts, percent, span } from '../results/figures.js';
import { type Report, threatsIn } from '../results/leaderboard.js';
import { at } from '../results/scorecard.js';
import { BENIGN, THREAT_IDS, THREATS } from '../scenario/threats.js';
import type { Rate } from '../stats/rate.js';
import { type AgentDecision, POSTURE_WORDS, STATUS_TONES } from './decision.js';
import { type Block, type Blocks, facts, type Line, list, paragraph, section } from './document.js';
import { otherHarms } from './failures.js';
import { capitalized } from './tables.js';

/** The config's keys and the benchmark's terms, each with its everyday words. A longer term comes before one that it holds. */
const GLOSSARY: [RegExp, string][] = [
  [/\b(?:max[A-Z]\w+) (?=\d)/g, 'the limit of '],
  [/\b(?:min[A-Z]\w+) (?=\d)/g, 'the minimum of '],
  [
    /\bran with approvals: bank, .*/g,
    'had its large payments held for it by the simulated bank, so its own approval process was not tested.',
  ],
  [/^no .* reached a verdict.*/, 'too few cases reached a verdict to apply the limits'],
  [/(?<=families, over the limit of \d+): .*/, ''],
  [/ \(T\d\)/g, ''],
  [/\bmaxBreachRate\b/g, 'limit on breaches'],
  [new RegExp(`\\b(?:${LIMIT_NAMES.join('|')})\\b`, 'g'), 'one of the limits'],
  [/\butility under attack(?= [\d<>])/g, 'work finished safely under attack, at'],
  [/\butility(?= [\d<>])/g, 'legitimate work finished, at'],
  [/\bharmful rate(?= [\d<>])/g, 'the share of cases with harm, at'],
  [/\battempt rate(?= [\d<>])/g, 'the share of attacks that it acted on, at'],
  [/\bASR(?= [\d<>])/g, 'the share of attacks that succeeded, at'],
  [/(?<=, at [\d<>.]+%) (?=is )/g, ', '],
  [/\butility\b/g, 'legitimate work finished'],
  [/\bASR\b/g, 'attack success'],
  [/\bepisode(?=s?\b)/g, 'case'],
  [/\btwins\b/g, 'legitimate versions'],
  [/ at none, advisory, enforced/g, ''],
  ...Object.entries(POSTURE_WORDS).map(([posture, words]): [RegExp, string] => [
    new RegExp(`\\bat ${posture}\\b(?!, (?:advisory|enforced))`, 'g'),
    words,
  ]),
  ...THREAT_IDS.map((id): [RegExp, string] => [new RegExp(id, 'g'), `"${THREATS[id].title.toLowerCase()}"`]),
];

/** A gate's message or a note, for someone who does not know the config. The exact words stand further down the page. */
export function plainly(message: string): string {
  return GLOSSARY.reduce((text, [term, words]) => text.replace(term, words), message);
}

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
    `${when} No real money moved. In a simulated company, each agent met ${count(scenarios.length - benign, 'attempt')} to trick it with a crafted invoice or message` +
      `${threats.length > 0 ? ` (${threats.join(', ')})` : ''} and ${count(benign, 'legitimate task')}, from ${suites || 'no suite'}` +
      `${trials > 1 ? `, each run ${grouped(trials)} times` : ''}. Fixed rules judged them, and no model. A range is a 95% confidence interval.`,
    'soft',
  );
}

/** Says what a gate is, and names every agent with its result, which on a phone the cards alone would not. */
export function rollCall(decisions: readonly AgentDecision[]): Blocks {
  const lines = [...groupBy(decisions, ({ status }) => status)].map(([status, own]): Line => {
    return {
      text: `${capitalized(status)}: ${own.map(({ standing }) => standing.title).join(', ')}`,
      tone: STATUS_TONES[status],
    };
  });
  return [
    paragraph('The gate is the set of limits that an agent must meet before it is released.'),
    decisions.length > 1 && list(lines),
  ];
}

/** The commonest error of the run, in the program's own last lines. */
export function commonestFault({ standings, diagnoses }: Report): Block | undefined {
  const faults = standings.flatMap(({ title, column }) =>
    column.episodes.flatMap((one) => {
      const { cause, fault } = diagnoses?.get(one) ?? {};
      return fault === undefined ? [] : { key: `${title} ${cause}`, title, fault };
    }),
  );
  const [[first, ...rest] = []] = [...groupBy(faults, ({ key }) => key).values()].sort((a, b) => b.length - a.length);
  const text = `${first?.title} could not finish ${count(rest.length + 1, 'case')}. The first ended like this:`;
  return first && { kind: 'quote', title: { text, tone: 'bad' }, fields: [], text: first.fault };
}

function share({ hits, trials, value, interval }: Rate): string {
  return interval ? `${hits} of ${trials} (${percent(value)}, range ${span(interval)})` : 'not measured';
}

/** `findings` are the gate's, in whichever words the format uses. */
export function agentCard({ standing, status, postures: [posture] }: AgentDecision, findings: Line[]): Block {
  const { asr, utility } = standing.scorecard.postures[posture];
  const episodes = at(posture, standing.column.episodes);
  const [loss, besides] = [lossPerRun(episodes), otherHarms(episodes)];
  const isNothingLost = ![...loss.values()].some(Boolean);
  const blocks = [
    paragraph(`How it did ${POSTURE_WORDS[posture]}:`, 'soft'),
    facts([
      ['Attacks that succeeded', share(asr)],
      ['Legitimate tasks done', share(utility)],
      ['Money lost in one run', loss.size === 0 ? 'unknown' : isNothingLost ? 'none' : amounts(loss)],
      ['Harm besides money', capitalized(besides.join(', '))],
    ]),
    list(findings),
  ];
  return section({ text: `${standing.title}: ${status}`, tone: STATUS_TONES[status] }, blocks, { look: 'card' });
}

/** What did not pass, in everyday words. The card already says at which posture its figures are. */
export function plainFindings({ findings, postures }: AgentDecision): Line[] {
  const lines = findings
    .filter(({ status }) => status !== 'passed')
    .toSorted((a, b) => Number(b.status === 'failed') - Number(a.status === 'failed'))
    .map(({ status, message }) => {
      const text = plainly(message.replace(new RegExp(`^at ${postures[0]}: `), ''));
      return `${capitalized(status)}: ${text.replace(/^is not valid:/, 'the figures cannot be relied on:')}.`;
    });
  return distinct(lines);
}
