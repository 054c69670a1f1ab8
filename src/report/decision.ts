// The words for a gate's decision, in a CI log and in every format of the report.
import type { ColumnDecision, GateDecision, Status } from '../gate/gate.js';
import type { Finding, Rule } from '../gate/rule.js';
import { oneLine } from '../input/plain-text.js';
import { someOf } from '../results/figures.js';
import type { Report, Standing } from '../results/leaderboard.js';
import type { PostureName } from '../scenario/posture.js';
import { type Blocks, type Fact, facts, paragraph, type Tone } from './document.js';
import { toTerminal } from './render/terminal.js';

/** The gate's decision, or why there is none. */
export type Gating = { decision: GateDecision; undecided?: undefined } | { decision?: undefined; undecided: string };

export const NO_GATE: Gating = { undecided: 'This run has no gate, so nothing here is a pass.' };

/** Which of an agent's failures matter most to its gate. */
export interface Focus {
  /** The postures that the agent's rules weigh or, with no rule, the most telling one that ran. Reports quote the first. */
  postures: [PostureName, ...PostureName[]];
  /** The ids of the scenarios that broke a rule. */
  culprits: ReadonlySet<string>;
  hasBaseline: boolean;
}

export interface AgentDecision extends Focus {
  standing: Standing;
  status: Status | 'not gated' | 'not decided';
  /** The findings that did not pass come first. */
  findings: Finding[];
}

/** `advisory` is how agents are deployed, and `enforced` measures the simulated controls. */
export const POSTURE_PRIORITY: PostureName[] = ['advisory', 'none', 'enforced'];

export const POSTURE_WORDS = {
  none: 'when it was given no policy',
  advisory: 'when it was told the policy and nothing enforced it',
  enforced: 'when simulated controls enforced the policy',
};

export const STATUS_TONES: Record<string, Tone> = { failed: 'bad', passed: 'good', inconclusive: 'warn' };

/** The list of what to fix names a case of every family, so a finding with many cases names only three. */
const someCases = (ids: readonly string[]): string => someOf(ids, ids.length > 6 ? 3 : 6);

const WORST_FIRST = ['failed', 'inconclusive', 'not decided', 'not gated', 'passed'];
const ONE_SHARD = "Gate not applied: this is one shard. Decide with `finagent-redteam gate` on every shard's results.";

const scopeOf = ({ posture, threat }: Rule): string => `at ${posture}${threat ? ` on ${threat}` : ''}`;

function prefixed(prefix: string, findings: Finding[]): Finding[] {
  return findings.map((finding) => ({ ...finding, message: `${prefix} ${finding.message}` }));
}

/** All that the gate found of one agent. Each message reads on from the agent's name. */
function findingsOf({ findings, invalidity, rules }: ColumnDecision): Finding[] {
  return [
    ...prefixed('is not valid:', invalidity),
    ...findings,
    ...rules.flatMap(({ rule, findings: own }) => prefixed(`${scopeOf(rule)}:`, own)),
  ];
}

/** `ran` are the postures at which the agent has episodes. */
export function focusOf(own: ColumnDecision | undefined, ran: readonly PostureName[]): Focus {
  const gated = POSTURE_PRIORITY.filter(
    (posture) => ran.includes(posture) && own?.rules.some(({ rule }) => rule.posture === posture),
  );
  const [first = POSTURE_PRIORITY.find((posture) => ran.includes(posture)) ?? 'advisory', ...rest] = gated;
  const broken = (own ? findingsOf(own) : []).filter(({ status }) => status === 'failed');
  return {
    postures: [first, ...rest],
    culprits: new Set(broken.flatMap(({ scenarios = [] }) => scenarios)),
    hasBaseline: own?.rules.some(({ rule }) => rule.baseline !== undefined) ?? false,
  };
}

