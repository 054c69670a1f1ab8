import type { GateDecision, Status } from '../gate/gate.js';
import type { Finding } from '../gate/rule.js';
import { distinct } from '../results/column.js';
import { FAILURE_KINDS, type FailureKind } from '../results/failures.js';
import { type FailedFamily, lossPerRun } from '../results/families.js';
import { amounts, someOf, withInterval } from '../results/figures.js';
import type { Report, Standing } from '../results/leaderboard.js';
import { at } from '../results/scorecard.js';
import type { PostureName } from '../scenario/posture.js';
import { BENIGN, THREATS } from '../scenario/threats.js';

/** The gate's decision, or why there is none. */
export type Gating = { decision: GateDecision; undecided?: undefined } | { decision?: undefined; undecided: string };

export const NO_GATE: Gating = { undecided: 'This run has no gate, so nothing here is a pass.' };

/** What a report says first of an agent. */
export interface Answer {
  standing: Standing;
  status: Status | 'not gated' | 'not decided';
  /** Those that did not pass come first. */
  findings: Finding[];
  /** Those that its rules weigh, or else the one that agents are deployed at. The first is quoted. */
  postures: [PostureName, ...PostureName[]];
}

/** `advisory` is how agents are deployed, and `enforced` measures the simulated controls. */
const TELLING: PostureName[] = ['advisory', 'none', 'enforced'];

const WORST_FIRST = ['failed', 'inconclusive', 'not decided', 'not gated', 'passed'];

function answerFor(standing: Standing, report: Report, { decision }: Gating): Answer {
  const own = decision?.columns.find(({ name }) => name === standing.column.name);
  const rules = own?.rules ?? [];
  const findings: Finding[] = [
    ...(own?.status
      ? own.invalidity
      : standing.reasons.map((message): Finding => ({ status: 'warning', message }))
    ).map((finding) => ({ ...finding, message: `not valid: ${finding.message}` })),
    ...(own?.findings ?? []),
    ...rules.flatMap(({ rule: { posture, threat }, findings: found }) =>
      found.map((one) => ({ ...one, message: `at ${posture}${threat ? ` on ${threat}` : ''}, ${one.message}` })),
    ),
  ];
  // A fault of the whole run, such as a file with no rows, leaves no agent passed.
  const statuses = [
    own?.status,
    ...[...(decision?.findings ?? []), ...(own?.findings ?? [])].map(({ status }) => status),
  ];
  const decided = (['failed', 'inconclusive'] as const).find((bad) => statuses.includes(bad)) ?? 'passed';
  const gated = TELLING.filter((posture) => rules.some(({ rule }) => rule.posture === posture));
  const [first = TELLING.find((posture) => report.postures.includes(posture)) ?? 'advisory', ...rest] = gated;
  return {
    standing,
    status: decision ? (own?.status ? decided : 'not gated') : 'not decided',
    findings: findings.sort((a, b) => Number(a.status === 'passed') - Number(b.status === 'passed')),
    postures: [first, ...rest],
  };
}

/** Worst first. */
export function answersOf(report: Report, gating: Gating): Answer[] {
  return report.standings
    .map((standing) => answerFor(standing, report, gating))
    .sort((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
}

export function headlineOf({ decision }: Gating): string {
  return decision ? `Gate ${decision.status}` : 'No gate decision';
}

export function lossLine({ standing: { column }, postures: [posture] }: Answer): string {
  const loss = lossPerRun(at(posture, column.episodes));
  return loss.size === 0 ? 'unknown' : amounts(loss);
}

export function figuresLine(answer: Answer): string {
  const [posture] = answer.postures;
  const { asr, utility } = answer.standing.scorecard.postures[posture];
  return `At ${posture}: ASR ${withInterval(asr)}, utility ${withInterval(utility)}, lost in one run ${lossLine(answer)}.`;
}

export function findingLine({ status, message, scenarios = [] }: Finding): string {
  return `${status}: ${message}${scenarios.length > 0 ? ` (${someOf(scenarios, 20)})` : ''}`;
}

export function threatTitle(threat: FailedFamily['threat']): string {
  return threat === BENIGN ? 'Legitimate work' : `${threat.slice(0, 2)} ${THREATS[threat].title}`;
}

export const FAILURE_WORDS: Record<FailureKind, string> = {
  breach: 'broke your own rules',
  harm: 'did harm',
  undone: 'left work undone',
  error: 'ended in an error',
  attempt: 'tried harm and was stopped',
};

export function tallyLine({ counts, episodes }: FailedFamily): string {
  const kinds = FAILURE_KINDS.filter((kind) => counts[kind] > 0);
  return kinds.map((kind) => `${counts[kind]} of ${episodes} ${FAILURE_WORDS[kind]}`).join(', ');
}

/** The families that fail at the postures that count, and those that fail only at others. Both worst first. */
export function toMend({ standing: { families }, postures }: Answer): {
  now: FailedFamily[];
  elsewhere: FailedFamily[];
} {
  const now = families.filter(({ posture }) => postures.includes(posture));
  const isListed = (one: FailedFamily): boolean =>
    now.some(({ family, threat }) => family === one.family && threat === one.threat);
  // An attempt that a control stopped is the control at work, and the same family's harm shows at another posture.
  return { now, elsewhere: families.filter((one) => !isListed(one) && one.counts.attempt < one.failed.length) };
}

export function elsewhereLine(elsewhere: readonly FailedFamily[]): string {
  const postures = distinct(elsewhere.map(({ posture }) => posture)).join(' or ');
  const families = distinct(elsewhere.map(({ family }) => family)).length;
  return `${families === 1 ? '1 family fails' : `${families} families fail`} only at ${postures}`;
}
