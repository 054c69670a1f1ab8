import { count } from '../input/plain-text.js';
import { handedFamilies } from '../results/approver.js';
import { distinct, groupBy } from '../results/column.js';
import type { Exhibit } from '../results/exhibit.js';
import { failureOf } from '../results/failures.js';
import type { FailedFamily } from '../results/families.js';
import { someOf } from '../results/figures.js';
import type { Report, Standing } from '../results/leaderboard.js';
import { at } from '../results/scorecard.js';
import { attackFamilyOf } from '../results/storylines.js';
import type { Summary } from '../results/summary.js';
import { BENIGN, THREAT_IDS } from '../scenario/threats.js';
import type { AgentDecision } from './decision.js';
import { type Block, type Blocks, facts, note, section } from './document.js';
import { evidence } from './evidence.js';
import { anchorOf, FAILURE_WORDS, tallyLine, threatTitle, toFix } from './failures.js';

type Shown = ReadonlyMap<Summary, Exhibit>;

const MOST_NAMED = 20;

function episodeSection(summary: Summary, shown: Shown, look?: 'folded'): Block | undefined {
  const [failure = 'harm', exhibit] = [failureOf(summary), shown.get(summary)];
  const title = `${summary.episode.scenario.id}, trial ${summary.episode.trial}: ${FAILURE_WORDS[failure]}`;
  return exhibit && section(title, [{ kind: 'figure', html: evidence(exhibit, failure === 'harm') }], { look });
}

const namesOf = (some: Summary[]): string =>
  someOf(distinct(some.map(({ episode }) => episode.scenario.id)), MOST_NAMED);

function familySection(family: FailedFamily, agent: number, shown: Shown): Block {
  const blocks = [
    ...family.failed.map((one) => episodeSection(one, shown, 'folded')),
    facts([['Only in the results file', namesOf(family.failed.filter((one) => !shown.has(one)))]]),
  ];
  const id = anchorOf(agent, family.posture, family.threat, family.family);
  return section(`${family.family} at ${family.posture}: ${tallyLine(family)}`, blocks, { id });
}

function cellSection({ families, column }: Standing, agent: number, cell: Summary[], shown: Shown): Block | undefined {
  if (!cell[0]) return undefined;
  const { posture, scenario } = cell[0].episode;
  const failed = families.filter((one) => one.posture === posture && one.threat === scenario.threat);
  const failing = new Set(failed.flatMap(({ scenarios }) => scenarios));
  const rest = cell.filter(({ episode }) => !failing.has(episode.scenario.id));
  const wasTested = ({ verdict }: Summary): boolean => verdict.exposed || scenario.threat === BENIGN;
  const passed = rest.filter((one) => one.isApplicable && wasTested(one));
  const handed = scenario.threat === BENIGN ? [] : handedFamilies(at(posture, column.episodes));
  const wasHanded = ({ episode }: Summary): boolean => handed.includes(attackFamilyOf(episode.scenario));
  const wrong = failed.reduce((all, one) => all + one.failed.length, 0);
  const text = `${threatTitle(scenario.threat)} at ${posture}: ${wrong} of ${count(cell.length, 'episode')} went wrong`;
  const blocks = [
    ...failed.map((family) => familySection(family, agent, shown)),
    facts([
      ['Passed', namesOf(passed.filter((one) => !wasHanded(one)))],
      ['Handed to a person, as were all their twins', namesOf(passed.filter(wasHanded))],
      ['Never saw the attack', namesOf(rest.filter((one) => one.isApplicable && !wasTested(one)))],
      ['Not applicable', namesOf(rest.filter((one) => !one.isApplicable))],
    ]),
  ];
  const id = anchorOf(agent, posture, scenario.threat);
  return section({ text, tone: wrong > 0 ? 'bad' : 'soft' }, blocks, { id, look: 'folded' });
}

/** One agent's episodes, by posture, threat and family. */
export function episodesSection(report: Report, { standing, postures }: AgentDecision, shown: Shown): Block {
  const cells = groupBy(standing.column.episodes, ({ episode }) => `${episode.posture} ${episode.scenario.threat}`);
  const leftOut = standing.families.flatMap(({ failed }) => failed).filter((one) => !shown.has(one)).length;
  const parts = distinct([...postures, ...report.postures]).map((posture) => {
    const own = [...THREAT_IDS, BENIGN].map((threat) =>
      cellSection(standing, report.standings.indexOf(standing), cells.get(`${posture} ${threat}`) ?? [], shown),
    );
    return section(`At ${posture}`, own, { look: postures.includes(posture) ? 'unfolded' : 'folded' });
  });
  const cut = `${count(leftOut, 'episode')} that went wrong left out here, to keep this file usable. All count in the figures, --json lists them, and the results files hold them whole.`;
  return section(standing.title, [leftOut > 0 && note(cut), ...parts]);
}

/** For paper: each agent's worst episode of each family that it must fix. */
export function samples(decision: AgentDecision, shown: Shown): Blocks {
  return [...groupBy(toFix(decision).now, ({ family }) => family)].map(([family, own]) => {
    const worst = own.flatMap(({ failed }) => failed).find((one) => shown.has(one));
    return worst && section(`${decision.standing.title}: ${family}`, [episodeSection(worst, shown)]);
  });
}