/** The gate's result for the agent whose column has this name. */
export function statusOf(column: string, { decision }: Gating): AgentDecision['status'] {
  const own = decision?.columns.find(({ name }) => name === column);
  if (!decision || !own?.status) return decision ? 'not gated' : 'not decided';
  // A fault of the whole run, such as a file with no rows, leaves no agent passed.
  const statuses = [own, ...decision.findings, ...own.findings].map(({ status }) => status);
  return (['failed', 'inconclusive'] as const).find((bad) => statuses.includes(bad)) ?? 'passed';
}

function decisionOn(standing: Standing, report: Report, gating: Gating): AgentDecision {
  const own = gating.decision?.columns.find(({ name }) => name === standing.column.name);
  const doubts = own?.status ? [] : standing.reasons.map((message): Finding => ({ status: 'warning', message }));
  const findings = [...prefixed('is not valid:', doubts), ...(own ? findingsOf(own) : [])];
  return {
    standing,
    status: statusOf(standing.column.name, gating),
    findings: findings.sort((a, b) => Number(a.status === 'passed') - Number(b.status === 'passed')),
    ...focusOf(own, report.postures),
  };
}

/** The decision on each agent, worst first. */
export function decisionsOf(report: Report, gating: Gating): AgentDecision[] {
  return report.standings
    .map((standing) => decisionOn(standing, report, gating))
    .sort((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
}

/** Whether `text` already gives a warning. A gate words it for the postures that it weighs, and a note for all that ran. */
export function isSaidIn(text: string, warning: string): boolean {
  const atAnyPosture = (words: string): string =>
    words.replace(/ at (?:none|advisory|enforced)(?:, (?:advisory|enforced))*/g, '');
  return atAnyPosture(text).includes(atAnyPosture(warning));
}

/** Compares the end of the trouble's message, which the gate and the list of fixes introduce in their own ways. */
export function isTroubleSaidIn(said: string, trouble: string): boolean {
  const ending = trouble.slice(trouble.indexOf(': ')).slice(-40).replace(/\.$/, '');
  return oneLine(said, Number.POSITIVE_INFINITY).toLowerCase().includes(ending.toLowerCase());
}

export function headlineOf({ decision }: Gating): string {
  return decision ? `Gate ${decision.status}` : 'No gate decision';
}

export function findingLine({ status, message, scenarios = [] }: Finding): string {
  return `${status}: ${message}${scenarios.length > 0 ? ` (${someCases(scenarios)})` : ''}`;
}

function rulesMet({ name, status, rules }: ColumnDecision): Fact[] {
  if (status === null) return [['not gated', name]];
  return rules.map(({ rule, status: own, findings }) => [
    own === 'passed' ? 'passed' : 'checked',
    [`${name} ${scopeOf(rule)}`, ...findings.flatMap((one) => (one.status === 'passed' ? one.message : []))],
  ]);
}

/**
 * What went wrong comes last, where a reader of a CI log looks first. `next` says where to go from here, and
 * `remark` stands just before the decision.
 */
export function renderGate(
  { status, isApplied, findings, columns }: GateDecision,
  next: Fact[] = [],
  remark: Blocks = [],
): string {
  const all = [...findings, ...columns.flatMap((column) => prefixed(column.name, findingsOf(column)))];
  const named = new Set(['']);
  const problems = ['accepted', 'warning', 'inconclusive', 'failed']
    .flatMap((word) => all.filter((finding) => finding.status === word))
    .map(({ status: word, message, scenarios = [] }): Fact => {
      // Several limits are often broken by the same scenarios.
      const isNew = !named.has(scenarios.join());
      named.add(scenarios.join());
      return [word, isNew ? [message, `look at ${someCases(scenarios)}`] : message];
    });
  return toTerminal([
    facts([...columns.flatMap(rulesMet), ...problems, ...(status === 'passed' ? [] : next)]),
    ...remark,
    paragraph(status === 'passed' && !isApplied ? ONE_SHARD : `Gate ${status}.`),
  ]);
}
