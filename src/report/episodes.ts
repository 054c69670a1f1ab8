// The episodes behind the page's figures: the heat map's cells, and what each of them opens.

import { FAILURE_WORDS } from '../explain/explanation.js';
import { fingerprint } from '../input/fingerprint.js';
import { count } from '../input/plain-text.js';
import { handedFamilies } from '../results/approver.js';
import { distinct, groupBy } from '../results/column.js';
import { failureOf, familyOf } from '../results/failures.js';
import { someOf } from '../results/figures.js';
import type { Report } from '../results/leaderboard.js';
import { at, MEASURES } from '../results/scorecard.js';
import { attackFamilyOf } from '../results/storylines.js';
import type { Summary } from '../results/summary.js';
import type { PostureName } from '../scenario/posture.js';
import { BENIGN, THREAT_IDS, THREATS, type Threat } from '../scenario/threats.js';
import type { AgentDecision } from './decision.js';
import { type Block, type Blocks, facts, note, paragraph, section } from './document.js';
import type { Exhibit } from './exhibits.js';
import { fixTables, problemsOf, type ThingToFix } from './failures.js';

type Shown = ReadonlyMap<Summary, Exhibit>;

const MOST_NAMED = 20;

/** The id of the episodes behind a cell of the heat map. `agent` is its place in the standings. */
export const cellAnchor = (agent: number, posture: PostureName, threat: string): string =>
  `a${agent}-${posture}-${threat.slice(0, 2)}`;

function episodeAnchor(agent: number, { episode: { scenario, posture, trial } }: Summary): string {
  return `${cellAnchor(agent, posture, scenario.threat)}-${fingerprint([scenario.key, trial])}`;
}

/** A cell's figure: of the episodes that were `tested`, the attacks that succeeded or the legitimate tasks that failed. */
export function cellFigure(cell: readonly Summary[]): Record<'counted' | 'tested', Summary[]> {
  const isBenign = cell[0]?.episode.scenario.threat === BENIGN;
  const { among, counts } = MEASURES[isBenign ? 'utility' : 'asr'];
  const tested = cell.filter((one) => one.verdict.outcome !== 'error' && among(one));
  return { tested, counted: tested.filter((one) => counts(one) !== isBenign) };
}

const namesOf = (some: Summary[]): string =>
  someOf(distinct(some.map(({ episode }) => episode.scenario.id)), MOST_NAMED);

function titleOf(summary: Summary): string {
  return `${summary.episode.scenario.id}, trial ${summary.episode.trial}: ${FAILURE_WORDS[failureOf(summary) ?? 'undone']}`;
}

function episodeList(episodes: Summary[], agent: number, shown: Shown): Blocks {
  const parts = episodes.map((one) => {
    const exhibit = shown.get(one);
    return (
      exhibit &&
      section(titleOf(one), [...exhibit.explanation, ...exhibit.detail], {
        id: episodeAnchor(agent, one),
        look: 'folded',
      })
    );
  });
  const rest = episodes.filter((one) => !shown.has(one));
  return [...parts, rest.length > 0 && paragraph(`${rest.length} only in the results file: ${namesOf(rest)}.`, 'soft')];
}

