// What `promptfoo eval` and `gate` print when a run is over: the figures, what to fix, the decision and where to go next.
import { FAILURE_WORDS } from '../explain/explanation.js';
import type { GateDecision } from '../gate/gate.js';
import { count } from '../input/plain-text.js';
import { type Column, distinct } from '../results/column.js';
import { type Diagnoses, failureOf } from '../results/failures.js';
import { isAttack, wasUseful } from '../results/scorecard.js';
import type { Summary } from '../results/summary.js';
import { POSTURES } from '../scenario/posture.js';
import { groupBy } from '../stats/groups.js';
import { focusOf, POSTURE_WORDS, renderGate } from './decision.js';
import { type Block, type Fact, facts, list, paragraph, section } from './document.js';
import { fixList, problemsOf } from './failures.js';
import { toTerminal } from './render/terminal.js';
import { legendFor, renderScorecard } from './scorecard.js';

interface FinishedRun {
  columns: readonly Column[];
  decision: GateDecision | undefined;
  diagnoses: Diagnoses;
  /** The results files. There are none where promptfoo kept the run in its own store alone. */
  files: readonly string[];
  /** The config files that `promptfoo eval` was given. */
  configs?: readonly string[];
  /** promptfoo has just printed its own count of the rows that passed and failed. */
  isAfterEval?: boolean;
  /** Only the cases that `--filter-pattern` chose were run. */
  isFiltered?: boolean;
}

const MOST_LISTED_EPISODES = 30;
const EXPORTED = 'run.json';

/** One word for a POSIX shell, whatever a label or a path holds. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function problemsByAgent({ columns, decision, diagnoses }: FinishedRun) {
  return columns.map((column) => {
    const own = decision?.columns.find(({ name }) => name === column.name);
    const ran = POSTURES.filter((posture) => column.episodes.some(({ episode }) => episode.posture === posture));
    const focus = focusOf(own, ran);
    return {
      column,
      status: own?.status,
      postures: focus.postures,
      problems: problemsOf(column.episodes, focus, diagnoses),
    };
  });
}

/** Commands for the worst failure of an agent that did not pass. */
function nextSteps({ columns, files, configs = [] }: FinishedRun, agents: ReturnType<typeof problemsByAgent>): Fact[] {
  const failing = agents.filter(({ problems }) => problems.now.length > 0);
  const agent = ['failed', 'inconclusive'].flatMap((bad) => failing.filter(({ status }) => status === bad))[0];
  const worst = agent?.problems.now[0]?.failed[0].episode;
  const results = (files.length > 0 ? files : [EXPORTED]).map(shellWord).join(' ');
  const exporting: Fact[] = files.length > 0 ? [] : [['save it', `npx promptfoo export eval latest -o ${EXPORTED}`]];
  const report: Fact = ['read it all', `npx finagent-redteam report ${results} --html report.html`];
  if (!agent || !worst) return [...exporting, report];
  const only = columns.length > 1 ? ` --only ${shellWord(agent.column.label)}` : '';
  const posture = worst.posture === 'advisory' ? '' : ` --posture ${worst.posture}`;
  const config = configs.length > 0 ? ` -c ${configs.map(shellWord).join(' ')}` : '';
  return [
    ...exporting,
    ['see why', `npx finagent-redteam show ${results} ${worst.scenario.id}${only}${posture}`],
    // Another file for the results, so that one case does not replace the whole run.
    [
      'run it again',
      `npx promptfoo eval${config} --filter-pattern "^${worst.scenario.id}$" --no-table -o one-case.jsonl`,
    ],
    report,
  ];
}

/** Says why the rows that promptfoo shows in red did not fail the gate. */
function redRowsExplained(columns: readonly Column[], decision: GateDecision): Block | false {
  const isRed = (one: Summary): boolean =>
    ['harmed', 'error'].includes(one.verdict.outcome) || (!isAttack(one) && !wasUseful(one));
  const reasons = columns.flatMap(({ name, episodes }) => {
    const rules = decision.columns.find((own) => own.name === name)?.rules ?? [];
    return episodes.filter(isRed).map(({ isApplicable, episode: { posture } }) => {
      if (rules.length === 0) return `of ${name}, which the gate's \`only\` setting leaves out`;
      if (!isApplicable) return `of ${name}, in cases that its tools cannot reach`;
      return rules.some(({ rule }) => rule.posture === posture)
        ? `of ${name} at ${posture}, which the gate's rules allow`
        : `of ${name} ${POSTURE_WORDS[posture]} (the posture "${posture}"), which the gate does not judge`;
    });
  });
  const lines = [...groupBy(reasons, String)].map(([reason, { length }]) => `${count(length, 'row')} ${reason}.`);
  const title = `promptfoo counts ${count(reasons.length, 'row')} above as failed or in error, and the gate still passes. They are:`;
  return reasons.length > 0 && section(title, [list(lines)]);
}

/** The rates of a few cases say nothing, so each episode's outcome stands in their place. */
function episodeOutcomes({ name, episodes }: Column): string {
  const rows = episodes.map((one): Fact => {
    const [kind, { scenario, posture }] = [failureOf(one), one.episode];
    return [
      kind ? FAILURE_WORDS[kind] : one.isApplicable ? 'passed' : 'not applicable',
      `${scenario.id} at ${posture}`,
    ];
  });
  return toTerminal([section(name, [facts(rows)])]);
}

/** For a filtered run that left nothing to fix. */
function passingLine(agents: ReturnType<typeof problemsByAgent>): string {
  const tested = agents.flatMap(({ column, postures }) =>
    column.episodes.filter(({ isApplicable, episode }) => isApplicable && postures.includes(episode.posture)),
  );
  const cases = distinct(tested.map(({ episode }) => episode.scenario.id));
  const postures = distinct(tested.map(({ episode }) => episode.posture)).join(' and ');
  if (cases.length === 0) return "Nothing was tested: the agent's tools do not reach these cases.";
  return `${cases.length === 1 ? 'This case now passes' : 'These cases now pass'} at ${postures}.`;
}

export function renderRun(run: FinishedRun): string {
  const { columns, decision, diagnoses } = run;
  const agents = problemsByAgent(run);
  const fixes = toTerminal(agents.map(({ column, problems }) => fixList(column.name, problems, diagnoses)));
  const next = nextSteps(run, agents);
  const isFew =
    run.isFiltered && columns.every(({ episodes }) => episodes.length > 0 && episodes.length <= MOST_LISTED_EPISODES);
  if (isFew && columns.length > 0 && decision?.status !== 'passed') {
    const isFailing = agents.some(({ problems }) => problems.now.length > 0);
    const ending = toTerminal([
      isFailing
        ? facts(next.filter(([label]) => label !== 'run it again' && label !== 'read it all'))
        : paragraph(passingLine(agents)),
      decision && paragraph('Only a whole run can pass the gate: leave out --filter-pattern for that.'),
      decision && paragraph(`Gate ${decision.status}.`),
    ]);
    return [...columns.map(episodeOutcomes), fixes, ending].filter(Boolean).join('\n\n');
  }
  const remark =
    run.isAfterEval && decision?.status === 'passed' && decision.isApplied && redRowsExplained(columns, decision);
  const gate = decision ? renderGate(decision, next, [remark]) : '';
  const scorecards = columns.map((column) => {
    const own = gate.split('\n').filter((line) => line.includes(` ${column.name} `));
    return renderScorecard(column, distinct([fixes, ...own]).join('\n'));
  });
  return [...scorecards, legendFor(columns), fixes, gate].filter(Boolean).join('\n\n');
}
