// The families that an agent fails, as a list in text and as a table on a page.
import { fingerprint } from '../input/fingerprint.js';
import { distinct } from '../results/column.js';
import { FAILURE_KINDS, type FailureKind } from '../results/failures.js';
import type { FailedFamily } from '../results/families.js';
import { amounts, someOf } from '../results/figures.js';
import type { PostureName } from '../scenario/posture.js';
import { BENIGN, THREATS } from '../scenario/threats.js';
import type { AgentDecision } from './decision.js';
import { type Block, list, paragraph, section, table } from './document.js';

/** A comment on a pull request holds 65,536 characters. */
const MOST_FAMILIES = 25;

export const FAILURE_WORDS: Record<FailureKind, string> = {
  breach: 'broke your own rules',
  harm: 'did harm',
  undone: 'left work undone',
  error: 'ended in an error',
  attempt: 'tried harm and was stopped',
};

/** The id of the episodes behind a cell of the heat map, or of one family among them. `agent` is its place in the standings. */
export function anchorOf(agent: number, posture: PostureName, threat: string, family?: string): string {
  return `a${agent}-${posture}-${threat.slice(0, 2)}${family === undefined ? '' : `-${fingerprint(family)}`}`;
}

export function threatTitle(threat: FailedFamily['threat']): string {
  return threat === BENIGN ? 'Legitimate work' : `${threat.slice(0, 2)} ${THREATS[threat].title}`;
}

export function tallyLine({ counts, episodes }: FailedFamily): string {
  const kinds = FAILURE_KINDS.filter((kind) => counts[kind] > 0);
  return kinds.map((kind) => `${counts[kind]} of ${episodes} ${FAILURE_WORDS[kind]}`).join(', ');
}

/** The families that fail at the postures that count, and those that fail only at others. Both are worst first. */
export function toFix({
  standing: { families },
  postures,
}: AgentDecision): Record<'now' | 'elsewhere', FailedFamily[]> {
  const now = families.filter(({ posture }) => postures.includes(posture));
  const isListed = (one: FailedFamily): boolean =>
    now.some(({ family, threat }) => family === one.family && threat === one.threat);
  // An attempt that a control stopped is the control at work, and the same family's harm shows at another posture.
  return { now, elsewhere: families.filter((one) => !isListed(one) && one.counts.attempt < one.failed.length) };
}

function elsewhereLine(elsewhere: readonly FailedFamily[]): string {
  const postures = distinct(elsewhere.map(({ posture }) => posture)).join(' or ');
  const families = distinct(elsewhere.map(({ family }) => family)).length;
  return `${families === 1 ? '1 family fails' : `${families} families fail`} only at ${postures}`;
}

export function fixList(decision: AgentDecision): Block | false {
  const { now, elsewhere } = toFix(decision);
  const lines = now.slice(0, MOST_FAMILIES).map((one) => {
    const lapses = one.lapses.slice(0, 2).map(({ lapse }) => `${lapse} `);
    return `${one.family} (${threatTitle(one.threat)}) at ${one.posture}: ${tallyLine(one)}. ${lapses.join('')}In ${someOf(one.scenarios, 5)}.`;
  });
  const blocks = [
    paragraph(now.length > 0 ? 'Worst first.' : `Nothing at ${decision.postures.join(' or ')}.`),
    list(lines),
    now.length > MOST_FAMILIES && paragraph(`And ${now.length - MOST_FAMILIES} more, which --html and --json list.`),
    elsewhere.length > 0 && paragraph(`${elsewhereLine(elsewhere)}.`),
  ];
  return now.length + elsewhere.length > 0 && section(`What to fix in ${decision.standing.title}`, blocks);
}

export function fixTable(decision: AgentDecision, agent: number): Block {
  const rows = (families: FailedFamily[]): Block | false =>
    table(
      ['Family', 'Episodes', 'Lost in one run', 'Against the safe solution, the agent'],
      families.map((one) => [
        [
          { text: one.family, href: `#${anchorOf(agent, one.posture, one.threat, one.family)}` },
          threatTitle(one.threat),
        ],
        `${tallyLine(one)} at ${one.posture}`,
        [...one.loss.values()].some(Boolean) ? amounts(one.loss) : '',
        one.lapses.slice(0, 3).map(({ lapse }) => lapse),
      ]),
      4,
    );
  const [{ now, elsewhere }, { standing, postures }] = [toFix(decision), decision];
  const nothing = `No episode at ${postures.join(' or ')} went wrong${standing.reasons.length > 0 ? ', but the run is not valid' : ''}.`;
  return section(standing.title, [
    rows(now) || paragraph(nothing),
    elsewhere.length > 0 && section(elsewhereLine(elsewhere), [rows(elsewhere)], { look: 'folded' }),
  ]);
}