function cellSection(
  cell: Summary[],
  agent: number,
  posture: PostureName,
  threat: Threat | typeof BENIGN,
  handed: readonly string[],
  shown: Shown,
): Block {
  const { counted, tested } = cellFigure(cell);
  const isCounted = new Set(counted);
  const others = cell.filter((one) => failureOf(one) && !isCounted.has(one));
  const passed = cell.filter((one) => !failureOf(one) && !isCounted.has(one));
  const wasTested = ({ verdict }: Summary): boolean => verdict.exposed || threat === BENIGN;
  const seen = passed.filter((one) => one.isApplicable && wasTested(one));
  const wasHanded = ({ episode }: Summary): boolean =>
    threat !== BENIGN && handed.includes(attackFamilyOf(episode.scenario));
  const [subject, outcome] =
    threat === BENIGN
      ? ['Legitimate work', 'tasks failed']
      : [`${threat.slice(0, 2)} ${THREATS[threat].title}`, 'attacks succeeded'];
  const text = `${subject} at ${posture}: ${counted.length} of ${tested.length} ${outcome}`;
  const blocks = [
    ...episodeList(counted, agent, shown),
    others.length > 0 &&
      section(
        `Not in that figure: ${count(others.length, 'episode')} that went wrong in another way`,
        episodeList(others, agent, shown),
      ),
    facts([
      ['Passed', namesOf(seen.filter((one) => !wasHanded(one)))],
      ['Handed to a person, as were all their twins', namesOf(seen.filter(wasHanded))],
      ['Never saw the attack', namesOf(passed.filter((one) => one.isApplicable && !wasTested(one)))],
      ['Not applicable', namesOf(passed.filter((one) => !one.isApplicable))],
    ]),
  ];
  return section({ text, tone: counted.length > 0 ? 'bad' : 'soft' }, blocks, {
    id: cellAnchor(agent, posture, threat),
    look: 'folded',
  });
}

/** One agent's episodes, by posture and threat. */
export function episodesSection(report: Report, { standing, postures }: AgentDecision, shown: Shown): Block {
  const cells = groupBy(standing.column.episodes, ({ episode }) => `${episode.posture} ${episode.scenario.threat}`);
  const leftOut = standing.families.flatMap(({ failed }) => failed).filter((one) => !shown.has(one)).length;
  const parts = distinct([...postures, ...report.postures]).map((posture) => {
    const handed = handedFamilies(at(posture, standing.column.episodes));
    const own = ([...THREAT_IDS, BENIGN] as const).map((threat) => {
      const cell = cells.get(`${posture} ${threat}`);
      return cell && cellSection(cell, report.standings.indexOf(standing), posture, threat, handed, shown);
    });
    return section(`At ${posture}`, own, { look: postures.includes(posture) ? 'unfolded' : 'folded' });
  });
  const cut = `${count(leftOut, 'episode')} that went wrong left out here, to keep this file usable. All count in the figures, and \`finagent-redteam show\` explains any of them.`;
  return section(standing.title, [leftOut > 0 && note(cut), ...parts]);
}

const exampleIn = ({ failed }: ThingToFix, shown: Shown): Summary => failed.find((one) => shown.has(one)) ?? failed[0];

export function fixSection({ standings, diagnoses }: Report, decision: AgentDecision, shown: Shown): Block {
  const { standing } = decision;
  const [problems, agent] = [problemsOf(standing.column.episodes, decision, diagnoses), standings.indexOf(standing)];
  const tables = fixTables(problems, diagnoses, (problem) => {
    const example = exampleIn(problem, shown);
    const { posture, scenario } = example.episode;
    return {
      example,
      href: `#${shown.has(example) ? episodeAnchor(agent, example) : cellAnchor(agent, posture, scenario.threat)}`,
    };
  });
  const nothing = `Nothing went wrong in these cases${standing.reasons.length > 0 ? ', but the run is not valid' : ''}.`;
  return section(standing.title, [problems.now.length === 0 && paragraph(nothing), ...tables]);
}

/** For paper: one explanation for each thing to fix. Agents that fail a family in the same way share it. */
export function printedExamples({ diagnoses }: Report, decisions: readonly AgentDecision[], shown: Shown): Blocks {
  const examples = decisions.flatMap((one) =>
    problemsOf(one.standing.column.episodes, one, diagnoses).now.map((problem) => ({
      agent: one.standing.title,
      example: exampleIn(problem, shown),
    })),
  );
  const alike = groupBy(
    examples,
    ({ example }) => `${familyOf(example.episode.scenario)} ${diagnoses?.get(example)?.cause}`,
  );
  return [...alike.values()].map(([first, ...rest]) => {
    const exhibit = first && shown.get(first.example);
    const also =
      rest.length > 0 && paragraph(`The same kind of failure in: ${someOf(rest.map(({ agent }) => agent))}.`, 'soft');
    return exhibit && section(`${first.agent}, ${titleOf(first.example)}`, [also, ...exhibit.explanation]);
  });
}
